package training

import (
	"net/http"

	"live2048/game/drill"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/learning"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

func (h *Pages) learner(c *request.Context, games int) (*learning.Learner, error) {
	id, err := c.VisitorID()
	if err != nil {
		return nil, err
	}
	return h.Store.Learner(c.Ctx(), id, games)
}

func (h *Pages) learnPage(c *request.Context) error {
	l, err := h.learner(c, learning.MaxResults/10)
	if err != nil {
		return err
	}
	today, open := learning.PuzzleOfTheDay(c.Now()), l.Repeats.Open()
	home := &templates.Home{
		Next: nextStep(c, l), Today: today, Solved: l.Tries.Solved(), Grade: l.Tries.Grade(),
		Repeats: len(open), Due: len(open.Due(c.Now())), Form: templates.Form(l.Form()),
	}
	if try := l.Tries.Of(today.Number); try != nil {
		home.TodayTried, home.TodaySolved = true, try.Solved
	}
	if len(open) > 0 {
		home.Wait = open[0].DueAt.Sub(c.Now())
	}
	for _, lesson := range study.Lessons {
		home.Lessons = append(home.Lessons, templates.Card{Name: lesson.Name, Board: lesson.Steps[0].Board, Finished: l.Finished[lesson.Name] != 0})
	}
	for _, d := range drill.All {
		home.Drills = append(home.Drills, templates.Card{Name: d.Name, Board: d.Start(0), Finished: l.Finished[learning.DrillName(&d)] != 0})
	}
	return c.Show(http.StatusOK, templates.LearnPage(c.Page(), home))
}

func nextStep(c *request.Context, l *learning.Learner) templates.Step {
	step := l.NextStep(c.Now())
	return templates.Step{Kind: string(step.Kind), Name: step.Name, Due: len(l.Repeats.Due(c.Now())), Path: map[learning.StepKind]string{
		learning.RepeatStep: repeatsPath, learning.LessonStep: ui.LessonPath(step.Name), learning.DrillStep: ui.DrillPath(step.Name),
		learning.TodayStep: "/puzzles/today", learning.PuzzleStep: "/puzzles",
	}[step.Kind]}
}

func (h *Pages) progressPage(c *request.Context) error {
	l, err := h.learner(c, learning.MaxResults)
	if err != nil {
		return err
	}
	trend, results := l.Trend(), l.Comparable()
	view := &templates.Progress{
		Next: nextStep(c, l), Verdict: string(trend.Verdict), Before: templates.Form(trend.Before), Now: templates.Form(trend.Now),
		Missing: learning.LeastForTrend - len(results), Form: templates.Form(l.Form()),
		Tried: len(l.Tries), Solved: l.Tries.Solved(), Grade: l.Tries.Grade(), MostGames: learning.MaxResults,
	}
	if len(results) > 0 {
		view.Rules = results[0].Rules
	}
	for _, w := range l.Weeks() {
		view.Weeks = append(view.Weeks, templates.Week{Start: w.Start, Form: templates.Form(w.Form), Tried: w.Tried, Solved: w.Solved})
	}
	return c.Show(http.StatusOK, templates.ProgressPage(c.Page(), view))
}
