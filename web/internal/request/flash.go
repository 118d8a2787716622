package request

// flashCookie carries what a form has come to across the redirect that follows it.
const (
	flashCookie = "live2048_flash"

	FlashBlocked   = "blocked"
	FlashHint      = "hint"
	FlashKept      = "kept" // a game under way has been left
	FlashSignedOut = "signed-out"
	FlashDeleted   = "deleted"
)

// TakeFlash returns the flash, once.
func (c *Context) TakeFlash() string {
	flash := c.cookieValue(flashCookie)
	if flash != "" {
		c.clearCookie(flashCookie)
	}
	return flash
}

// SetFlash leaves a note for the next page.
func (c *Context) SetFlash(flash string) { c.SaveCookie(flashCookie, flash) }
