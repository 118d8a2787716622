package web

import "github.com/labstack/echo/v4"

// flashCookie carries what a form has come to across the redirect that follows it.
const (
	flashCookie = "live2048_flash"

	flashBlocked   = "blocked"
	flashHint      = "hint"
	flashKept      = "kept" // a game under way has been left
	flashSignedOut = "signed-out"
	flashImported  = "imported-%d-%d" // the games of a zip file that were new, and that were not
)

// takeFlash returns the flash, once.
func takeFlash(c echo.Context) string {
	flash := cookie(c, flashCookie)
	if flash != "" {
		clearCookie(c, flashCookie)
	}
	return flash
}
