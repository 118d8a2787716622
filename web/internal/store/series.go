package store

import (
	"cmp"
	"context"
	"errors"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// roundsOf finds the keys of the races in the series $1.
const roundsOf = `SELECT key FROM contests WHERE series = $1`

// Rematch enters a player in the race that follows last, and returns its key. If there is none yet, it
// is made with the draw. A player who is too late for it, or who hosts the event without playing, is not entered.
func (s *Store) Rematch(ctx context.Context, last *contest.Race, draw contest.Draw, playerID int64, name string) (nextKey string, err error) {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return "", err
	}
	next, err := last.NextRace(newKey(), draw.Seed)
	if err != nil {
		return "", err
	}
	err = s.db.Write(ctx, "ask for a rematch", func(t *db.Tx) (err error) {
		if nextKey, err = s.ensureRematch(t, last.Key, &next); err == nil && !last.HostsWithoutPlaying(playerID) {
			err = s.join(t, nextKey, playerID, name, (*contest.Race).JoinRematch)
		}
		switch isNew := nextKey == next.Key; {
		case !isNew && contest.IsTooLate(err):
			return nil
		case !isNew || err != nil:
			return err
		}
		return s.invite(t, nextKey, cmp.Or(next.EventHost, playerID), draw.Ghost)
	})
	return nextKey, err
}

// ensureRematch stores next as a race's rematch unless it has one, and returns the key of the one that it has then.
func (s *Store) ensureRematch(t *db.Tx, key string, next *contest.Race) (nextKey string, err error) {
	err = s.changeRace(t, key, func(race *contest.Race, _ play.Time) (err error) {
		nextKey = race.Rematch
		if _, err := db.One(t, scanContest, contestQuery, nextKey); !errors.Is(err, ErrNotFound) { // one that never starts is cleared away
			return err
		}
		race.Rematch, nextKey = next.Key, next.Key
		if next.Code == "" { // the last round waited for nobody, but this one does
			if next.Code, err = s.freeCode(t); err != nil {
				return err
			}
		}
		return s.insertContest(t, next)
	})
	return nextKey, err
}

// Totals returns the standings of a race's series, after that round or, while it is undecided, before it.
func (s *Store) Totals(ctx context.Context, race *contest.Race) ([]contest.Total, error) {
	finishes, err := db.All(s.db.Read(ctx, "add up a series"), func(r db.Row) (f contest.Finish, err error) {
		err = r.Scan(&f.Round, &f.ID, &f.Level, &f.Name, &f.Place, &f.Left)
		return f, err
	}, `SELECT round, racer_id, coach_level, racer_name, final_place, quit FROM contests JOIN entrants ON entrants.contest = contests.key
		WHERE series = $1 AND round <= $2 AND ending <> '' ORDER BY round, final_place, ticket`, race.Series, race.Round)
	return contest.Totals(finishes), err
}
