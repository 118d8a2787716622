package request

import (
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/fault"
	"live2048/web/internal/problem"
)

const (
	// FramablePolicy is the content security policy of a page that other sites may frame.
	FramablePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
		"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'"
	contentPolicy = FramablePolicy + "; frame-src 'self'; frame-ancestors 'none'"
)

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
func (s *Site) refuseForeignWrites() echo.MiddlewareFunc {
	guard := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if r := c.Request(); guard.Check(r) != nil && !s.Addresses.isPublic(r.Header.Get("Origin")) {
				return problem.ErrOrigin
			}
			return next(c)
		}
	}
}

// refuseForeignSockets refuses a socket that another site's page asks for.
func (s *Site) refuseForeignSockets(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.Addresses.isOwnOrigin(c.Request()) {
			return problem.ErrOrigin
		}
		return next(c)
	}
}

func recoverPanic(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error { return fault.Catch(func() error { return next(c) }) }
}
