package store

import (
	"context"
	"errors"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// latestRound finds the key of the latest round of the series $1.
const latestRound = `SELECT key FROM contests WHERE series = $1 AND series <> '' ORDER BY round DESC LIMIT 1`

// LatestRound returns the key of the latest round of a series.
func (s *Store) LatestRound(ctx context.Context, series string) (string, error) {
	return db.One(s.db.Read(ctx, "find the latest round"), db.Value[string], latestRound, series)
}

// ChangeSeries applies a rule to the latest round of a series, in a write of its own.
func (s *Store) ChangeSeries(ctx context.Context, series string, rule RaceRule) error {
	return s.db.Write(ctx, "change a series", func(t *db.Tx) error { return s.changeSeries(t, series, rule) })
}

func (s *Store) changeSeries(t *db.Tx, series string, rule RaceRule) error {
	for locked := ""; ; { // whoever held the lock may have opened another round
		key, err := db.One(t, db.Value[string], t.Locking(latestRound), series)
		if err != nil {
			return err
		} else if key == locked {
			return s.changeRace(t, key, rule)
		}
		locked = key
	}
}

// Sit gives a player a place in the latest round of an event, or else in the next. It returns the key of the latest.
func (s *Store) Sit(ctx context.Context, series string, n contest.Newcomer) (key string, err error) {
	err = s.writeMore(ctx, "take a place in an event", func(t *db.Tx) error {
		if err := lockPlayer(t, n.PlayerID); err != nil {
			return err
		}
		return s.changeSeries(t, series, func(race *contest.Race, now play.Time) error {
			key = race.Key
			return race.Sit(n, now)
		})
	})
	return key, err
}

// Rematch returns the key of the round that follows last. If there is none yet, it is made with the terms and the draw.
// An event's new round has all who are seated. In any other series the player is entered, unless they are too late.
func (s *Store) Rematch(ctx context.Context, last *contest.Race, terms contest.Terms, draw contest.Draw, n contest.Newcomer) (nextKey string, err error) {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return "", err
	}
	newKey := newKey()
	err = s.writeMore(ctx, "ask for a rematch", func(t *db.Tx) (err error) {
		nextKey, err = s.ensureRematch(t, last.Key, func(race *contest.Race) (contest.Race, error) {
			return race.NextRace(n.PlayerID, newKey, draw.Seed, terms)
		})
		isNew := nextKey == newKey
		switch {
		case err != nil:
		case !last.IsEvent():
			err = s.join(t, nextKey, n, (*contest.Race).JoinRematch)
		case isNew:
			err = s.changeRace(t, nextKey, func(race *contest.Race, now play.Time) error {
				race.EnterSeated(now)
				return nil
			})
		}
		switch {
		case !isNew && contest.IsTooLate(err):
			return nil
		case !isNew || err != nil:
			return err
		}
		return s.invite(t, nextKey, n.PlayerID, draw.Ghost)
	})
	return nextKey, err
}

// ensureRematch stores a race's rematch unless it has one, and returns the key of the one that it has then.
func (s *Store) ensureRematch(t *db.Tx, key string, plan func(last *contest.Race) (contest.Race, error)) (nextKey string, err error) {
	err = s.changeRace(t, key, func(race *contest.Race, _ play.Time) error {
		nextKey = race.Rematch
		if _, err := db.One(t, scanContest, contestQuery, nextKey); !errors.Is(err, ErrNotFound) { // one that never starts is cleared away
			return err
		}
		next, err := plan(race)
		if err == nil && next.Code == "" { // the last round waited for nobody, but this one does
			next.Code, err = s.freeCode(t)
		}
		if err != nil {
			return err
		}
		race.Rematch, nextKey = next.Key, next.Key
		return s.insertContest(t, &next)
	})
	return nextKey, err
}
