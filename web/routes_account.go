package web

import (
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// accountPages holds what the handlers need.
type accountPages struct {
	store *store.Store
	hub   *live.Hub
}

// Routes adds the routes.
func (h *accountPages) Routes(r *router) {
	r.get("/profile", h.profilePage)
	r.form("/profile", h.saveProfile, h.retryProfile)
	r.form("/history/delete", h.deletePlayer, nil)
	r.form("/continue", h.createDeviceLink, nil)
	r.get("/continue/:code", h.deviceLinkPage)
	r.get("/continue/:code/qr", h.deviceLinkQR)
	r.form("/continue/:code", h.useDeviceLink, h.showDeviceLink)
	r.get("/recovery", h.recoveryPage)
	r.post("/recovery", h.makeRecoveryCode)
	r.get("/recover", h.recoverPage)
	r.form("/recover", h.useRecoveryCode, h.showRecoverForm)
	r.form("/sign-out", h.signOutOthers, nil)
	r.get("/menu", h.menuPage)
	r.form("/settings", h.saveSettings, nil)
}
