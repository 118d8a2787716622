package store

import (
	"context"
)

// A Showing is a listed player's current game.
type Showing struct {
	Profile
	Game Game
}

// Shortlist puts players forward for the lobby until a time, and withdraws others.
func (s *Store) Shortlist(players, withdrawn []int64, until Time) error {
	return s.writer.do(func(t *tx) error {
		for _, id := range withdrawn {
			if err := t.exec(`DELETE FROM shortlist WHERE player_id = $1`, id); err != nil {
				return err
			}
		}
		for _, id := range players {
			err := t.exec(`
				INSERT INTO shortlist (player_id, expires_at) SELECT id, CAST($2 AS BIGINT) FROM players WHERE id = $1
				ON CONFLICT (player_id) DO UPDATE SET expires_at = excluded.expires_at`, id, until)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Shortlisted returns the games of the listed players whom any server has put forward.
func (s *Store) Shortlisted(ctx context.Context) ([]Showing, error) {
	return collect(ctx, s.readers, func(r row) (sh Showing, err error) {
		sh.Game, err = scanGame(r, &sh.Name, &sh.Handle)
		return sh, err
	}, `SELECT `+gameColumns+`, `+profileColumns+` FROM players JOIN games ON games.id = players.game_id
		WHERE players.id IN (SELECT player_id FROM shortlist WHERE expires_at > $1) AND handle IS NOT NULL`, Now())
}

// DeleteExpired deletes what is of no more use: the marks of past days and
// weeks, lapsed places on the shortlist, and races made before a time that never started.
func (s *Store) DeleteExpired(racesBefore Time) error {
	return s.writer.do(func(t *tx) error {
		err := t.execAll(Now(), `DELETE FROM marks WHERE expires_at < $1`, `DELETE FROM shortlist WHERE expires_at < $1`)
		if err != nil {
			return err
		}
		return t.exec(`DELETE FROM contests WHERE starts_at = 0 AND created_at < $1`, racesBefore)
	})
}
