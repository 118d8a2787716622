// Package training serves the lessons, and retries of mistakes.
package training

import (
	"live2048/web/internal/coaching"
	"live2048/web/internal/request"
)

// Pages holds what the handlers need.
type Pages struct {
	Coach   *coaching.Pool
	Reviews *coaching.Reviews
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/games/:key/mistakes", h.retryPage)
	r.Get("/learn", learnPage)
	r.Get("/learn/:lesson", h.lessonPage)
}
