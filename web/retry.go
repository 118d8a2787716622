package web

import (
	"net/http"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates"
	"live2048/web/internal/study"
)

// retryPage goes through the mistakes of a review, one at a time.
func (h *trainingPages) retryPage(c *Context) error {
	g, err := c.viewedGame()
	if err != nil {
		return err
	}
	report, judged, err := h.reviews.Get(c.ctx(), &g.Game, g.sight)
	switch {
	case err != nil:
		return err
	case report == nil:
		return c.show(http.StatusAccepted, templates.ReviewPendingPage(c.page(), judged, g.State().Moves))
	case len(report.Mistakes) == 0:
		return c.seeOther(templates.ReviewPath(g.Key))
	}
	n, err := askedStep(c, len(report.Mistakes))
	if err != nil {
		return err
	}
	before, err := c.pointAfter(&g.Game, report.Mistakes[n-1].Move-1)
	if err != nil {
		return err
	}
	m := new(mistakeOf(&g.Game, &report.Mistakes[n-1], before, c.now()))
	view := &templates.Exercise{Mistake: m, Step: n, Steps: len(report.Mistakes), Next: templates.ReviewPath(g.Key)}
	return h.exercise(c, view, task{
		line:   study.Line{Rules: m.Before.Rules, Start: m.Before.Board},
		pathOf: func(step int) string { return templates.RetryPath(m.Before.Key, step) },
		judge: func(a *reason.Analysis, d game.Direction) study.Outcome {
			return study.JudgeRetry(m.Before.Game, &m.Mistake, a, d)
		},
	})
}
