// Package games serves stored games: the history, replays, downloads and imports.
package games

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/fault"
	"live2048/web/internal/live"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store   *store.Store
	Hub     *live.Hub
	Coach   *coaching.Pool
	Reviews *coaching.Reviews
	Faults  *fault.Log
	Quota   int // of each player's imported moves
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/games/:key", h.replayPage)
	r.Get("/games/:key/preview.png", replayPreview)
	r.Get("/games/:key/frames", h.replayFrames)
	r.Get("/games/:key/record", request.Transfer(h.exportGame))
	r.Get("/games/:key/judgement", h.replayJudgement)
	r.Get("/games/:key/timeline", h.replayTimeline)
	r.Get("/games/:key/splits", h.splits)
	r.Form("/games/:key/practice", practise, nil)
	r.Form("/games/:key/resume", h.resumeGame, nil)
	r.Form("/games/:key/delete", h.deleteGame, nil)
	r.Get("/history", h.historyPage)
	r.Get("/history/download", request.Transfer(h.exportAll))
	r.Get("/import", importPage)
	r.Post("/import", request.Transfer(h.importForm))
}
