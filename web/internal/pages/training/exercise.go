package training

import (
	"net/http"
	"slices"
	"strconv"

	"live2048/game"
	"live2048/game/reason"
	templates "live2048/templates/training"
	"live2048/web/internal/coaching"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

// askedStep returns the step that the address names, from 1.
func askedStep(c *request.Context, steps int) (int, error) {
	text := c.QueryParam("step")
	if text == "" {
		return 1, nil
	}
	step, err := strconv.Atoi(text)
	if err != nil || step < 1 || step > steps {
		return 0, problem.New(http.StatusNotFound, "step", problem.Quote(text), steps)
	}
	return step, nil
}

// A task asks for a move on a board.
type task struct {
	line   study.Line
	view   coaching.View // whose chances judge it; by default the coach's
	pathOf func(step int) string
	judge  func(*reason.Analysis, game.Direction) study.Outcome
}

// exercise shows a task, or answers the move in the address.
func (h *Pages) exercise(c *request.Context, view *templates.Exercise, t task) error {
	point, path := t.line.Point(), t.pathOf(view.Step)
	view.Address, view.Retry, view.Show, view.Analyse = path, path, path+"&show=yes", present.LinePath(t.line)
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
		judged, err := h.Coach.AnalyseIn(c.Ctx(), point.Game, t.view)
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
	view.Board = present.StudyBoard(t.line.Start, &point)
	return c.Show(http.StatusOK, templates.ExercisePage(c.StudyPage(&view.Study), view))
}
