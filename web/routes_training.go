package web

import "live2048/web/internal/coaching"

// trainingPages holds what the handlers need.
type trainingPages struct {
	coach   *coaching.Pool
	reviews *coaching.Reviews
}

// Routes adds the routes.
func (h *trainingPages) Routes(r *router) {
	r.get("/games/:key/mistakes", h.retryPage)
	r.get("/learn", h.learnPage)
	r.get("/learn/:lesson", h.lessonPage)
}
