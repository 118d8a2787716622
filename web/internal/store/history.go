package store

import (
	"context"
	"time"

	"live2048/game"
)

// A Filter picks some of a player's games.
type Filter struct {
	PlayerID    int64
	Rules, Size string // as the engine writes them; empty takes any
}

const filtered = `player_id = $1 AND ($2 = '' OR rules = $2) AND ($3 = '' OR size = $3)`

func (f Filter) args(more ...any) []any { return append([]any{f.PlayerID, f.Rules, f.Size}, more...) }

// Games returns up to limit games, newest first, after skipping some.
func (s *Store) Games(ctx context.Context, f Filter, skip, limit int) ([]Game, error) {
	return collect(ctx, s.readers, func(r row) (Game, error) { return scanGame(r) },
		`SELECT `+gameColumns+` FROM games WHERE `+filtered+` ORDER BY id DESC LIMIT $4 OFFSET $5`, f.args(limit, skip)...)
}

// A Kind is the games of one rule set and size.
type Kind struct {
	Rules game.Rules
	Size  game.Size
	Games int64
	Best  int64
}

// Kinds returns the kinds of game that a player has, the most played first.
func (s *Store) Kinds(ctx context.Context, seat *Seat) ([]Kind, error) {
	current := seat.Game.State()
	return collect(ctx, s.readers, func(r row) (k Kind, err error) {
		var rules, size string
		if err = r.Scan(&rules, &size, &k.Games, &k.Best); err != nil {
			return k, err
		}
		if k.Rules, err = game.ParseRules(rules); err != nil {
			return k, err
		}
		k.Size, err = game.ParseSize(size)
		if k.Rules == current.Rules && k.Size == current.Board.Size() {
			k.Best = seat.Best() // the stored score of the current game trails
		}
		return k, err
	}, `SELECT rules, size, count(*), max(CASE WHEN counts THEN score ELSE 0 END) FROM games
		WHERE player_id = $1 GROUP BY rules, size ORDER BY count(*) DESC, rules, size`, seat.Game.PlayerID)
}

// A Tally is the number of games that ended with a tile as their largest.
type Tally struct {
	Top   game.Tile
	Games int64
}

// Tallies counts the games that count and have a score, by their largest tile, the largest first.
func (s *Store) Tallies(ctx context.Context, f Filter) ([]Tally, error) {
	return collect(ctx, s.readers, func(r row) (t Tally, err error) {
		err = r.Scan(&t.Top, &t.Games)
		return t, err
	}, `SELECT top, count(*) FROM games WHERE `+filtered+` AND counts AND score > 0 GROUP BY top ORDER BY top DESC`, f.args()...)
}

// A Result is the score with which a game ended, and when.
type Result struct {
	Score   int64
	EndedAt time.Time
}

// Results returns the latest finished games that count, oldest first.
func (s *Store) Results(ctx context.Context, f Filter, limit int) ([]Result, error) {
	return collect(ctx, s.readers, func(r row) (result Result, err error) {
		var ended int64
		err = r.Scan(&result.Score, &ended)
		result.EndedAt = time.UnixMilli(ended)
		return result, err
	}, `SELECT score, played_at FROM (
			SELECT id, score, played_at FROM games WHERE `+filtered+` AND counts AND finished ORDER BY id DESC LIMIT $4
		) AS latest ORDER BY played_at, id`, f.args(limit)...)
}
