package training

import (
	"context"
	"slices"
	"strconv"

	"live2048/game"
	"live2048/game/puzzle"
	templates "live2048/templates/training"
	"live2048/web/internal/learning"
	"live2048/web/internal/request"
)

const repeatsPath = "/learn/mistakes"

func (h *Pages) ownRepeats(c *request.Context) (learning.Repeats, error) {
	id, err := c.VisitorID()
	if err != nil {
		return nil, err
	}
	return h.Store.Repeats(c.Ctx(), id)
}

// nextRepeat shows the one that has been due longest. If none is, Learn tells when one will be.
func (h *Pages) nextRepeat(c *request.Context) error {
	all, err := h.ownRepeats(c)
	if err != nil {
		return err
	}
	if due := all.Due(c.Now()); len(due) > 0 {
		return h.showRepeat(c, all, &due[0], due[0].Way())
	}
	return c.SeeOther("/learn")
}

func (h *Pages) repeatPage(c *request.Context) error {
	all, err := h.ownRepeats(c)
	if err != nil {
		return err
	}
	r := all.Named(c.Param("name"))
	if r == nil { // its game has been deleted, or it is someone else's
		return c.SeeOther("/learn")
	}
	way, err := strconv.Atoi(c.QueryParam("way"))
	if err != nil || way < 1 || way >= game.Orientations {
		way = r.Way()
	}
	return h.showRepeat(c, all, r, way)
}

func (h *Pages) showRepeat(c *request.Context, all learning.Repeats, r *learning.Repeat, way int) error {
	others := slices.DeleteFunc(all.Due(c.Now()), func(other learning.Repeat) bool { return other.Name == r.Name })
	state := &templates.Repeat{Solved: r.Solved, Of: learning.TimesToSolve, Others: len(others)}
	view := &templates.Exercise{Repeat: state, Next: repeatsPath}
	if len(others) == 0 {
		view.Next, view.Leaves = "/learn", true
	}
	var t task
	path := repeatsPath + "/" + r.Name + "?way=" + strconv.Itoa(way)
	if p, isPuzzle := puzzle.Numbered(r.Puzzle); isPuzzle {
		p.Board = p.Board.Oriented(way)
		view.Subject, t = &templates.Puzzle{Puzzle: p}, puzzleTask(path, p)
	} else {
		m := r.Mistake.Oriented(way)
		view.Subject, t = &templates.Mistake{Played: m.Played, Level: m.Level, Goal: m.Goal}, h.mistakeTask(c, path, m)
	}
	t.keep = func(ctx context.Context, playerID int64, a *attempt) error {
		r.Answer(a.solves(), c.Now())
		return h.Store.AnswerRepeat(ctx, playerID, r.Name, a.solves())
	}
	t.finish = func(int64) error {
		if state.Solved = r.Solved; r.DueAt > c.Now() {
			state.Wait = r.DueAt.Sub(c.Now())
		}
		return nil
	}
	return exercise(c, view, t)
}
