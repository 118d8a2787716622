package training

import (
	"net/http"

	"live2048/game"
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
	own := study.Mistake{Rules: m.Before.Rules, Board: m.Before.Board, Played: m.Played, Level: m.Level, Goal: m.Goal}
	view := &templates.Exercise{
		Subject: &templates.Mistake{Played: m.Played, Level: m.Level, Goal: m.Goal, InGame: m, Review: review},
		Step:    n, Steps: len(mistakes), Next: inView(ui.RetryPath(g.Key, n+1)),
	}
	if n == len(mistakes) {
		view.Next, view.Leaves = review, true
	}
	return exercise(c, view, h.mistakeTask(c, inView(ui.RetryPath(g.Key, n)), own))
}

func (h *Pages) mistakeTask(c *request.Context, path string, m study.Mistake) task {
	return task{path: path, rules: m.Rules, start: m.Board, moves: m.Moves(), judge: func(line study.Line, d game.Direction) (study.Outcome, error) {
		judged, err := h.Coach.AnalyseIn(c.Ctx(), line.Point().Game, coaching.View{Level: m.Level, Goal: m.Goal})
		return m.Judge(line, &judged, d), err
	}}
}
