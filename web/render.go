package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
)

// render answers with a page. It renders the page whole first, so that a
// failure can still become an error page.
func render(c echo.Context, status int, page templ.Component) error {
	body := templ.GetBuffer()
	defer templ.ReleaseBuffer(body)
	if err := page.Render(c.Request().Context(), body); err != nil {
		return fmt.Errorf("render a page: %w", err)
	}
	return send(c, status, echo.MIMETextHTMLCharsetUTF8, body.Bytes(), func() []byte { return compress(body.Bytes()) })
}

// send answers with body, or with its compressed form if it has one and the client takes that.
func send(c echo.Context, status int, contentType string, body []byte, compressed func() []byte) error {
	buffer, err := reserveBuffer(c, len(body))
	if err != nil {
		return err
	}
	defer buffer.Release()
	if compressed != nil && takesGzip(c) {
		c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
		body = compressed()
	}
	limit.Pause(c.Request().Context()) // for good, as the rest is up to the client
	return clientLeft(c.Blob(status, contentType, body))
}

// takesGzip reports whether the client does, and notes that the answer depends on it.
func takesGzip(c echo.Context) bool {
	c.Response().Header().Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	return strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip")
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&out)
	_, _ = w.Write(data) // a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}

// seeOther ends a form by sending the browser to a page.
func seeOther(c echo.Context, path string) error { return c.Redirect(http.StatusSeeOther, path) }

// clientLeft takes an error in writing to a client for what it is, which is no fault.
func clientLeft(err error) error {
	if err != nil {
		return context.Canceled
	}
	return nil
}
