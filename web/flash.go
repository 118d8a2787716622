package web

// flashCookie carries what a form has come to across the redirect that follows it.
const (
	flashCookie = "live2048_flash"

	flashBlocked   = "blocked"
	flashHint      = "hint"
	flashKept      = "kept" // a game under way has been left
	flashSignedOut = "signed-out"
	flashDeleted   = "deleted"
)

// takeFlash returns the flash, once.
func (c *Context) takeFlash() string {
	flash := c.cookieValue(flashCookie)
	if flash != "" {
		c.clearCookie(flashCookie)
	}
	return flash
}

// setFlash leaves a note for the next page.
func (c *Context) setFlash(flash string) { c.saveCookie(flashCookie, flash) }
