// Package about serves what the site says of itself: the About page, and what a browser needs to install it.
package about

import (
	"net/http"

	"live2048/templates/about"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Contact    string // the operator's, if any
	BackupDays int    // how long the server keeps its own backups, or 0 if it makes none
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/about", h.aboutPage)
	r.Get("/manifest.webmanifest", manifest)
	r.Get("/offline", offlinePage)
	r.Asset("/worker.js", "worker.js") // a service worker serves only what is below its own address
}

func (h *Pages) aboutPage(c *request.Context) error {
	site := about.Site{Contact: h.Contact, BackupDays: h.BackupDays, CookieDays: int(store.TokenLife.Hours() / 24)}
	return c.Show(http.StatusOK, about.Page(c.Page(), site))
}

func offlinePage(c *request.Context) error {
	return c.Show(http.StatusOK, about.Offline(c.BarePage()))
}
