// Package watch serves spectators: a link, the lobby and the TV.
package watch

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/feed"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store   *store.Store
	Hub     *live.Hub
	Lobby   *feed.Lobbies
	Levels  *coaching.Levels
	Coach   *coaching.Pool
	Now     func() play.Time
	Sockets *frames.Sockets
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/watch/:link", h.watchPage)
	r.Socket("/watch/:link/ws", h.watchSocket)
	r.Socket("/watch/:link/waiting/ws", h.waitingSocket)
	r.Get("/watch/:link/board", h.bareBoardPage)
	r.Form("/watch/:link/race", h.invite, nil)
	r.Get("/watch/:link/qr", h.watchQR)
	r.Get("/watch", h.lobbyPage)
	r.Socket("/watch/ws", h.lobbySocket)
	r.Get("/watch/tv", h.tvPage)
	r.Socket("/watch/tv/ws", h.tvSocket)

	r.Socket("/api/watch/:link/ws", h.watchSocket)
}
