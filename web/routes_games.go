package web

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/fault"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// gamesPages holds what the handlers need.
type gamesPages struct {
	store   *store.Store
	hub     *live.Hub
	coach   *coaching.Pool
	reviews *coaching.Reviews
	faults  *fault.Log
	quota   int // of each player's imported moves
}

// Routes adds the routes.
func (h *gamesPages) Routes(r *router) {
	r.get("/games/:key", h.replayPage)
	r.get("/games/:key/preview.png", h.replayPreview)
	r.get("/games/:key/frames", h.replayFrames)
	r.get("/games/:key/record", transfer(h.exportGame))
	r.get("/games/:key/judgement", h.replayJudgement)
	r.get("/games/:key/timeline", h.replayTimeline)
	r.get("/games/:key/splits", h.splits)
	r.form("/games/:key/practice", h.practise, nil)
	r.form("/games/:key/resume", h.resumeGame, nil)
	r.form("/games/:key/delete", h.deleteGame, nil)
	r.get("/history", h.historyPage)
	r.get("/history/download", transfer(h.exportAll))
	r.get("/import", h.importPage)
	r.post("/import", transfer(h.importForm))
}
