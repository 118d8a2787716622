// Package play holds the rules for one player's game: how it may change, what
// it counts for, and who may see it. It reads no clock and stores nothing.
package play

import (
	"live2048/game"
	"live2048/web/internal/track"
)

// A Game is a player's game with its latest moves.
type Game struct {
	ID       int64  // 0 until it is stored
	Key      string // names the game in public
	PlayerID int64
	Version  int64     // rises with each write
	Seed     game.Seed // must never leave the server
	Kind

	StartedAt Time
	PlayedAt  Time
	KeptGoing bool // the player chose to go on after the win
	Win       Win
	Leg       track.Leg

	// A game of a contest has the contest's key, and takes moves from OpensAt
	// until ClosesAt. It closes before ContestEndsAt if its player leaves.
	Contest                          string
	OpensAt, ClosesAt, ContestEndsAt Time

	// Ranked is set if the game's win stood on a public leaderboard when it was loaded.
	Ranked bool
	// Left is set if the game was neither its player's current one nor the waiting one when it was loaded.
	Left bool
	// Damaged is set if the stored moves cannot be read. The board is then empty.
	Damaged bool
}

// A Win is the move that first made the winning tile. It is zero before that.
type Win struct {
	Move  int
	After int64 // milliseconds from the first move
	At    Time
}

// New returns a game that is not stored yet.
func New(start game.Game, seed game.Seed, origin Origin, now Time) Game {
	return Game{Seed: seed, Kind: Kind{Origin: origin}, StartedAt: now, PlayedAt: now, Leg: track.Start(start)}
}

// State returns the game as the engine sees it.
func (g *Game) State() game.Game {
	state := g.Leg.End().Game
	state.KeepGoing = state.KeepGoing || g.KeptGoing
	return state
}

// Status is that of the engine, until the game's time is up.
func (g *Game) Status(now Time) game.Status {
	if g.TimeUp(now) {
		return game.Over
	}
	return g.State().Status()
}

// InContest reports whether the game belongs to a daily challenge or a race.
func (g *Game) InContest() bool { return g.Contest != "" }

// TimeUp reports whether the game's contest has ended, or its player has left it.
func (g *Game) TimeUp(now Time) bool { return g.InContest() && now >= g.ClosesAt }

// OutOfMoves reports whether all four moves are blocked.
func (g *Game) OutOfMoves() bool { return g.Leg.End().Board.Stuck() }

// Closed reports whether the game takes no more moves.
func (g *Game) Closed(now Time) bool { return g.OutOfMoves() || g.Origin == Imported || g.TimeUp(now) }

// UnderWay reports whether the player should be asked before leaving the game.
func (g *Game) UnderWay(now Time) bool {
	return g.Status(now) != game.Over && (g.Leg.End().Moves > 0 || g.InContest())
}

// Untouched reports whether the game has no move. Such a game is in no list.
func (g *Game) Untouched() bool { return g.Leg.End().Moves == 0 && g.Origin != Imported && !g.Damaged }

// WorthKeeping reports whether the game stays stored once its player has left it.
func (g *Game) WorthKeeping() bool { return !g.Untouched() || g.InContest() }

// GameCost is the space that a stored game takes besides its moves, counted in moves.
const GameCost = 200

// ImportCost returns the space that the game takes as an import.
func (g *Game) ImportCost() int { return g.Leg.End().Moves + GameCost }

// NextChange returns when time alone will next change what the game
// allows or shows, or 0 for never.
func (g *Game) NextChange(now Time) Time {
	var next Time
	for _, at := range [...]Time{g.OpensAt, g.ClosesAt, g.ContestEndsAt} {
		if at > now && (next == 0 || at < next) {
			next = at
		}
	}
	return next
}
