package game

import "errors"

// The reasons for which a move is refused.
var (
	ErrBlocked = errors.New("no tile can move that way")
	ErrWon     = errors.New("the game is won and stopped until the player keeps going")
	ErrOver    = errors.New("the game is over")
	ErrSpawn   = errors.New("the rules cannot put that new tile there")
)

// A Game is the state of one game between two moves.
type Game struct {
	Rules Rules
	Board Board
	Score int64
	Moves int
	// KeepGoing is set once the winning tile no longer stops the game.
	KeepGoing bool
}

// A Move is a slide and the new tile that followed it. A game's start and its
// moves are enough to replay it without the seed.
type Move struct {
	Direction Direction
	Cell      int  // where the new tile appeared
	Tile      Tile // the new tile
}

// New deals the starting tiles of a game. It panics if size is not valid.
func New(rules Rules, size Size, seed Seed) Game {
	b := NewBoard(size)
	if rules == Roomy {
		cell, _ := seed.spawn(Standard, b, 0) // any cell, not only the roomiest
		return From(rules, b.With(cell, 1))
	}
	b = b.With(seed.spawn(rules, b, 0))
	b = b.With(seed.spawn(rules, b, -1))
	return From(rules, b)
}

// From starts a game at a position. One that already holds the winning tile
// plays on without a win.
func From(rules Rules, start Board) Game {
	return Game{Rules: rules, Board: start, KeepGoing: start.Top() >= WinningTile}
}

// Play makes a move and adds the new tile that seed decides. If the move is
// refused it returns g unchanged, with ErrBlocked, ErrWon or ErrOver.
func (g Game) Play(d Direction, seed Seed) (Game, Move, error) {
	if g.Status() == Won {
		return g, Move{}, ErrWon
	}
	s := g.Board.Slide(d)
	if !s.Moved {
		return g, Move{}, g.whyBlocked()
	}
	m := Move{Direction: d}
	m.Cell, m.Tile = seed.spawn(g.Rules, s.Board, g.Moves+1)
	return g.after(&s, m), m, nil
}

// Replay makes a recorded move, checking it against the rules. A move after a
// win shows that the player kept going. If the move is refused it returns g
// unchanged, with ErrBlocked, ErrOver or ErrSpawn.
func (g Game) Replay(m Move) (Game, error) {
	if m.Direction > Right {
		return g, ErrBlocked
	}
	s := g.Board.Slide(m.Direction)
	if !s.Moved {
		return g, g.whyBlocked()
	}
	if m.Tile < 1 || m.Tile > 2 || !g.Rules.SpawnCells(s.Board).Has(m.Cell) {
		return g, ErrSpawn
	}
	return g.Continue().after(&s, m), nil
}

// Continue lets a won game go on. It leaves any other game as it is.
func (g Game) Continue() Game {
	g.KeepGoing = g.KeepGoing || g.Board.Top() >= WinningTile
	return g
}

// Status tells whether the game goes on. A win comes first, even when the
// winning move left no other.
func (g Game) Status() Status {
	switch {
	case !g.KeepGoing && g.Board.Top() >= WinningTile:
		return Won
	case g.Board.Stuck():
		return Over
	default:
		return Playing
	}
}

func (g Game) after(s *Slide, m Move) Game {
	g.Board = s.Board.With(m.Cell, m.Tile)
	g.Score += s.Gain
	g.Moves++
	return g
}

func (g Game) whyBlocked() error {
	if g.Board.Stuck() {
		return ErrOver
	}
	return ErrBlocked
}

// A Status is the stage that a game is in.
type Status uint8

// The stages of a game.
const (
	Playing Status = iota
	Won            // stopped at the first winning tile
	Over           // no move is possible
)

var statusNames = [...]string{"playing", "won", "over"}

// String returns "playing", "won" or "over".
func (s Status) String() string { return nameOf(statusNames[:], s) }
