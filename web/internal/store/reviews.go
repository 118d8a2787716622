package store

import (
	"context"

	"live2048/web/internal/learning"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// Review returns what SaveReview has kept for g as it now stands.
func (s *Store) Review(ctx context.Context, g *play.Game) ([]byte, error) {
	return db.One(s.db.Read(ctx, "load a review"), db.Value[[]byte],
		`SELECT report FROM reviews WHERE game_id = $1 AND played_at = $2`, g.ID, g.PlayedAt)
}

// SaveReview keeps the review of g, and adds some of its mistakes to its player's repeats, unless g has been deleted or played on.
func (s *Store) SaveReview(ctx context.Context, g *play.Game, report []byte, mistakes ...learning.Repeat) error {
	if err := limit.MayStore(ctx, limit.CanBeRemade); err != nil {
		return err
	}
	return s.writeMore(ctx, "save a review", func(t *db.Tx) error {
		playerID, err := db.One(t, db.Value[int64], `SELECT player_id FROM games WHERE id = $1 AND played_at = $2`, g.ID, g.PlayedAt)
		if err == nil && len(mistakes) > 0 {
			playerID, err = lockSuccessor(t, playerID)
		}
		if err == nil {
			err = t.ExecOr(ErrNotFound, `
				INSERT INTO reviews (game_id, played_at, report) SELECT id, played_at, $3 FROM games WHERE id = $1 AND played_at = $2
				ON CONFLICT (game_id) DO UPDATE SET played_at = excluded.played_at, report = excluded.report`,
				g.ID, g.PlayedAt, report)
		}
		if err != nil || len(mistakes) == 0 {
			return unlessMissing(err)
		}
		return s.addRepeats(t, playerID, g.ID, mistakes...)
	})
}
