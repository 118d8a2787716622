package store

import (
	"context"
	"errors"

	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/track"
)

// dropCopies is called before another player's game is given to playerID, whose row must be locked.
// It discards their imported copies of that game. It reports false if the game is itself an
// imported copy of one of theirs, and the caller should then discard it.
func (s *Store) dropCopies(t *db.Tx, playerID int64, arriving *play.Game) (keep bool, err error) {
	firstKey, err := loadFirstKey(t, arriving)
	if err != nil {
		return false, err
	}
	arrival, err := s.planArrival(t, playerID, *storedCopy(t, arriving, firstKey))
	switch {
	case err != nil:
		return false, err
	case arrival.Known != nil:
		return false, setFirstKey(t, arrival.Known.Game, arrival.FirstKey)
	}
	for _, replaced := range arrival.Replaces {
		if err := s.discardGame(t, replaced.Game); err != nil {
			return false, err
		}
	}
	if arriving.Origin != play.Imported {
		return true, indexGame(t, arriving.ID) // it may be the other player's current game
	}
	return true, setFirstKey(t, arriving, arrival.FirstKey)
}

// indexGame fills in the columns that likelyCopies searches. That is done
// when a game stops being the current one, so that no move has an index to write.
func indexGame(t *db.Tx, gameID int64) error {
	return t.Exec(`UPDATE games SET first_key = key, opening = coalesce((SELECT leg FROM legs WHERE game_id = games.id AND first_move = 0), leg)
		WHERE id = $1 AND NOT untouched`, gameID)
}

// FirstKey returns the key under which a game was played, or "" for an import that came without.
func (s *Store) FirstKey(ctx context.Context, g *play.Game) (string, error) {
	return loadFirstKey(s.db.Read(ctx, "load a game's first key"), g)
}

func loadFirstKey(from db.Source, g *play.Game) (string, error) {
	if g.Origin != play.Imported {
		return g.Key, nil
	}
	return db.One(from, db.Value[string], `SELECT first_key FROM games WHERE id = $1`, g.ID)
}

// setFirstKey notes the first key of an import that came without one.
func setFirstKey(t *db.Tx, g *play.Game, firstKey string) error {
	if g.Origin != play.Imported || firstKey == "" {
		return nil
	}
	return t.Exec(`UPDATE games SET first_key = $1 WHERE id = $2 AND first_key = ''`, firstKey, g.ID)
}

// likelyCopies finds a few games of player $1 that may be copies of one with the opening $2 and
// the first key $3. In the order of openings, a game's longer copies follow it, and its shorter
// ones precede it. The current game is always included, as its opening is not stored yet.
const likelyCopies = `SELECT ` + gameColumns + `, first_key FROM (
	SELECT id FROM (SELECT id, opening FROM games WHERE player_id = $1 AND opening >= $2 ORDER BY opening, first_key LIMIT 8) AS later
		WHERE substr(opening, 1, length($2)) = $2
	UNION SELECT id FROM (SELECT id, opening FROM games WHERE player_id = $1 AND opening < $2 ORDER BY opening DESC LIMIT 4) AS earlier
		WHERE opening = substr($2, 1, length(opening))
	UNION SELECT id FROM (SELECT id FROM games WHERE player_id = $1 AND first_key = $3 AND first_key <> '' LIMIT 4) AS named
	UNION SELECT game_id FROM players WHERE id = $1
) AS likely CROSS JOIN games WHERE games.id = likely.id ORDER BY games.id`

// planArrival compares a new game with the player's possible copies of it. It changes nothing.
func (s *Store) planArrival(from db.Source, playerID int64, arriving play.Copy) (play.Arrival, error) {
	opening, err := arriving.LegUntil(min(arriving.Leg.End().Moves, track.LegMoves))
	if err != nil {
		return play.Arrival{}, err
	}
	held, err := db.All(from, s.copyScanner(from), likelyCopies, playerID, opening.Bytes(), arriving.FirstKey)
	if err != nil {
		return play.Arrival{}, err
	}
	return play.Arrive(arriving, held)
}

// copyScanner reads gameColumns and first_key.
func (s *Store) copyScanner(from db.Source) func(db.Row) (*play.Copy, error) {
	return func(r db.Row) (*play.Copy, error) {
		var firstKey string
		g, err := s.scanGameAnd(r, &firstKey)
		return storedCopy(from, &g, firstKey), err
	}
}

// storedCopy returns a game as a Copy that loads its earlier legs on demand. Only an import uses firstKey.
func storedCopy(from db.Source, g *play.Game, firstKey string) *play.Copy {
	if g.Origin != play.Imported {
		firstKey = g.Key
	}
	return &play.Copy{Game: g, FirstKey: firstKey, LegUntil: func(move int) (track.Leg, error) {
		leg, err := loadLeg(from, g, move)
		if err == nil {
			return leg.Until(move)
		}
		if errors.Is(err, ErrNotFound) || errors.Is(err, fault.ErrDamaged) {
			err = nil // a damaged game must not keep out an undamaged copy
		}
		return track.Leg{}, err
	}}
}
