package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"iter"
	"slices"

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
	leg, err := loadLeg(s.db.Read(ctx, "load a leg"), g, move)
	if errors.Is(err, ErrNotFound) {
		err = s.whyLegMissing(ctx, g)
	}
	return leg, err
}

func loadLeg(from db.Source, g *play.Game, move int) (track.Leg, error) {
	first := max(move-1, 0) / track.LegMoves * track.LegMoves
	if first >= g.Leg.First() {
		return g.Leg, nil
	}
	return db.One(from, legScanner(g), `SELECT leg FROM legs WHERE game_id = $1 AND first_move = $2`, g.ID, first)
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

// Breaks returns the breaks in g, at least up to a move.
func (s *Store) Breaks(ctx context.Context, g *play.Game, until int) (track.Breaks, error) {
	scan := func(r db.Row) (track.Breaks, error) {
		var leg sql.RawBytes
		if err := r.Scan(&leg); err != nil {
			return nil, err
		}
		breaks, err := track.BreaksIn(leg)
		if err != nil {
			return nil, damaged(g, err)
		}
		return breaks, nil
	}
	byLeg, err := db.All(s.db.Read(ctx, "find a game's breaks"), scan,
		`SELECT leg FROM legs WHERE game_id = $1 AND first_move < $2 ORDER BY first_move`, g.ID, min(until, g.Leg.First()))
	last, _ := track.BreaksIn(g.Leg.Bytes()) // it has been decoded
	return slices.Concat(append(byLeg, last)...), err
}

// FullLegs yields those of g from a move on, reading a few thousand moves at a time. It ends after an error.
func (s *Store) FullLegs(ctx context.Context, g *play.Game, from int) iter.Seq2[*track.Leg, error] {
	const movesAtOnce = 64 * track.LegMoves
	return func(yield func(*track.Leg, error) bool) {
		for ; from < g.Leg.First(); from += movesAtOnce {
			legs, err := db.All(s.db.Read(ctx, "load a record"), legScanner(g),
				`SELECT leg FROM legs WHERE game_id = $1 AND first_move >= $2 AND first_move < $3 ORDER BY first_move`,
				g.ID, from, min(from+movesAtOnce, g.Leg.First()))
			if err = cmp.Or(context.Cause(ctx), err); err != nil {
				yield(nil, err)
				return
			}
			for i := range legs {
				if !yield(&legs[i], nil) {
					return
				}
			}
		}
	}
}

// Tell hands all of g to a receiver.
func (s *Store) Tell(ctx context.Context, g *play.Game, to record.Receiver) error {
	if g.Damaged {
		return damaged(g, errUnreadable)
	}
	replayer := track.Replayer{To: to}
	for leg, err := range s.FullLegs(ctx, g, 0) {
		if err != nil {
			return err
		} else if replayer.Add(leg) != nil {
			return s.whyLegMissing(ctx, g)
		}
	}
	if replayer.Add(&g.Leg) != nil {
		return s.whyLegMissing(ctx, g)
	}
	return nil
}

// Record returns all of g.
func (s *Store) Record(ctx context.Context, g *play.Game) (whole record.Record, err error) {
	err = s.Tell(ctx, g, &whole)
	return whole, err
}

// whyLegMissing returns the error for a missing leg: since it was read, the game was deleted or undone, or else it is damaged.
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
