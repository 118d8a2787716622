package main

import (
	"math"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/internal/layout"
	"live2048/game/puzzle"
)

const (
	// mostWork bounds the search for one answer, to a few milliseconds.
	mostWork = 40_000
	// beyond is how many moves more an escape must be sure of, so that it does not just put off the loss.
	beyond = 2
)

// find returns the shortest puzzle of a kind on a board, with its grade and its lesson.
func find(kind puzzle.Kind, b game.Board, random *rand.Rand) (puzzle.Puzzle, bool) {
	s := puzzle.New(kind, b, 0).Solver()
	for moves := 2; moves <= puzzle.MostMoves && s.Work <= mostWork; moves++ {
		p := puzzle.New(kind, b, moves)
		first, proved := p.Prove(s)
		if !proved {
			continue
		}
		if (kind == puzzle.Survive && len(s.SureMoves(b, moves+beyond)) == 0) || !isQuick(p) {
			break
		}
		p.Grade, p.Lesson = grade(p, s, random), lesson(p, first)
		return p, true
	}
	return puzzle.Puzzle{}, false
}

// isQuick reports whether all first moves together are answered within mostWork.
func isQuick(p puzzle.Puzzle) bool {
	s := p.Solver()
	for _, d := range game.Directions() {
		if p.Board.Slide(d).Moved {
			s.Answer(p.Board, p.Moves, d)
		}
	}
	return s.Work <= mostWork
}

// grade gives up to four grades for length, and three more for how often the levels fail.
func grade(p puzzle.Puzzle, s *puzzle.Solver, random *rand.Rand) int {
	const tries = 8
	failures := 0.0
	for _, level := range rival.Levels() {
		for range tries {
			if !solves(level, p, s, random) {
				failures++
			}
		}
	}
	return p.Moves - 1 + int(math.Round(3*failures/float64(tries*len(rival.Levels()))))
}

// solves has a level play the whole line, as it would in a game.
func solves(level rival.Level, p puzzle.Puzzle, s *puzzle.Solver, random *rand.Rand) bool {
	for b, left := p.Board, p.Moves; ; left-- {
		a := s.Answer(b, left, level.Choose(puzzle.Rules, b, random))
		if !a.Sure || a.Move.Tile == game.Empty {
			return a.Sure
		}
		b = b.Slide(a.Move.Direction).Board.With(a.Move.Cell, a.Move.Tile)
	}
}

// lesson names the one that is nearest to what the first move does.
func lesson(p puzzle.Puzzle, first game.Direction) string {
	after := p.Board.Slide(first).Board
	_, wasIn := layout.Corner(p.Board)
	corner, isIn := layout.Corner(after)
	_, wasFull := layout.HomeRow(p.Board, corner)
	_, isFull := layout.HomeRow(after, corner)
	switch {
	case p.Kind == puzzle.Survive && wasIn && !isIn:
		return "avoid"
	case p.Kind == puzzle.Survive:
		return "trouble"
	case isIn && !wasIn:
		return "corner"
	case isIn && isFull && !wasFull:
		return "row"
	case p.Moves == 2:
		return "merging"
	default:
		return "chain"
	}
}
