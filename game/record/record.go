package record

import (
	"errors"
	"time"

	"live2048/game"
)

// The limits on what Parse reads. Whatever Text writes for up to MaxMoves
// moves fits in MaxBytes.
const (
	MaxBytes = 16 << 20
	MaxMoves = 500_000
)

// maxYears bounds the sum of a record's times, and so each of them, at about
// a third of what a time.Duration holds.
const (
	maxYears    = 100
	maxDuration = maxYears * 365 * 24 * time.Hour
)

// A Record is a whole game, without the seed that dealt it.
type Record struct {
	Rules game.Rules
	Start game.Board
	Steps []Step
}

// A Step is a move and the time since the one before it.
type Step struct {
	game.Move
	Took time.Duration // kept to the millisecond
}

// A Receiver takes a game a move at a time.
type Receiver interface {
	// Begin comes first. If it comes again, the game starts over.
	Begin(rules game.Rules, start game.Board)
	Add(step Step)
}

// Begin makes r a game without moves.
func (r *Record) Begin(rules game.Rules, start game.Board) { *r = Record{rules, start, []Step{}} }

// Add appends a step, without checking it.
func (r *Record) Add(step Step) { r.Steps = append(r.Steps, step) }

// Tell hands the game to a receiver.
func (r Record) Tell(to Receiver) {
	to.Begin(r.Rules, r.Start)
	for _, step := range r.Steps {
		to.Add(step)
	}
}

// A spawn is a new tile as a file gives it. It may be off the board.
type spawn struct {
	row, col int // counted from 1
	value    int64
}

// cell returns -1 if the spawn is not on a board of this size.
func (s spawn) cell(size game.Size) int {
	if s.row < 1 || s.row > size.Rows || s.col < 1 || s.col > size.Cols {
		return -1
	}
	return (s.row-1)*size.Cols + s.col - 1
}

// tile reports false unless the spawn is a 2 or a 4.
func (s spawn) tile() (game.Tile, bool) {
	tile, _ := game.TileOf(s.value)
	return tile, s.value == 2 || s.value == 4
}

// A referee passes on the moves that the engine accepts.
type referee struct {
	to       Receiver
	game     game.Game
	maxMoves int
}

func newReferee(rules game.Rules, start game.Board, to Receiver, maxMoves int) *referee {
	to.Begin(rules, start)
	return &referee{to, game.From(rules, start), maxMoves}
}

// next returns the number of the move to come.
func (r *referee) next() int { return r.game.Moves + 1 }

func (r *referee) play(d game.Direction, s spawn, took time.Duration) error {
	if err := unlessTooMany(r.next(), r.maxMoves, nil); err != nil {
		return err
	}
	tile, ok := s.tile()
	if !ok {
		return &Error{Code: RecordTile, Move: r.next()}
	}
	move := game.Move{Direction: d, Cell: s.cell(r.game.Board.Size()), Tile: tile}
	g, err := r.game.Replay(move)
	switch {
	case err == nil:
		r.game = g
		r.to.Add(Step{move, took})
		return nil
	case errors.Is(err, game.ErrOver):
		return &Error{Code: RecordOver, Move: r.next()}
	case errors.Is(err, game.ErrBlocked):
		return &Error{Code: RecordBlocked, Move: r.next()}
	default:
		return &Error{Code: RecordSpawn, Move: r.next(), Row: s.row, Cell: s.col}
	}
}
