// Package account serves a player's name and settings, signing in, and deleting everything.
package account

import (
	"live2048/web/internal/live"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store *store.Store
	Hub   *live.Hub
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/profile", h.profilePage)
	r.Form("/profile", saveProfile, h.retryProfile)
	r.Form("/history/delete", h.deletePlayer, nil)
	r.Form("/continue", h.createDeviceLink, nil)
	r.Get("/continue/:code", h.deviceLinkPage)
	r.Get("/continue/:code/qr", h.deviceLinkQR)
	r.Form("/continue/:code", h.useDeviceLink, h.showDeviceLink)
	r.Get("/recovery", recoveryPage)
	r.Post("/recovery", h.makeRecoveryCode)
	r.Get("/recover", h.recoverPage)
	r.Form("/recover", h.useRecoveryCode, h.showRecoverForm)
	r.Form("/sign-out", h.signOutOthers, nil)
	r.Get("/menu", menuPage)
	r.Form("/settings", saveSettings, nil)
}
