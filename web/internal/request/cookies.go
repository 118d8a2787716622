package request

import (
	"net/http"

	"live2048/web/internal/store"
)

// SaveCookie sets a cookie that lasts, and that scripts cannot read.
func (c *Context) SaveCookie(name, value string) {
	c.SetCookie(&http.Cookie{ //nolint:gosec // on plain http, browsers drop Secure cookies
		Name: name, Value: value, Path: "/", MaxAge: int(store.TokenLife.Seconds()),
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
