package store

import (
	"time"

	"live2048/game"
	"live2048/web/internal/track"
)

// An Origin tells where a game's start came from.
type Origin string

// The origins, as they are stored.
const (
	Dealt    Origin = "dealt"    // from the game's own seed
	Practice Origin = "practice" // chosen by the player
	Imported Origin = "imported" // from a record; such a game is never played on
	Daily    Origin = "daily"    // from the seed that everyone shares on one day
	Race     Origin = "race"     // from the seed of a race
)

// A Game is a stored game with its latest moves.
type Game struct {
	ID        int64
	Key       string // names the game in public
	PlayerID  int64
	Version   int64
	Seed      game.Seed // must never leave the server
	Origin    Origin
	StartedAt Time
	PlayedAt  Time
	KeptGoing bool // the player chose to go on after the win
	Assisted  bool
	Program   bool // played through the JSON interface
	Win       Win
	Leg       track.Leg

	// A game of a contest has the contest's key, and takes moves between two times.
	Contest           string
	OpensAt, ClosesAt Time
}

// A Win is the move that first made the winning tile. It is zero before that.
type Win struct {
	Move  int
	After int64 // milliseconds from the first move
	At    Time
}

// A Time is a moment as it is stored: the milliseconds since 1970, or 0 for none.
type Time int64

// Now returns the present Time.
func Now() Time { return TimeOf(time.Now()) }

// TimeOf returns t as it is stored.
func TimeOf(t time.Time) Time { return Time(t.UnixMilli()) }

// UTC returns t as the standard library has it.
func (t Time) UTC() time.Time { return time.UnixMilli(int64(t)).UTC() }

// Add returns the time d after t.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Milliseconds()) }

// Sub returns how long after earlier t is.
func (t Time) Sub(earlier Time) time.Duration { return time.Duration(t-earlier) * time.Millisecond }

// NewGame returns a game that is not stored yet.
func NewGame(start game.Game, seed game.Seed, origin Origin) Game {
	now := Now()
	return Game{Key: newKey(), Seed: seed, Origin: origin, StartedAt: now, PlayedAt: now, Leg: track.Start(start)}
}

// newKey returns 80 random bits, to name something that is public once it is known.
func newKey() string { return NewSecret()[:16] }

// State returns the game as the rules see it.
func (g *Game) State() game.Game {
	state := g.Leg.End().Game
	state.KeepGoing = state.KeepGoing || g.KeptGoing
	return state
}

// Status is that of the rules, until a contest's time is up.
func (g *Game) Status() game.Status {
	if g.TimeUp() {
		return game.Over
	}
	return g.State().Status()
}

// TimeUp reports whether the game's contest has ended.
func (g *Game) TimeUp() bool { return g.ClosesAt != 0 && Now() >= g.ClosesAt }

// Counts reports whether the game's score can be a best.
func (g *Game) Counts() bool { return g.Origin == Dealt && !g.Assisted }

// Ranks reports whether the game can stand on a leaderboard.
func (g *Game) Ranks() bool { return (g.Counts() || g.Origin == Daily) && !g.Program }

// Finished reports whether no move is left.
func (g *Game) Finished() bool { return g.Leg.End().Board.Stuck() }

// Closed reports whether the game has no move to come.
func (g *Game) Closed() bool { return g.Finished() || g.Origin == Imported || g.TimeUp() }

// Sealed reports whether the game's moves would give away luck that others have yet to meet.
func (g *Game) Sealed() bool { return g.Contest != "" && !g.TimeUp() }

// Untouched reports whether the game holds nothing of the player's making.
func (g *Game) Untouched() bool { return g.Counts() && g.Leg.End().Moves == 0 }
