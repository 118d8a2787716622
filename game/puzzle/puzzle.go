// Package puzzle holds positions with exactly one first move that is sure to work, whatever
// tiles fall, and the search that proves it. game/docs/puzzles.md has the method.
package puzzle

import (
	_ "embed" // for the puzzles
	"fmt"
	"strconv"
	"strings"
	"sync"

	"live2048/game"
	"live2048/game/internal/packed"
)

// Rules are those of every puzzle. A 2 or a 4 may fall on any free cell.
const Rules = game.Standard

// A Kind is what a puzzle asks for.
type Kind string

// The kinds.
const (
	Make    Kind = "make"    // a tile, within so many moves
	Survive Kind = "survive" // for so many moves
)

const (
	// Grades is the number of grades, which count from 1.
	Grades = 8
	// MostMoves is the length of the longest puzzles.
	MostMoves = 6
)

// A Puzzle is a 4x4 board and an aim. It stays valid if its board is turned or mirrored.
type Puzzle struct {
	Number int // from 1. A number keeps its puzzle in later releases
	Kind   Kind
	Board  game.Board
	Tile   game.Tile // to make, or game.Empty
	Moves  int       // the first included
	Grade  int
	Lesson string // the name of the one that it practises
}

//go:embed puzzles.txt
var file string

// All returns the puzzles in the order of their numbers. The caller must not change them.
var All = sync.OnceValue(func() (all []Puzzle) {
	for line := range strings.Lines(file) {
		p, err := parse(line)
		if err != nil {
			panic("puzzle: built with a broken puzzle: " + err.Error())
		}
		p.Number = len(all) + 1
		all = append(all, p)
	}
	return all
})

// Numbered returns the puzzle with a number, if there is one.
func Numbered(n int) (Puzzle, bool) {
	if n < 1 || n > len(All()) {
		return Puzzle{}, false
	}
	return All()[n-1], true
}

// New returns a puzzle without a number, a grade or a proof. One to Make asks for the tile after the board's largest.
func New(kind Kind, b game.Board, moves int) Puzzle {
	p := Puzzle{Kind: kind, Board: b, Moves: moves}
	if kind == Make {
		p.Tile = b.Top() + 1
	}
	return p
}

// Line returns the puzzle as it stands in puzzles.txt. Its board is a hex digit for each cell, from the bottom right.
func (p Puzzle) Line() string {
	return fmt.Sprintf("%016x %s %d %d %s\n", uint64(packed.Pack(p.Board)), p.Kind, p.Moves, p.Grade, p.Lesson)
}

func parse(line string) (Puzzle, error) {
	var read Puzzle
	var cells string
	if _, err := fmt.Sscan(line, &cells, &read.Kind, &read.Moves, &read.Grade, &read.Lesson); err != nil {
		return Puzzle{}, err
	}
	board, err := strconv.ParseUint(cells, 16, 64)
	p := New(read.Kind, packed.Four().Unpack(packed.Board(board)), read.Moves)
	p.Grade, p.Lesson = read.Grade, read.Lesson
	return p, err
}
