package store

import (
	"context"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// A Report is what visitors have asked the operator to look at: a player's name, or one of their games.
type Report struct {
	PlayerID      int64
	GameKey, Name string // the key is empty for the name
	Times         int64
	LastAt        play.Time
}

// AddReport counts one more.
func (s *Store) AddReport(ctx context.Context, p *Player, gameKey string) error {
	if err := limit.Spend(ctx, limit.Report); err != nil {
		return err
	}
	return s.writeMore(ctx, "report a player", func(t *db.Tx) error {
		if err := lockPlayer(t, p.ID); err != nil {
			return err
		}
		return t.Exec(`INSERT INTO reports VALUES ($1, $2, $3, 1, $4)
			ON CONFLICT (player_id, game_key) DO UPDATE SET name = excluded.name, times = reports.times + 1, last_at = excluded.last_at`,
			p.ID, gameKey, p.Name, s.now())
	})
}

// Reports returns the latest ones.
func (s *Store) Reports(ctx context.Context, limit int) ([]Report, error) {
	return db.All(s.db.Read(ctx, "list reports"), func(row db.Row) (r Report, err error) {
		err = row.Scan(&r.PlayerID, &r.GameKey, &r.Name, &r.Times, &r.LastAt)
		return r, err
	}, `SELECT player_id, game_key, reports.name, times, last_at FROM reports JOIN players ON players.id = player_id
		WHERE `+active+` AND (game_key = '' OR EXISTS (SELECT 1 FROM games WHERE key = game_key)) ORDER BY last_at DESC LIMIT $1`, limit)
}

// DeleteReport deletes a report, unless it has been made again since it was read.
func (s *Store) DeleteReport(ctx context.Context, r Report) error {
	return s.db.Write(ctx, "delete a report", func(t *db.Tx) error {
		return t.Exec(`DELETE FROM reports WHERE player_id = $1 AND game_key = $2 AND times = $3`, r.PlayerID, r.GameKey, r.Times)
	})
}
