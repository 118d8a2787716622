package web

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // addresses hold secrets, but forms need their Origin
		header.Set("Cache-Control", "no-store")
		return next(c)
	}
}

// tidyPath forgives the slash that people and programs add to the end of a link.
func tidyPath(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		u := c.Request().URL
		if !utf8.ValidString(u.Path) || strings.ContainsRune(u.Path, 0) {
			u.Path, u.RawPath = "/-", "" // no page, and no text that a database would take
		}
		if u.Path != "/" {
			u.Path = strings.TrimSuffix(u.Path, "/")
		}
		return next(c)
	}
}

// refuseForeignWrites refuses forms that another site has sent.
func (s *server) refuseForeignWrites() echo.MiddlewareFunc {
	guard := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if r := c.Request(); guard.Check(r) != nil && !s.addresses.isPublic(r.Header.Get("Origin")) {
				return errOrigin
			}
			return next(c)
		}
	}
}

// readForm parses a form of at most limit bytes before its handler runs.
func readForm(limit int64) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := parseForm(c, limit); err != nil {
				return err
			}
			return next(c)
		}
	}
}

// parseForm takes either encoding of a form.
func parseForm(c echo.Context, limit int64) error {
	r := c.Request()
	if r.ContentLength > limit {
		return tooLarge(limit)
	}
	r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit)
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(limit)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge(limit)
	}
	// Any other body would read as a form with every field left out.
	plain := r.ContentLength == 0 || strings.HasPrefix(r.Header.Get("Content-Type"), echo.MIMEApplicationForm)
	if err == nil || (plain && errors.Is(err, http.ErrNotMultipart)) {
		return nil
	}
	return errForm
}

func tooLarge(limit int64) *problem {
	size := fmt.Sprintf("%d KB", limit>>10)
	if limit >= 1<<20 {
		size = fmt.Sprintf("%d MB", limit>>20)
	}
	return refuse(http.StatusRequestEntityTooLarge, "too_large", size)
}

func (s *server) recoverPanic(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				s.logPanic(cause)
				err = errInternal
			}
		}()
		return next(c)
	}
}

func (s *server) logPanic(cause any) {
	s.log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
}
