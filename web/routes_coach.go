package web

import "live2048/web/internal/coaching"

// coachPages holds what the handlers need.
type coachPages struct {
	coach   *coaching.Pool
	reviews *coaching.Reviews
}

// Routes adds the routes.
func (h *coachPages) Routes(r *router) {
	r.get("/games/:key/review", h.reviewPage)
	r.get("/analysis", h.analysisPage)

	r.get("/api/analysis", h.apiAnalysis)
	r.get("/api/games/:key/review", h.apiReview)
}
