package web

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

// frameHeader is how a study's page asks for its next state without the rest of the page.
const frameHeader = "Live2048-Frame"

func (s *server) studyPage(c echo.Context, view *templates.Study) templates.Page {
	if view.AsFrame = c.Request().Header.Get(frameHeader) != ""; view.AsFrame {
		return s.barePage(c)
	}
	return s.page(c)
}

// studyBoard draws a point that was reached from start. Only boards of one start share their tiles' ids.
func studyBoard(start game.Board, p *track.Point) templates.Board {
	return templates.Board{Game: p.Game, Key: start.String(), IDs: &p.IDs, Last: p.Last.Move, Merged: p.Merged}
}

// askedStep returns the step that the address names, from 1.
func askedStep(c echo.Context, steps int) (int, error) {
	text := c.QueryParam("step")
	if text == "" {
		return 1, nil
	}
	step, err := strconv.Atoi(text)
	if err != nil || step < 1 || step > steps {
		return 0, refuse(http.StatusNotFound, "step", quote(text), steps)
	}
	return step, nil
}

// A task asks for a move on a board.
type task struct {
	line   study.Line
	pathOf func(step int) string
	judge  func(*reason.Analysis, game.Direction) study.Outcome
}

// exercise shows a task, or answers the move in the address.
func (s *server) exercise(c echo.Context, view *templates.Exercise, t task) error {
	point, path := t.line.Point(), t.pathOf(view.Step)
	view.Address, view.Retry, view.Show, view.Analyse = path, path, path+"&show=yes", linePath(t.line)
	if view.Step < view.Steps {
		view.Next = t.pathOf(view.Step + 1)
	}
	for _, d := range game.Directions() {
		if point.Board.Slide(d).Moved {
			view.Moves[d] = path + "&try=" + d.String()
		}
	}

	d, tried := game.ParseDirection(c.QueryParam("try"))
	if shown := c.QueryParam("show") != ""; shown || (tried && view.Moves[d] != "") {
		judged, err := s.coach.Analyse(c.Request().Context(), point.Game)
		if err != nil {
			return err
		}
		if view.Address = view.Moves[d]; shown {
			order := judged.Order()
			right := slices.IndexFunc(order, func(d game.Direction) bool { return t.judge(&judged, d).Right })
			d, view.Address = order[max(right, 0)], view.Show
		}
		outcome := t.judge(&judged, d)
		view.Attempt = &templates.Attempt{Move: d, Right: outcome.Right, Shown: shown, Fact: outcome.Fact, Advice: judged.Advice}
		point, view.Marks = point.Slid(d), outcome.Cells
	}
	view.Board = studyBoard(t.line.Start, &point)
	return render(c, http.StatusOK, templates.ExercisePage(s.studyPage(c, &view.Study), view))
}

func (s *server) learnPage(c echo.Context) error {
	var cards []templates.LessonCard
	for _, lesson := range study.Lessons {
		cards = append(cards, templates.LessonCard{Name: lesson.Name, Board: lesson.Steps[0].Board})
	}
	return render(c, http.StatusOK, templates.LearnPage(s.page(c), cards))
}

func (s *server) lessonPage(c echo.Context) error {
	i := slices.IndexFunc(study.Lessons, func(l study.Lesson) bool { return l.Name == c.Param("lesson") })
	if i < 0 {
		return errNotFound
	}
	lesson := &study.Lessons[i]
	n, err := askedStep(c, len(lesson.Steps))
	if err != nil {
		return err
	}
	view := &templates.Exercise{Lesson: lesson.Name, Step: n, Steps: len(lesson.Steps), Next: "/"}
	if i+1 < len(study.Lessons) {
		view.NextLesson = study.Lessons[i+1].Name
		view.Next = templates.LessonPath(view.NextLesson)
	}
	step := &lesson.Steps[n-1]
	return s.exercise(c, view, task{
		line:   study.Line{Rules: game.Standard, Start: step.Board},
		pathOf: func(step int) string { return templates.LessonPath(lesson.Name) + "?step=" + strconv.Itoa(step) },
		judge:  step.Judge,
	})
}

// retryPage goes through the mistakes of a review, one at a time.
func (s *server) retryPage(c echo.Context) error {
	review, whole, err := s.askedReview(c)
	switch {
	case err != nil:
		return err
	case !whole:
		return render(c, http.StatusAccepted, templates.ReviewPendingPage(s.page(c), review.Progress, review.Board.Moves))
	case len(review.Mistakes) == 0:
		return seeOther(c, templates.ReviewPath(review.Board.Key))
	}
	n, err := askedStep(c, len(review.Mistakes))
	if err != nil {
		return err
	}
	m := &review.Mistakes[n-1]
	view := &templates.Exercise{Mistake: m, Step: n, Steps: len(review.Mistakes), Next: templates.ReviewPath(m.Before.Key)}
	return s.exercise(c, view, task{
		line:   study.Line{Rules: m.Before.Rules, Start: m.Before.Board},
		pathOf: func(step int) string { return templates.RetryPath(m.Before.Key, step) },
		judge: func(a *reason.Analysis, d game.Direction) study.Outcome {
			return study.JudgeRetry(m.Before.Game, &m.Mistake, a, d)
		},
	})
}
