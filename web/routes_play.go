package web

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// playPages holds what the handlers need.
type playPages struct {
	store    *store.Store
	hub      *live.Hub
	coach    *coaching.Pool
	sockets  *sockets
	commands *commands
	explain  func(error) *problem
}

// Routes adds the routes.
func (h *playPages) Routes(r *router) {
	r.get("/", h.playPage)
	r.socket("/ws", h.playSocket)
	r.form("/commands", h.postCommand, nil)
	r.get("/undo", h.askBefore("undo"))
	r.get("/hint", h.askBefore("hint"))
	r.get("/keys", h.keysPage)
	r.get("/new", h.newGamePage)
	r.get("/position", h.positionReading)
	r.form("/games", h.newGame, h.retryNewGame)
	r.get("/share", h.sharePage)
	r.form("/share", h.replaceLink, nil)
	r.socket("/banner/ws", h.bannerSocket)

	r.post("/api/players", h.apiNewPlayer)
	r.post("/api/games", h.apiStartGame)
	r.socket(apiPlayRoute, h.playSocket)
}
