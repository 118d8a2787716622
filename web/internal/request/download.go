package request

import (
	"compress/gzip"
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
)

// Download answers with a file that is sent as write makes it, and compressed
// if it is text. Until its first byte, an error can still become an error page.
func (c *Context) Download(name, contentType string, write func(io.Writer) error) error {
	file := download{c, name, contentType, strings.HasPrefix(contentType, "text/") && c.takesGzip()}
	if !file.compressed {
		return write(file)
	}
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(file)
	if err := write(compressor); err != nil {
		return err
	}
	return compressor.Close()
}

type download struct {
	c                 *Context
	name, contentType string
	compressed        bool
}

func (d download) Write(p []byte) (n int, err error) {
	if response := d.c.Response(); !response.Committed {
		response.Header().Set(echo.HeaderContentType, d.contentType)
		response.Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+d.name+`"`)
		if d.compressed {
			response.Header().Set(echo.HeaderContentEncoding, "gzip")
		}
	}
	defer limit.Pause(d.c.Ctx())()
	n, err = d.c.Response().Write(p)
	return n, clientLeft(err)
}
