package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// maxFormBytes bounds a form, with room for the longest position percent-encoded.
const maxFormBytes = 32 << 10

// endForm redirects to a path if err is nil. Otherwise it has the form shown
// again, with the reason and with what was typed.
func (s *server) endForm(c echo.Context, err error, path string, again func(status int, reason string) error) error {
	switch {
	case err == nil:
		return seeOther(c, path)
	case isProgram(c):
		return err
	}
	refusal := s.explain(err)
	refusal.adviseRetry(c)
	return again(refusal.status, refusal.message(language(c)))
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
