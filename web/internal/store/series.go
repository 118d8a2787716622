package store

import (
	"cmp"
	"context"
	"errors"

	"live2048/game"
	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// roundsOf finds the keys of the races in the series $1.
const roundsOf = `SELECT key FROM contests WHERE key = $1 UNION ALL SELECT key FROM contests WHERE series = $1 AND series <> ''`

// Rematch enters a player in the one race that follows a race, making it if need be, and returns
// its key. If that has no room for them, they stay out, as does the host of an event who only watched.
func (s *Store) Rematch(ctx context.Context, last *contest.Race, playerID int64, name string) (nextKey string, err error) {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return "", err
	}
	next, err := last.NextRace(newKey(), game.NewSeed())
	var ghost *contest.Ghost
	if err == nil && last.RematchNeedsGhost() {
		ghost, err = next.CoachGhost(last.Ghost().Ghost.Level)
	}
	if err != nil {
		return "", err
	}
	watches := last.EventHost == playerID && last.Lane(playerID) < 0
	err = s.db.Write(ctx, "ask for a rematch", func(t *db.Tx) (err error) {
		if nextKey, err = s.followWith(t, last.Key, &next); err == nil && !watches {
			err = s.join(t, nextKey, playerID, name, (*contest.Race).JoinRematch)
		}
		if nextKey != next.Key && hasNoRoom(err) {
			return nil
		} else if nextKey != next.Key || err != nil {
			return err
		}
		return s.invite(t, nextKey, cmp.Or(next.EventHost, playerID), ghost)
	})
	return nextKey, err
}

func hasNoRoom(err error) bool {
	_, full := errors.AsType[contest.FullError](err)
	return full || errors.Is(err, contest.ErrStarted) || errors.Is(err, contest.ErrDoorClosed)
}

// followWith stores next as a race's rematch unless it has one, and returns the key of the one that it has then.
func (s *Store) followWith(t *db.Tx, key string, next *contest.Race) (nextKey string, err error) {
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
		var ghost string
		err = r.Scan(&f.Round, &f.ID, &ghost, &f.Name, &f.Place, &f.Left)
		f.Level = levelOf(ghost)
		return f, err
	}, `SELECT round, racer_id, ghost, racer_name, final_place, quit FROM contests JOIN entries ON entries.contest = contests.key
		WHERE key IN (`+roundsOf+`) AND round <= $2 AND ending <> '' ORDER BY round, final_place, place`, race.Series, race.Round)
	return contest.Totals(finishes), err
}
