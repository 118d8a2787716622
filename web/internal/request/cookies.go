package request

import (
	"net/http"
	"time"
)

// cookieLife is the longest that browsers allow. Each visit renews it.
const cookieLife = 400 * 24 * time.Hour

// SaveCookie sets a cookie that lasts, and that scripts cannot read.
func (c *Context) SaveCookie(name, value string) {
	c.SetCookie(&http.Cookie{ //nolint:gosec // on plain http, browsers drop Secure cookies
		Name: name, Value: value, Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: c.site.Addresses.isSecure(c.Request()),
	})
}

func (c *Context) clearCookie(name string) {
	c.SetCookie(&http.Cookie{Name: name, Path: "/", MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteLaxMode}) //nolint:gosec // it is empty
}

func (c *Context) cookieValue(name string) string {
	found, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	return found.Value
}
