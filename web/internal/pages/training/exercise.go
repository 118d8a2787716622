package training

import (
	"context"
	"net/http"
	"strconv"

	"live2048/game"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

// A task is what one kind of exercise brings to the page that all share.
type task struct {
	path  string // of its start
	rules game.Rules
	start game.Board
	moves int // the most that it takes
	judge func(line study.Line, d game.Direction) (study.Outcome, error)
	// noAnswer is set if there is no move to show.
	noAnswer bool

	// keep, if set, stores the result: when the exercise is done, or at a move that was wrong or shown.
	keep func(ctx context.Context, playerID int64, a *attempt) error
	// finish, if set, then adds to the view what depends on the player.
	finish func(playerID int64) error
}

func (t *task) pathOf(line study.Line) string {
	if line.At == 0 {
		return t.path
	}
	return ui.WithQuery(t.path, "line="+line.Text())
}

// exercise shows the state of a task that the address names: the moves so far in "line", and then a move in "try", or "show".
func exercise(c *request.Context, view *templates.Exercise, t task) error {
	line, err := study.ParseLine(t.rules, t.start, c.QueryParam("line"))
	if err != nil || line.At >= t.moves || line.Board().Stuck() {
		line = study.Line{Rules: t.rules, Start: t.start}
	}
	view.Address, view.Retry = t.pathOf(line), t.pathOf(line)
	attempt, err := askedAttempt(c, &t, line)
	if err != nil {
		return err
	}
	if attempt != nil {
		if err := t.conclude(c, attempt); err != nil {
			return err
		}
	}
	t.fill(view, line, attempt)
	page := c.StudyPage(&view.Study)
	if c.Request().Method == http.MethodPost && !view.AsFrame {
		return c.SeeOther(view.Address)
	}
	return c.Show(http.StatusOK, templates.ExercisePage(page, view))
}

// An attempt is a move that was tried, or shown.
type attempt struct {
	study.Outcome
	shown bool
}

// solves reports whether an attempt that decides an exercise does so in the player's favour.
func (a *attempt) solves() bool { return a.Right && !a.shown }

// goesOn reports whether another move is asked for.
func (a *attempt) goesOn() bool { return a.Right && !a.Done }

// askedAttempt judges the move in the address. It returns nil if there is none, or it is blocked.
func askedAttempt(c *request.Context, t *task, line study.Line) (*attempt, error) {
	tried, isTry := game.ParseDirection(c.QueryParam("try"))
	shown := c.QueryParam("show") != "" && !t.noAnswer
	var found *attempt
	for _, d := range game.Directions() {
		if !line.Board().Slide(d).Moved || (!shown && (!isTry || d != tried)) {
			continue
		}
		o, err := t.judge(line, d)
		if err != nil {
			return nil, err
		}
		if !shown || (o.Right && (found == nil || d == o.Advice.Best)) {
			found = &attempt{o, shown}
		}
	}
	return found, nil
}

// conclude keeps and tells the result, once an attempt has decided it.
func (t *task) conclude(c *request.Context, a *attempt) error {
	if a.goesOn() && !a.shown {
		return nil
	}
	id, err := c.VisitorID()
	if err == nil && t.keep != nil && c.Request().Method == http.MethodPost {
		if id, err = c.EnsurePlayer(); err == nil {
			err = problem.IfMissing(t.keep(c.Ctx(), id, a), problem.ErrNoPlayer)
		}
	}
	if err != nil || t.finish == nil {
		return err
	}
	return t.finish(id)
}

// fill draws the state after an attempt, which may be nil, and gives it its controls.
func (t *task) fill(view *templates.Exercise, line study.Line, a *attempt) {
	point := line.Point()
	view.Analyse, view.Played, view.Length = present.LinePath(line), line.At, t.moves
	if a != nil {
		if point = point.Slid(a.Move.Direction); a.Move.Tile != game.Empty {
			point = point.With(a.Move.Cell, a.Move.Tile)
		}
		view.Attempt = &templates.Attempt{Move: a.Move, Right: a.Right, Done: a.Done, Shown: a.shown, Fact: a.Fact, Advice: a.Advice, Proof: a.Proof}
		switch {
		case a.shown:
			view.Address = ui.WithQuery(view.Address, "show=yes")
		case a.goesOn():
			view.Address = t.pathOf(line.Play(a.Move))
		default:
			view.Address = ui.WithQuery(view.Address, "try="+a.Move.Direction.String())
		}
		if a.goesOn() {
			line = line.Play(a.Move)
		} else {
			view.Marks = a.Cells
		}
		if a.Right {
			view.Played++
		}
		if a.Done {
			view.Retry = t.path
		}
	}
	view.Board = present.StudyBoard(line.Start, &point)
	if !t.noAnswer {
		view.Show = ui.WithQuery(t.pathOf(line), "show=yes")
	}
	for _, d := range game.Directions() {
		if line.Board().Slide(d).Moved {
			view.Moves[d] = ui.WithQuery(t.pathOf(line), "try="+d.String())
		}
	}
}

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
