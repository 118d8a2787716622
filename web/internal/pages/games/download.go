package games

import (
	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
	"live2048/web/internal/request"
)

// A download is a file that is sent as it is written. Until its first byte, it can still become an error page.
type download struct {
	c                 *request.Context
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
	return n, request.ClientLeft(err)
}
