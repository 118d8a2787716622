package request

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
	qr "github.com/piglig/go-qr"

	"live2048/web/internal/limit"
	"live2048/web/internal/problem"
)

// Show answers with a page. It renders the page whole first, so that a
// failure can still become an error page.
func (c *Context) Show(status int, page templ.Component) error {
	body := templ.GetBuffer()
	defer templ.ReleaseBuffer(body)
	if err := page.Render(c.Ctx(), body); err != nil {
		return fmt.Errorf("render a page: %w", err)
	}
	return c.Send(status, echo.MIMETextHTMLCharsetUTF8, body.Bytes())
}

// Send answers with a body, which it compresses if that helps and the client takes it.
func (c *Context) Send(status int, contentType string, body []byte) error {
	if contentType == "image/png" {
		return c.send(status, contentType, body, nil)
	}
	return c.send(status, contentType, body, func() []byte { return compress(body) })
}

func (c *Context) send(status int, contentType string, body []byte, compressed func() []byte) error {
	buffer, err := c.reserveBuffer(len(body))
	if err != nil {
		return err
	}
	defer buffer.Release()
	if compressed != nil && c.takesGzip() {
		c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
		body = compressed()
	}
	limit.Pause(c.Ctx()) // for good, as the rest is up to the client
	return clientLeft(c.Blob(status, contentType, body))
}

// takesGzip reports whether the client does, and notes that the answer depends on it.
func (c *Context) takesGzip() bool {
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

// SeeOther ends a form by sending the browser to a page.
func (c *Context) SeeOther(path string) error { return c.Redirect(http.StatusSeeOther, path) }

// clientLeft takes an error in writing to a client for what it is, which is no fault.
func clientLeft(err error) error {
	if err != nil {
		return context.Canceled
	}
	return nil
}

// SendQR answers with the QR code of one of our paths.
func (c *Context) SendQR(path string) error {
	code, err := qr.EncodeText(c.Share().URL+path, qr.Medium)
	if err != nil {
		return problem.ErrNotFound // only an absurd Host is too long
	}
	const scale, quietZone = 1, 4
	image, err := code.ToSVGBytes(qr.NewQrCodeImgConfig(scale, quietZone, qr.WithOptimalSVG()))
	if err != nil {
		return fmt.Errorf("draw a QR code: %w", err)
	}
	return c.Send(http.StatusOK, contentTypes[".svg"], image)
}

// reserveBuffer counts a body against its client while it waits for the
// network. Small ones are not counted, nor are assets, which all requests share.
func (c *Context) reserveBuffer(bytes int) (limit.Slot, error) {
	const small = 8 << 10
	if bytes <= small || c.Path() == assetRoute {
		return limit.Slot{}, nil
	}
	return limit.Take(c.Ctx(), limit.Buffers, bytes)
}
