package puzzle

import (
	"cmp"
	"iter"
	"math/bits"

	"live2048/game"
	"live2048/game/internal/packed"
)

// A Solver searches every line of one puzzle, and remembers what it has found. It serves one goroutine.
// Its methods take a board that play has reached, and the moves that are left there.
type Solver struct {
	// Work counts the boards that have been searched.
	Work int

	tile  game.Tile // to make; game.Empty to survive
	grid  *packed.Grid
	known map[question]bool
}

type question struct {
	after packed.Board
	left  int
}

// Solver returns a new one for the puzzle.
func (p Puzzle) Solver() *Solver {
	return &Solver{tile: p.Tile, grid: packed.Four(), known: map[question]bool{}}
}

// SureMoves returns those that reach the aim whatever falls.
func (s *Solver) SureMoves(b game.Board, left int) []game.Direction {
	return s.sureMoves(packed.Pack(b), left)
}

func (s *Solver) sureMoves(b packed.Board, left int) (moves []game.Direction) {
	afters, _ := s.grid.Slides(b)
	for d, after := range afters {
		if after != b && left > 0 && s.isSure(after, left-1) {
			moves = append(moves, game.Direction(d))
		}
	}
	return moves
}

func (s *Solver) hasSureMove(b packed.Board, left int) bool {
	s.Work++
	afters, _ := s.grid.Slides(b)
	for _, after := range afters {
		if after != b && s.isSure(after, left-1) {
			return true
		}
	}
	return false
}

// isSure takes a board after a slide.
func (s *Solver) isSure(after packed.Board, left int) bool {
	switch {
	case s.tile == game.Empty && bits.OnesCount64(s.grid.Empties(after)) > left: // only a full board can be stuck
		return true
	case s.tile != game.Empty && after.Has(s.tile):
		return true
	case s.tile != game.Empty && !couldMake(after, s.tile, left):
		return false
	}
	sure, ok := s.known[question{after, left}]
	if ok {
		return sure
	}
	sure = true
	for cell, tile := range s.newTiles(after) {
		if sure = s.hasSureMove(after.With(cell, tile), left); !sure {
			break
		}
	}
	s.known[question{after, left}] = sure
	return sure
}

// couldMake reports whether so many moves would make a tile if all equal tiles met, and each brought both a 2 and a 4.
func couldMake(b packed.Board, tile game.Tile, moves int) bool {
	var counts [packed.MaxTile + 1]int
	for cell := range 16 {
		counts[b.At(cell)]++
	}
	for ; moves > 0; moves-- {
		counts[1], counts[2] = counts[1]+1, counts[2]+1
		for t := tile - 1; t >= 1; t-- {
			counts[t+1], counts[t] = counts[t+1]+counts[t]/2, counts[t]%2
		}
	}
	return counts[tile] > 0
}

func (s *Solver) newTiles(after packed.Board) iter.Seq2[int, game.Tile] {
	return func(yield func(int, game.Tile) bool) {
		for free := s.grid.Empties(after); free != 0; free &= free - 1 {
			if cell := bits.TrailingZeros64(free) / 4; !yield(cell, 1) || !yield(cell, 2) {
				return
			}
		}
	}
}

// An Answer is what follows a move.
type Answer struct {
	// Move has the most awkward new tile, which refutes a move that is not Sure. After the puzzle's last move it has none.
	Move game.Move
	Sure bool
	// Hopeless is set if every new tile would refute the move.
	Hopeless bool
	// Lasts is the most moves that are sure to be possible after a tile that refutes a move to survive.
	Lasts int
}

// Answer judges an open move.
func (s *Solver) Answer(b game.Board, left int, d game.Direction) Answer {
	afters, _ := s.grid.Slides(packed.Pack(b))
	after, left := afters[d], left-1
	a := Answer{Move: game.Move{Direction: d}, Sure: s.isSure(after, left)}
	if left == 0 || (s.tile != game.Empty && after.Has(s.tile)) {
		return a
	}
	var worst prospect
	a.Hopeless = !a.Sure
	for cell, tile := range s.newTiles(after) {
		p := s.prospectOf(after.With(cell, tile), left)
		if a.Move.Tile == game.Empty || cmp.Or(cmp.Compare(p.slack, worst.slack), cmp.Compare(p.choices, worst.choices)) < 0 {
			a.Move.Cell, a.Move.Tile, worst = cell, tile, p
		}
		a.Hopeless = a.Hopeless && p.choices == 0
	}
	if !a.Sure && s.tile == game.Empty {
		a.Lasts = left + worst.slack
	}
	return a
}

// A prospect tells how easy a board is.
type prospect struct {
	slack   int // the moves to spare, or below 0 those that survival falls short by
	choices int // the sure moves
}

func (s *Solver) prospectOf(b packed.Board, left int) prospect {
	p := prospect{choices: len(s.sureMoves(b, left))}
	switch {
	case p.choices > 0 && s.tile != game.Empty:
		for p.slack+1 < left && s.hasSureMove(b, left-p.slack-1) {
			p.slack++
		}
	case p.choices == 0:
		for p.slack = -1; s.tile == game.Empty && left+p.slack > 0 && !s.hasSureMove(b, left+p.slack); {
			p.slack--
		}
	}
	return p
}

// Prove returns the one first move that works. It reports false if there are more or none,
// if fewer than three moves are open, or if fewer moves would be sure to make the tile.
func (p Puzzle) Prove(s *Solver) (game.Direction, bool) {
	b, open := packed.Pack(p.Board), 0
	afters, _ := s.grid.Slides(b)
	for _, after := range afters {
		if after != b {
			open++
		}
	}
	if open < 3 || p.Moves < 2 || (p.Kind == Make && s.hasSureMove(b, p.Moves-1)) {
		return 0, false
	}
	if moves := s.sureMoves(b, p.Moves); len(moves) == 1 {
		return moves[0], true
	}
	return 0, false
}
