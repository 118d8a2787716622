// Package play serves a player's own game: its page, its socket, and new games.
package play

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store    *store.Store
	Hub      *live.Hub
	Coach    *coaching.Pool
	Sockets  *frames.Sockets
	Commands *frames.Commands
	Explain  func(error) *problem.Problem
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/", h.playPage)
	r.Socket("/ws", h.playSocket)
	r.Form("/commands", h.postCommand, nil)
	r.Get("/undo", askBefore("undo"))
	r.Get("/hint", askBefore("hint"))
	r.Get("/keys", keysPage)
	r.Get("/new", newGamePage)
	r.Get("/position", positionReading)
	r.Form("/games", newGame, retryNewGame)
	r.Get("/share", sharePage)
	r.Form("/share", h.replaceLink, nil)
	r.Form("/share/cheers", h.setCheers, nil)
	r.Socket("/banner/ws", h.bannerSocket)

	r.Post("/api/players", h.apiNewPlayer)
	r.Post("/api/games", apiStartGame)
	r.Socket(request.APIPlayRoute, h.playSocket)
}
