package training

import (
	"net/http"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates/advice"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

// retryPage goes through the mistakes of a review, one at a time.
func (h *Pages) retryPage(c *request.Context) error {
	g, err := c.ViewedGame()
	if err != nil {
		return err
	}
	report, judged, err := h.Reviews.Get(c.Ctx(), &g.Game, g.MaySee)
	switch {
	case err != nil:
		return err
	case report == nil:
		return c.Show(http.StatusAccepted, advice.ReviewPendingPage(c.Page(), judged, g.State().Moves))
	case len(report.Mistakes) == 0:
		return c.SeeOther(ui.ReviewPath(g.Key))
	}
	n, err := askedStep(c, len(report.Mistakes))
	if err != nil {
		return err
	}
	before, err := c.PointAfter(&g.Game, report.Mistakes[n-1].Move-1)
	if err != nil {
		return err
	}
	m := new(present.Mistake(&g.Game, &report.Mistakes[n-1], before, c.Now()))
	view := &templates.Exercise{Mistake: m, Step: n, Steps: len(report.Mistakes), Next: ui.ReviewPath(g.Key)}
	return h.exercise(c, view, task{
		line:   study.Line{Rules: m.Before.Rules, Start: m.Before.Board},
		pathOf: func(step int) string { return ui.RetryPath(m.Before.Key, step) },
		judge: func(a *reason.Analysis, d game.Direction) study.Outcome {
			return study.JudgeRetry(m.Before.Game, &m.Mistake, a, d)
		},
	})
}
