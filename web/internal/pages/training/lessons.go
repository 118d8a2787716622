package training

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"live2048/game"
	"live2048/game/drill"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/learning"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

func (h *Pages) lessonPage(c *request.Context) error {
	i := slices.IndexFunc(study.Lessons, func(l study.Lesson) bool { return l.Name == c.Param("lesson") })
	if i < 0 {
		return problem.ErrNotFound
	}
	lesson := &study.Lessons[i]
	n, err := askedStep(c, len(lesson.Steps))
	if err != nil {
		return err
	}
	pathOf := func(step int) string { return ui.LessonPath(lesson.Name) + "?step=" + strconv.Itoa(step) }
	step, subject := &lesson.Steps[n-1], &templates.Lesson{Name: lesson.Name}
	view := &templates.Exercise{Subject: subject, Step: n, Steps: len(lesson.Steps), Next: pathOf(n + 1)}
	t := task{path: pathOf(n), rules: game.Standard, start: step.Board, moves: 1}
	t.judge = func(line study.Line, d game.Direction) (study.Outcome, error) {
		judged, err := h.Coach.Analyse(c.Ctx(), line.Point().Game)
		return step.Judge(&judged, d), err
	}
	if n == len(lesson.Steps) {
		if view.Next, view.Leaves = "/", true; i+1 < len(study.Lessons) {
			subject.Following = study.Lessons[i+1].Name
			view.Next = ui.LessonPath(subject.Following)
		}
		t.keep = func(ctx context.Context, playerID int64, a *attempt) error {
			if !a.Right { // a move that was shown finishes a lesson too
				return nil
			}
			return h.Store.FinishLesson(ctx, playerID, lesson.Name)
		}
	}
	return exercise(c, view, t)
}

func (h *Pages) drillPage(c *request.Context) error {
	d := drill.Named(c.Param("drill"))
	if d == nil {
		return problem.ErrNotFound
	}
	const deals = 1_000_000
	deal, err := strconv.Atoi(c.QueryParam("deal"))
	if err != nil || deal < 0 || deal >= deals {
		deal = rand.IntN(deals)
	}
	pathOf := func(deal int) string { return ui.DrillPath(d.Name) + "?deal=" + strconv.Itoa(deal%deals) }
	start := d.Start(deal)
	view := &templates.Exercise{Subject: &templates.Drill{Name: d.Name, Top: start.Top()}, Next: pathOf(deal + 1)}
	return exercise(c, view, task{
		path: pathOf(deal), rules: drill.Rules, start: start, moves: d.Moves, noAnswer: true,
		judge: func(line study.Line, move game.Direction) (study.Outcome, error) {
			return study.JudgeDrill(d, deal, line, move), nil
		},
		keep: func(ctx context.Context, playerID int64, a *attempt) error {
			if !a.Right {
				return h.Store.FinishLesson(ctx, playerID, learning.FailedDrillName(d))
			}
			return h.Store.FinishLesson(ctx, playerID, learning.DrillName(d))
		},
	})
}
