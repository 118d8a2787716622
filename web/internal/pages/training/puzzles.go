package training

import (
	"context"
	"image"
	"net/http"
	"strconv"
	"time"

	"live2048/game"
	"live2048/game/puzzle"
	"live2048/static/picture"
	"live2048/templates/i18n"
	templates "live2048/templates/training"
	"live2048/templates/ui"
	"live2048/web/internal/api"
	"live2048/web/internal/learning"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
)

func askedPuzzle(c *request.Context) (puzzle.Puzzle, error) {
	n, _ := strconv.Atoi(c.Param("number")) // what is no number is no puzzle's either
	p, ok := puzzle.Numbered(n)
	if !ok {
		return p, problem.New(http.StatusNotFound, "puzzle", problem.Quote(c.Param("number")), i18n.Amount(len(puzzle.All())))
	}
	return p, nil
}

func (h *Pages) puzzlePage(c *request.Context) error {
	p, err := askedPuzzle(c)
	if err != nil {
		return err
	}
	return h.showPuzzle(c, p)
}

// nextPuzzle shows the one that suits the player. For someone who has tried all, that is the day's.
func (h *Pages) nextPuzzle(c *request.Context) error {
	id, err := c.VisitorID()
	if err != nil {
		return err
	}
	tries, err := h.Store.PuzzleTries(c.Ctx(), id)
	if err != nil {
		return err
	}
	p, ok := tries.Next()
	if !ok {
		p = learning.PuzzleOfTheDay(c.Now())
	}
	return h.showPuzzle(c, p)
}

func todaysPuzzle(c *request.Context) error {
	return c.SeeOther(ui.PuzzlePath(learning.PuzzleOfTheDay(c.Now()).Number))
}

func (h *Pages) showPuzzle(c *request.Context, p puzzle.Puzzle) error {
	path := ui.PuzzlePath(p.Number)
	subject := &templates.Puzzle{Puzzle: p, Link: c.Share().URL + path, IsTodays: p.Number == learning.PuzzleOfTheDay(c.Now()).Number}
	t := puzzleTask(path, p)
	t.keep = func(ctx context.Context, playerID int64, a *attempt) error {
		return h.Store.AddPuzzleTry(ctx, playerID, p, a.solves())
	}
	t.finish = func(playerID int64) error {
		tries, err := h.Store.PuzzleTries(c.Ctx(), playerID)
		if n := len(tries); n > 0 && tries[n-1].Puzzle == p.Number && c.Now().Sub(tries[n-1].At) < time.Hour {
			subject.Streak, subject.ComesBack = tries.Streak(), !tries[n-1].Solved
		}
		return err
	}
	return exercise(c, &templates.Exercise{Subject: subject, Next: "/puzzles"}, t)
}

func puzzleTask(path string, p puzzle.Puzzle) task {
	return task{path: path, rules: puzzle.Rules, start: p.Board, moves: p.Moves, judge: func(line study.Line, d game.Direction) (study.Outcome, error) {
		return study.JudgePuzzle(p, line, d), nil
	}}
}

// puzzlePreview shows a puzzle's board, and nothing of the answer.
func puzzlePreview(c *request.Context) error {
	p, err := askedPuzzle(c)
	if err != nil {
		return err
	}
	return c.SendPreview(func(painter *picture.Painter) image.Image { return painter.Site(p.Board) })
}

func apiPuzzle(c *request.Context) error {
	p, err := askedPuzzle(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, api.Puzzle{
		Number: p.Number, Of: len(puzzle.All()), Kind: string(p.Kind), Rules: puzzle.Rules.String(),
		Position: p.Board.String(), Tile: p.Tile.Value(), Moves: p.Moves, Grade: p.Grade,
	})
}
