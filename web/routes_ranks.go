package web

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/store"
)

// ranksPages holds what the handlers need.
type ranksPages struct {
	store      *store.Store
	yardsticks *coaching.Yardsticks
}

// Routes adds the routes.
func (h *ranksPages) Routes(r *router) {
	r.get("/leaderboard", h.leaderboardPage)
	r.get("/daily", h.dailyPage)
	r.form("/daily", h.playDaily, nil)
	r.form("/daily/leave", h.leaveDaily, nil)
	r.get("/games/:key/rank", h.gameRank)
}
