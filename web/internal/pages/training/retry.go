package training

import (
	"net/http"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates/advice"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/coaching"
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
	asked, err := c.ReviewView()
	if err != nil {
		return err
	}
	report, judged, err := h.Reviews.Get(c.Ctx(), &g.Game, g.MaySee, asked)
	if err != nil {
		return err
	}
	if report = report.OrCoach(); report == nil {
		return c.Show(http.StatusAccepted, advice.ReviewPendingPage(c.Page(), judged, g.State().Moves))
	}
	inView := func(path string) string { return ui.InView(path, string(asked.Level), asked.Goal) }
	mistakes, review := report.Listed(), inView(ui.ReviewPath(g.Key))
	if len(mistakes) == 0 {
		return c.SeeOther(review)
	}
	n, err := askedStep(c, len(mistakes))
	if err != nil {
		return err
	}
	before, err := c.PointAfter(&g.Game, mistakes[n-1].Move-1)
	if err != nil {
		return err
	}
	m := new(present.Mistake(&g.Game, report.View().Level, &mistakes[n-1], before, c.Now()))
	view := &templates.Exercise{Mistake: m, Review: review, Step: n, Steps: len(mistakes), Next: review}
	return h.exercise(c, view, task{
		line:   study.Line{Rules: m.Before.Rules, Start: m.Before.Board},
		view:   coaching.View{Level: m.Level, Goal: m.Goal},
		pathOf: func(step int) string { return inView(ui.RetryPath(g.Key, step)) },
		judge: func(a *reason.Analysis, d game.Direction) study.Outcome {
			return study.JudgeRetry(m.Before.Game, &m.Mistake, a, d)
		},
	})
}
