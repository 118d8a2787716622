package store

import (
	"context"
	"iter"
	"time"

	"live2048/game"
)

// A Filter picks some of a player's games.
type Filter struct {
	PlayerID    int64
	Rules, Size string // as the engine writes them; empty takes any
	Without     int64  // the id of a game to leave out
}

const filtered = `player_id = $1 AND ($2 = '' OR rules = $2) AND ($3 = '' OR size = $3) AND id <> $4`

func (f Filter) args(more ...any) []any {
	return append([]any{f.PlayerID, f.Rules, f.Size, f.Without}, more...)
}

// Games returns up to limit games, the last played first, after skipping some.
func (s *Store) Games(ctx context.Context, f Filter, skip, limit int) ([]Game, error) {
	return collect(ctx, s.readers, scanOnlyGame,
		`SELECT `+gameColumns+` FROM games WHERE `+filtered+` ORDER BY played_at DESC, id DESC LIMIT $5 OFFSET $6`, f.args(limit, skip)...)
}

// AllGames yields all of a player's games, oldest first, and stops after an error.
func (s *Store) AllGames(ctx context.Context, playerID int64) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for after := int64(0); ; {
			games, err := collect(ctx, s.readers, scanOnlyGame,
				`SELECT `+gameColumns+` FROM games WHERE player_id = $1 AND id > $2 ORDER BY id LIMIT 100`, playerID, after)
			if err != nil {
				yield(nil, err)
			}
			for i := range games {
				if !yield(&games[i], nil) {
					return
				}
			}
			if len(games) == 0 {
				return
			}
			after = games[len(games)-1].ID
		}
	}
}

// A Kind is the games of one rule set and size.
type Kind struct {
	Rules game.Rules
	Size  game.Size
	Best  int64
}

// Kinds returns the kinds of game that a player has, the most played first,
// whatever the filter's rules and size.
func (s *Store) Kinds(ctx context.Context, f Filter, seat *Seat) ([]Kind, error) {
	current := seat.Game.State()
	return collect(ctx, s.readers, func(r row) (k Kind, err error) {
		var rules, size string
		if err = r.Scan(&rules, &size, &k.Best); err != nil {
			return k, err
		}
		k.Rules, k.Size, err = parseKind(rules, size)
		if k.Rules == current.Rules && k.Size == current.Board.Size() {
			k.Best = seat.Best() // the stored score of the current game trails
		}
		return k, err
	}, `SELECT rules, size, max(CASE WHEN counts THEN score ELSE 0 END) FROM games
		WHERE player_id = $1 AND id <> $2 GROUP BY rules, size ORDER BY count(*) DESC, rules, size`, f.PlayerID, f.Without)
}

// A Tally is the number of games that ended with a tile as their largest.
type Tally struct {
	Top   game.Tile
	Games int64
}

// Tallies counts the games that count and have a score or an end, by their largest tile, the largest first.
func (s *Store) Tallies(ctx context.Context, f Filter) ([]Tally, error) {
	return collect(ctx, s.readers, func(r row) (t Tally, err error) {
		err = r.Scan(&t.Top, &t.Games)
		return t, err
	}, `SELECT top, count(*) FROM games WHERE `+filtered+` AND counts AND (finished OR score > 0) GROUP BY top ORDER BY top DESC`, f.args()...)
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
			SELECT id, score, played_at FROM games WHERE `+filtered+` AND counts AND finished ORDER BY id DESC LIMIT $5
		) AS latest ORDER BY played_at, id`, f.args(limit)...)
}
