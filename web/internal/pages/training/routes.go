// Package training serves Learn: lessons, drills, puzzles, retries of mistakes, and progress.
package training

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
}

// Routes adds the routes.
func (h *Pages) Routes(r *request.Router) {
	r.Get("/learn", h.learnPage)
	r.Get("/learn/progress", h.progressPage)
	r.Get("/learn/mistakes", h.nextRepeat)
	r.Get("/puzzles", h.nextPuzzle)
	r.Get("/puzzles/today", todaysPuzzle)
	r.Get("/puzzles/:number/preview.png", puzzlePreview)
	r.Get("/api/puzzles/:number", apiPuzzle)

	// An exercise shows any of its states for a GET. A POST also keeps the result.
	for path, exercise := range map[string]request.Handler{
		"/learn/:lesson": h.lessonPage, "/learn/drills/:drill": h.drillPage, "/learn/mistakes/:name": h.repeatPage,
		"/puzzles/:number": h.puzzlePage, "/games/:key/mistakes": h.retryPage,
	} {
		r.Get(path, exercise)
		r.Post(path, exercise)
	}
}
