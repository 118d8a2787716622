package store

import (
	"context"
	"database/sql"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// A Rank is a player's row on a leaderboard.
type Rank struct {
	Number   int64 // from 1; equal values have the same
	PlayerID int64
	Name     string
	Value    int64 // as in a ranking.Entry
	GameKey  string
	Top      game.Tile // the game's largest tile
}

// validTop is a game's largest tile, or 0 if the stored value is damaged.
const validTop = `CASE WHEN top BETWEEN 1 AND 62 THEN top ELSE 0 END`

// Leaders returns the top of a leaderboard.
func (s *Store) Leaders(ctx context.Context, on ranking.Leaderboard, limit int) ([]Rank, error) {
	leaders, err := db.All(s.db.Read(ctx, "list a leaderboard"), func(r db.Row) (rank Rank, err error) {
		err = r.Scan(&rank.PlayerID, &rank.Name, &rank.Value, &rank.GameKey, &rank.Top)
		return rank, err
	}, `SELECT best.player_id, name, value, key, `+validTop+`
		FROM (SELECT player_id, value, made_at, game_id FROM leaderboard_entries WHERE leaderboard = $1 ORDER BY value DESC, made_at LIMIT $2) AS best
		JOIN players ON players.id = best.player_id JOIN games ON games.id = best.game_id
		ORDER BY value DESC, made_at`, on, limit)
	for i := range leaders {
		leaders[i].Number = int64(i + 1)
		if i > 0 && leaders[i].Value == leaders[i-1].Value {
			leaders[i].Number = leaders[i-1].Number
		}
	}
	return leaders, err
}

// RankOf returns where a player stands on a leaderboard, or would if they were
// listed. It fails with ErrNotFound if they have no entry there.
func (s *Store) RankOf(ctx context.Context, on ranking.Leaderboard, p *Player) (Rank, error) {
	from := s.db.Read(ctx, "find a player's rank")
	entry, err := s.entryOf(from, on, p)
	if err != nil {
		return Rank{}, err
	}
	return db.One(from, func(r db.Row) (Rank, error) {
		rank := Rank{PlayerID: p.ID, Name: p.Name, Value: entry.Value}
		err := r.Scan(&rank.GameKey, &rank.Top, &rank.Number)
		return rank, err
	}, `SELECT key, `+validTop+`, 1 + (SELECT count(*) FROM leaderboard_entries WHERE leaderboard = $1 AND value > $2) FROM games WHERE id = $3`, on, entry.Value, entry.GameID)
}

func (s *Store) entryOf(from db.Source, on ranking.Leaderboard, p *Player) (ranking.Entry, error) {
	if p.Listed() {
		return db.One(from, func(r db.Row) (entry ranking.Entry, err error) {
			err = r.Scan(&entry.Value, &entry.GameID)
			return entry, err
		}, `SELECT value, game_id FROM leaderboard_entries WHERE leaderboard = $1 AND player_id = $2`, on, p.ID)
	}
	best, err := s.bestEntries(from, p.ID, 0)
	entry, ok := best[on]
	if err == nil && !ok {
		err = ErrNotFound
	}
	return entry, err
}

// bestEntries works a player's entries out from all their games but one. That
// is too slow for the writer: call it before the write, and have the write check the player's version.
func (s *Store) bestEntries(from db.Source, playerID, exceptGame int64) (ranking.Bests, error) {
	best, now := ranking.Bests{}, s.now()
	_, err := db.All(from, func(r db.Row) (none struct{}, err error) {
		var g ranking.Summary
		err = r.Scan(&g.GameID, &g.Origin, &g.Assisted, &g.Program, &g.Rules, &g.Size, &g.Contest,
			&g.OutOfMoves, &g.Score, &g.PlayedAt, &g.Win.After, &g.Win.At)
		best.Add(g, now)
		return none, err
	}, `SELECT id, origin, assisted, program, rules, size, contest, finished, score, played_at, won_after, won_at FROM games
		WHERE player_id = $1 AND id <> $2 AND (finished OR won_at > 0 OR contest <> '')`, playerID, exceptGame)
	return best, err
}

// runnersUp returns the entries that the player's other games would have in place of g's.
func (s *Store) runnersUp(ctx context.Context, g *play.Game) (entries []ranking.Entry, err error) {
	from := s.db.Read(ctx, "find a player's next best")
	held, err := db.All(from, db.Value[ranking.Leaderboard], `SELECT leaderboard FROM leaderboard_entries WHERE game_id = $1`, g.ID)
	if len(held) == 0 {
		return nil, err
	}
	best, err := s.bestEntries(from, g.PlayerID, g.ID)
	for _, leaderboard := range held {
		if entry, ok := best[leaderboard]; ok {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

// replaceEntries takes a game off the leaderboards.
func replaceEntries(t *db.Tx, g *play.Game, runnersUp []ranking.Entry) error {
	if err := t.Exec(`DELETE FROM leaderboard_entries WHERE game_id = $1`, g.ID); err != nil {
		return err
	}
	return addEntries(t, g.PlayerID, runnersUp)
}

// addEntries stores a listed player's entries, where they beat that player's earlier ones.
func addEntries(t *db.Tx, playerID int64, entries []ranking.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	if listed, err := isListed(t, playerID); !listed {
		return err
	}
	return db.InsertAll(t, `leaderboard_entries (leaderboard, player_id, value, made_at, game_id, expires_at)`, entries, func(e *ranking.Entry) []any {
		return []any{e.Leaderboard, playerID, e.Value, e.MadeAt, e.GameID, sql.NullInt64{Int64: int64(e.ExpiresAt), Valid: e.ExpiresAt != 0}}
	}, `ON CONFLICT (leaderboard, player_id) DO UPDATE
		SET value = excluded.value, made_at = excluded.made_at, game_id = excluded.game_id, expires_at = excluded.expires_at
		WHERE excluded.value > leaderboard_entries.value`)
}
