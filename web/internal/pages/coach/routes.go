// Package coach serves reviews and the analysis board.
package coach

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// Pages holds what the handlers need.
type Pages struct {
	Store   *store.Store
	Coach   *coaching.Pool
	Reviews *coaching.Reviews
	Levels  *coaching.Levels
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/games/:key/review", h.reviewPage)
	r.Get("/analysis", h.analysisPage)

	r.Get("/api/analysis", h.apiAnalysis)
	r.Get("/api/games/:key/review", h.apiReview)
}
