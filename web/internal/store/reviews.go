package store

import "context"

// Review returns what SaveReview has kept for g as it now stands.
func (s *Store) Review(ctx context.Context, g *Game) ([]byte, error) {
	report, err := scanOne[[]byte](s.readers.row(ctx,
		`SELECT report FROM reviews WHERE game_id = $1 AND played_at = $2`, g.ID, g.PlayedAt))
	return report, notFound(err)
}

// SaveReview keeps the review of g, unless g has been deleted.
func (s *Store) SaveReview(g *Game, report []byte) error {
	return s.writer.do(func(t *tx) error {
		return t.exec(`
			INSERT INTO reviews (game_id, played_at, report) SELECT id, $2, $3 FROM games WHERE id = $1
			ON CONFLICT (game_id) DO UPDATE SET played_at = excluded.played_at, report = excluded.report`,
			g.ID, g.PlayedAt, report)
	})
}
