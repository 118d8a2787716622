package store

import (
	"context"
	"errors"

	"live2048/game/record"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/track"
)

var (
	errLegMissing = errors.New("a leg is missing")
	errUnreadable = errors.New("its row cannot be read")
)

// LegWith returns the leg of g in which the given move was made, or the first leg for 0.
func (s *Store) LegWith(ctx context.Context, g *play.Game, move int) (track.Leg, error) {
	first := max(move-1, 0) / track.LegMoves * track.LegMoves
	if first >= g.Leg.First() {
		return g.Leg, nil
	}
	leg, err := db.One(s.db.Read(ctx, "load a leg"), legScanner(g), `SELECT leg FROM legs WHERE game_id = $1 AND first_move = $2`, g.ID, first)
	if errors.Is(err, ErrNotFound) {
		err = s.whyLegMissing(ctx, g)
	}
	return leg, err
}

// LegUntil returns the leg of g that ends with the given move.
func (s *Store) LegUntil(ctx context.Context, g *play.Game, move int) (track.Leg, error) {
	leg, err := s.LegWith(ctx, g, move)
	if err != nil {
		return track.Leg{}, err
	}
	return leg.Until(move)
}

// Breakthroughs returns, in order, legs of g among which is every one where a
// larger tile than any before was made.
func (s *Store) Breakthroughs(ctx context.Context, g *play.Game) ([]track.Leg, error) {
	legs, err := db.All(s.db.Read(ctx, "find a game's big tiles"), legScanner(g), `
		SELECT leg FROM legs WHERE game_id = $1 AND first_move IN (
			SELECT min(first_move) FROM legs WHERE game_id = $1 AND first_move < $2 GROUP BY top)
		ORDER BY first_move`, g.ID, g.Leg.First())
	return append(legs, g.Leg), err
}

// Record returns all of g.
func (s *Store) Record(ctx context.Context, g *play.Game) (record.Record, error) {
	if g.Damaged {
		return record.Record{}, damaged(g, errUnreadable)
	}
	full, err := db.All(s.db.Read(ctx, "load a record"), db.Value[[]byte],
		`SELECT leg FROM legs WHERE game_id = $1 AND first_move < $2 ORDER BY first_move`, g.ID, g.Leg.First())
	if err == nil && len(full)*track.LegMoves != g.Leg.First() {
		err = s.whyLegMissing(ctx, g)
	}
	if err != nil {
		return record.Record{}, err
	}
	whole, err := track.Join(append(full, g.Leg.Bytes()))
	if err != nil {
		return record.Record{}, damaged(g, err)
	}
	return whole, nil
}

// whyLegMissing tells a game that was deleted or undone since it was read from a damaged one.
func (s *Store) whyLegMissing(ctx context.Context, g *play.Game) error {
	switch stored, err := s.GameByID(ctx, g.ID); {
	case err != nil:
		return err
	case stored.Version != g.Version:
		return ErrStale
	default:
		return damaged(g, errLegMissing)
	}
}

func legScanner(g *play.Game) func(db.Row) (track.Leg, error) {
	return func(r db.Row) (track.Leg, error) {
		data, err := db.Value[[]byte](r)
		if err != nil {
			return track.Leg{}, err
		}
		leg, err := track.Decode(data)
		if err != nil {
			return track.Leg{}, damaged(g, err)
		}
		return leg, nil
	}
}
