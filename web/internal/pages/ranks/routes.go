// Package ranks serves the leaderboards, the daily challenge and the public pages of players.
package ranks

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store      *store.Store
	Yardsticks *coaching.Yardsticks
	AnyPace    bool // as in coaching.Checker
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/leaderboard", h.leaderboardPage)
	r.Get("/daily", h.dailyPage)
	r.Form("/daily", playDaily, nil)
	r.Form("/daily/leave", leaveDaily, nil)
	r.Get("/games/:key/rank", h.gameRank)
	r.Get("/players/:link", h.playerPage)
	r.Form("/players/:link/report", h.report, nil)
}
