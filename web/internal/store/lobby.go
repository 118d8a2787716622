package store

import (
	"context"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// A Candidate is a listed player whom a server has proposed for the lobby, with their current game.
type Candidate struct {
	Profile
	Game play.Game
}

// SetCandidates makes players candidates until a time, and withdraws others.
func (s *Store) SetCandidates(ctx context.Context, players, withdrawn []int64, until play.Time) error {
	return s.db.Write(ctx, "update the lobby's candidates", func(t *db.Tx) error {
		for _, id := range withdrawn {
			if err := t.Exec(`DELETE FROM lobby_candidates WHERE player_id = $1`, id); err != nil {
				return err
			}
		}
		for _, id := range players {
			err := t.Exec(`
				INSERT INTO lobby_candidates (player_id, expires_at) SELECT id, CAST($2 AS BIGINT) FROM players WHERE id = $1
				ON CONFLICT (player_id) DO UPDATE SET expires_at = excluded.expires_at`, id, until)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Candidates returns every server's candidates.
func (s *Store) Candidates(ctx context.Context) ([]Candidate, error) {
	return db.All(s.db.Read(ctx, "list the lobby"), func(r db.Row) (c Candidate, err error) {
		c.Game, err = s.scanGameAnd(r, &c.Name, &c.PublicLink, &c.Namesake)
		return c, err
	}, `SELECT `+gameColumns+`, `+profileColumns+` FROM players JOIN games ON games.id = players.game_id
		WHERE players.id IN (SELECT player_id FROM lobby_candidates WHERE expires_at > $1) AND public_link IS NOT NULL`, s.now())
}
