package store

import (
	"context"
	"fmt"

	"live2048/game/record"
	"live2048/web/internal/track"
)

// GameByKey loads any player's game.
func (s *Store) GameByKey(ctx context.Context, key string) (Game, error) {
	return scanGame(s.readers.row(ctx, `SELECT `+gameColumns+` FROM games WHERE key = $1`, key))
}

// GameByID loads any player's game.
func (s *Store) GameByID(ctx context.Context, id int64) (Game, error) {
	return scanGame(s.readers.row(ctx, `SELECT `+gameColumns+` FROM games WHERE id = $1`, id))
}

// LegWith returns the leg of g in which the given move was made, or the first leg for 0.
func (s *Store) LegWith(ctx context.Context, g *Game, move int) (track.Leg, error) {
	first := max(move-1, 0) / track.LegMoves * track.LegMoves
	if first >= g.Leg.First() {
		return g.Leg, nil
	}
	leg, err := scanLeg(s.readers.row(ctx, `SELECT leg FROM legs WHERE game_id = $1 AND first_move = $2`, g.ID, first))
	return leg, notFound(err)
}

// Breakthroughs returns, in order, legs of g among which is every one where a
// larger tile than any before was made.
func (s *Store) Breakthroughs(ctx context.Context, g *Game) ([]track.Leg, error) {
	legs, err := collect(ctx, s.readers, scanLeg, `
		SELECT leg FROM legs WHERE game_id = $1 AND first_move IN (
			SELECT min(first_move) FROM legs WHERE game_id = $1 AND first_move < $2 GROUP BY top)
		ORDER BY first_move`, g.ID, g.Leg.First())
	return append(legs, g.Leg), err
}

// Record returns all of g.
func (s *Store) Record(ctx context.Context, g *Game) (record.Record, error) {
	full, err := collect(ctx, s.readers, scanOne[[]byte],
		`SELECT leg FROM legs WHERE game_id = $1 AND first_move < $2 ORDER BY first_move`, g.ID, g.Leg.First())
	if err != nil {
		return record.Record{}, err
	}
	if len(full)*track.LegMoves != g.Leg.First() {
		return record.Record{}, fmt.Errorf("game %d: %w", g.ID, ErrStale) // undone or deleted since g was read
	}
	return track.Join(append(full, g.Leg.Bytes()))
}

// Import stores a game of a player's without making it their current one.
func (s *Store) Import(playerID int64, g *Game, full []track.Leg) error {
	return s.writer.do(func(t *tx) error {
		if err := t.execOr(ErrNotFound, `UPDATE players SET idle_since = NULL WHERE id = $1`, playerID); err != nil {
			return err
		}
		id, err := t.insertGame(playerID, g)
		if err != nil {
			return err
		}
		return t.insertLegs(id, full...)
	})
}

func scanLeg(r row) (track.Leg, error) {
	data, err := scanOne[[]byte](r)
	if err != nil {
		return track.Leg{}, err
	}
	return track.Decode(data)
}
