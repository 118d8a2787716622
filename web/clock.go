package web

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

// tellTime answers a page that has lost track of the server's clock, with the milliseconds since 1970.
func (s *server) tellTime(c echo.Context) error { return c.JSON(http.StatusOK, s.now()) }
