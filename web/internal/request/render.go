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
	return c.Send(status, echo.MIMETextHTMLCharsetUTF8, body.Bytes(), func() []byte { return Compress(body.Bytes()) })
}

// Send answers with body, or with its compressed form if it has one and the client takes that.
func (c *Context) Send(status int, contentType string, body []byte, compressed func() []byte) error {
	buffer, err := c.reserveBuffer(len(body))
	if err != nil {
		return err
	}
	defer buffer.Release()
	if compressed != nil && c.TakesGzip() {
		c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
		body = compressed()
	}
	limit.Pause(c.Ctx()) // for good, as the rest is up to the client
	return ClientLeft(c.Blob(status, contentType, body))
}

// TakesGzip reports whether the client does, and notes that the answer depends on it.
func (c *Context) TakesGzip() bool {
	c.Response().Header().Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	return strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip")
}

var Compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func Compress(data []byte) []byte {
	var out bytes.Buffer
	w := Compressors.Get().(*gzip.Writer)
	defer Compressors.Put(w)
	w.Reset(&out)
	_, _ = w.Write(data) // a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}

// SeeOther ends a form by sending the browser to a page.
func (c *Context) SeeOther(path string) error { return c.Redirect(http.StatusSeeOther, path) }

// ClientLeft takes an error in writing to a client for what it is, which is no fault.
func ClientLeft(err error) error {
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
	return c.Send(http.StatusOK, ContentTypes[".svg"], image, func() []byte { return Compress(image) })
}

// ContentTypes is our own, because the system's table differs between machines.
var ContentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
	".ttf": "font/ttf",
}

// reserveBuffer counts a body against its client while it waits for the
// network. Small ones are not counted, nor are assets, which all requests share.
func (c *Context) reserveBuffer(bytes int) (limit.Slot, error) {
	const small = 8 << 10
	if bytes <= small || c.Path() == AssetRoute {
		return limit.Slot{}, nil
	}
	return limit.Take(c.Ctx(), limit.Buffers, bytes)
}
