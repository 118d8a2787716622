package web

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// watchPages holds what the handlers need.
type watchPages struct {
	store   *store.Store
	hub     *live.Hub
	coach   *coaching.Pool
	now     func() play.Time
	sockets *sockets
}

// Routes adds the routes.
func (h *watchPages) Routes(r *router) {
	r.get("/watch/:link", h.watchPage)
	r.socket("/watch/:link/ws", h.watchSocket)
	r.socket("/watch/:link/waiting/ws", h.waitingSocket)
	r.get("/watch/:link/board", h.bareBoardPage)
	r.get("/watch/:link/qr", h.watchQR)
	r.get("/watch", h.lobbyPage)
	r.socket("/watch/ws", h.lobbySocket)
	r.get("/watch/tv", h.tvPage)
	r.socket("/watch/tv/ws", h.tvSocket)

	r.socket("/api/watch/:link/ws", h.watchSocket)
}
