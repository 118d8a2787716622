package store

import (
	"fmt"
	"time"

	"live2048/game"
	"live2048/web/internal/track"
)

// An Origin tells where a game's start came from.
type Origin string

// The origins, as they are stored.
const (
	Dealt    Origin = "dealt"    // from the game's seed
	Practice Origin = "practice" // chosen by the player
	Imported Origin = "imported" // from a record; such a game is never played on
)

// A Game is a stored game with its latest moves.
type Game struct {
	ID        int64
	Key       string // names the game in public
	PlayerID  int64
	Version   int64
	Seed      game.Seed // must never leave the server
	Origin    Origin
	StartedAt time.Time
	PlayedAt  time.Time
	KeptGoing bool // the player chose to go on after the win
	Assisted  bool
	Program   bool // played through the JSON interface
	Leg       track.Leg
}

// NewGame returns a game that is not stored yet.
func NewGame(start game.Game, seed game.Seed, origin Origin, now time.Time) Game {
	const keyLength = 16 // 80 bits
	return Game{
		Key: NewSecret()[:keyLength], Seed: seed, Origin: origin,
		StartedAt: now, PlayedAt: now, Leg: track.Start(start),
	}
}

// State returns the game as the rules see it.
func (g *Game) State() game.Game {
	state := g.Leg.End().Game
	state.KeepGoing = state.KeepGoing || g.KeptGoing
	return state
}

// Counts reports whether the game's score can be a best.
func (g *Game) Counts() bool { return g.Origin == Dealt && !g.Assisted }

// Finished reports whether no move is left.
func (g *Game) Finished() bool { return g.Leg.End().Board.Stuck() }

// Closed reports whether the game has no move to come. Its replay is then open to all who have the link.
func (g *Game) Closed() bool { return g.Finished() || g.Origin == Imported }

// Untouched reports whether the game holds nothing of the player's making.
func (g *Game) Untouched() bool { return g.Counts() && g.Leg.End().Moves == 0 }

const gameColumns = `games.id, key, player_id, version, seed, origin, started_at, played_at,
	kept_going, assisted, games.program, leg`

// scanGame reads gameColumns, and into more the columns that follow them.
func scanGame(r row, more ...any) (Game, error) {
	var (
		g               Game
		seed, leg       []byte
		started, played int64
	)
	err := r.Scan(append([]any{
		&g.ID, &g.Key, &g.PlayerID, &g.Version, &seed, &g.Origin, &started, &played,
		&g.KeptGoing, &g.Assisted, &g.Program, &leg,
	}, more...)...)
	if err != nil {
		return Game{}, notFound(err)
	}
	copy(g.Seed[:], seed)
	g.StartedAt, g.PlayedAt = time.UnixMilli(started), time.UnixMilli(played)
	if g.Leg, err = track.Decode(leg); err != nil {
		return Game{}, fmt.Errorf("game %d: %w", g.ID, err)
	}
	return g, nil
}

// insertGame stores a new game and returns its id.
func (t *tx) insertGame(playerID int64, g *Game) (int64, error) {
	end := g.Leg.End()
	return t.number(`
		INSERT INTO games (version, played_at, leg, key, player_id, seed, origin, started_at,
			kept_going, assisted, program, rules, size, counts, finished, top, score)
		VALUES (0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16) RETURNING id`,
		g.PlayedAt.UnixMilli(), g.Leg.Bytes(), g.Key, playerID, g.Seed[:], string(g.Origin), g.StartedAt.UnixMilli(),
		g.KeptGoing, g.Assisted, g.Program, end.Rules.String(), end.Board.Size().String(),
		g.Counts(), g.Finished(), int64(end.Board.Top()), end.Score)
}

// updateGame writes all of g as the version after g.Version. Every change to a
// player starts with it, as the check that the change is not stale.
func (t *tx) updateGame(g *Game) error {
	end := g.Leg.End()
	return t.execOr(ErrStale, `
		UPDATE games SET version = version + 1, played_at = $1, leg = $2, kept_going = $3, assisted = $4,
			program = $5, counts = $6, finished = $7, top = $8, score = $9
		WHERE id = $10 AND version = $11`,
		g.PlayedAt.UnixMilli(), g.Leg.Bytes(), g.KeptGoing, g.Assisted,
		g.Program, g.Counts(), g.Finished(), int64(end.Board.Top()), end.Score, g.ID, g.Version)
}

func (t *tx) insertLeg(gameID int64, leg *track.Leg) error {
	return t.exec(`INSERT INTO legs (game_id, first_move, top, leg) VALUES ($1, $2, $3, $4)`,
		gameID, leg.First(), int64(leg.End().Board.Top()), leg.Bytes())
}
