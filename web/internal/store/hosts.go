package store

import (
	"context"
	"errors"
	"time"

	"live2048/web/internal/code"
	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// These are the queries for who gets into a race.

const (
	// RaceCodeLength gives a code 30 bits, which is enough only because guesses are limited.
	RaceCodeLength = 6
	// raceCodeLife is how long a round can be found by its code.
	raceCodeLife = 24 * time.Hour
)

// RaceByCode returns the key of the latest round that has a code.
func (s *Store) RaceByCode(ctx context.Context, raceCode string) (string, error) {
	return lookUpCode(ctx, limit.WrongRaceCode, func() (string, error) {
		return s.raceByCode(s.db.Read(ctx, "find a race by its code"), raceCode)
	})
}

func (s *Store) raceByCode(from db.Source, raceCode string) (string, error) {
	return db.One(from, db.Value[string], `
		SELECT key FROM contests WHERE code = $1 AND code <> '' AND created_at > $2 ORDER BY created_at DESC, round DESC LIMIT 1`,
		raceCode, s.now().Add(-raceCodeLife))
}

func (s *Store) freeCode(t *db.Tx) (string, error) {
	for {
		free := code.New(RaceCodeLength)
		if _, err := s.raceByCode(t, free); errors.Is(err, ErrNotFound) {
			return free, nil
		} else if err != nil {
			return "", err
		}
	}
}

// Newcomer returns a player's past in a race's series.
func (s *Store) Newcomer(ctx context.Context, race *contest.Race, playerID int64) (contest.Newcomer, error) {
	return loadNewcomer(s.db.Read(ctx, "look up a newcomer"), race, playerID)
}

func loadNewcomer(from db.Source, race *contest.Race, playerID int64) (contest.Newcomer, error) {
	return db.One(from, func(r db.Row) (contest.Newcomer, error) {
		n := contest.Newcomer{PlayerID: playerID}
		err := r.Scan(&n.Removed, &n.Known, &n.RacerID)
		return n, err
	}, `SELECT EXISTS (SELECT 1 FROM removals WHERE series = $1 AND player_id = $2),
			EXISTS (SELECT 1 FROM entrants WHERE player_id = $2 AND contest IN (`+roundsOf+`)),
			coalesce((SELECT racer_id FROM contests JOIN entrants ON entrants.contest = contests.key
				WHERE key IN (`+roundsOf+`) AND ending <> '' AND player_id = $2 AND NOT duplicate ORDER BY round DESC LIMIT 1), 0)`,
		race.Series, playerID)
}

// SetDoor closes a race to new players or opens it, if the player is its host.
func (s *Store) SetDoor(ctx context.Context, key string, playerID int64, closed bool) error {
	return s.db.Write(ctx, "open or close a race's door", func(t *db.Tx) error {
		return s.changeRace(t, key, func(race *contest.Race, _ play.Time) error { return race.SetDoor(playerID, closed) })
	})
}

const addRemoval = `INSERT INTO removals (series, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`

// RemoveEntrant takes an entrant out of a race, if the player is its host, and keeps them out of its series.
// In an event they also forfeit the other undecided rounds, and their name is erased from every round.
func (s *Store) RemoveEntrant(ctx context.Context, key string, playerID, ticket int64) error {
	return s.db.Write(ctx, "remove an entrant", func(t *db.Tx) error {
		var removed int64
		var from *contest.Race
		err := s.changeRace(t, key, func(race *contest.Race, now play.Time) (err error) {
			from = race
			removed, err = race.Remove(playerID, ticket, now)
			return err
		})
		if err == nil && removed != 0 {
			err = t.Exec(addRemoval, from.Series, removed)
		}
		if err != nil || removed == 0 || from.EventHost == 0 {
			return err
		}
		open, err := db.All(t, db.Value[string], `SELECT key FROM contests WHERE series = $1 AND ending = '' AND key <> $2`, from.Series, key)
		for i := 0; i < len(open) && err == nil; i++ {
			err = s.forfeit(t, open[i], removed)
		}
		if err != nil {
			return err
		}
		return t.Exec(`UPDATE entrants SET racer_name = '' WHERE player_id = $2 AND contest IN (`+roundsOf+`)`, from.Series, removed)
	})
}
