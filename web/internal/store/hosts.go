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
	// raceCodeLife is how long after its start a round can be found by its code.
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
		SELECT key FROM contests WHERE code = $1 AND code <> '' AND (starts_at = 0 OR starts_at > $2) ORDER BY created_at DESC, round DESC LIMIT 1`,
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

// RemoveEntrant takes an entrant out of a race, if the player is its host, and keeps them out of its series.
// In an event, that also holds for a later round that is open already.
func (s *Store) RemoveEntrant(ctx context.Context, key string, playerID, ticket int64) error {
	return s.db.Write(ctx, "remove an entrant", func(t *db.Tx) error {
		var member int
		var from *contest.Race
		err := s.changeRace(t, key, func(race *contest.Race, now play.Time) (err error) {
			from = race
			member, err = race.Remove(playerID, ticket, now)
			return err
		})
		if err != nil || member == 0 || from.Rematch == "" {
			return err
		}
		return s.changeSeries(t, from.Series, func(race *contest.Race, now play.Time) error { return race.RemoveMember(playerID, member, now) })
	})
}
