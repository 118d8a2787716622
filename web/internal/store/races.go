package store

import (
	"context"
	"strings"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// An OpenRace is a race that is not decided, and that a player has entered and not left. It is zero if there is none.
type OpenRace struct {
	Key     string
	Started bool
}

const (
	// fromOpenRaces finds the open races of the player $1.
	fromOpenRaces = `FROM entrants JOIN contests ON contests.key = entrants.contest
		WHERE entrants.player_id = $1 AND final_place = 0 AND NOT quit AND ending = ''`
	// mostUrgent picks one that has started, and then the latest.
	mostUrgent = ` ORDER BY starts_at DESC, joined_at DESC LIMIT 1`
)

// OpenRaceOf returns a player's open race.
func (s *Store) OpenRaceOf(ctx context.Context, playerID int64) (OpenRace, error) {
	race, err := db.One(s.db.Read(ctx, "find a player's race"), func(r db.Row) (race OpenRace, err error) {
		err = r.Scan(&race.Key, &race.Started)
		return race, err
	}, `SELECT key, starts_at > 0 `+fromOpenRaces+mostUrgent, playerID)
	return race, unlessMissing(err)
}

// RacerName returns the name under which a player last entered a race, or "".
func (s *Store) RacerName(ctx context.Context, playerID int64) (string, error) {
	name, err := db.One(s.db.Read(ctx, "find a racer's name"), db.Value[string],
		`SELECT racer_name FROM entrants WHERE player_id = $1 ORDER BY joined_at DESC LIMIT 1`, playerID)
	return name, unlessMissing(err)
}

// Race loads a race.
func (s *Store) Race(ctx context.Context, key string) (contest.Race, error) {
	return s.loadRace(s.db.Read(ctx, "load a race"), key, strings.Clone)
}

// RaceWithoutEntrants loads enough of a race to tell its phase and its door.
func (s *Store) RaceWithoutEntrants(ctx context.Context, key string) (contest.Race, error) {
	return db.One(s.db.Read(ctx, "load a race without its entrants"), scanContest, contestQuery, key)
}

// CreateRace stores a planned race with its host and the draw's ghost, and returns its key.
func (s *Store) CreateRace(ctx context.Context, plan contest.Plan, draw contest.Draw, hostID int64, name string) (key string, err error) {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return "", err
	}
	race := plan.Race(newKey(), draw.Seed, hostID)
	return race.Key, s.db.Write(ctx, "make a race", func(t *db.Tx) (err error) {
		if err = lockPlayer(t, hostID); err == nil && !plan.AtOnce { // nobody could use its code, but by guessing
			race.Code, err = s.freeCode(t)
		}
		if err == nil {
			err = s.insertContest(t, &race)
		}
		if err == nil && race.EventHost != 0 {
			err = keepPlayer(t, hostID)
		}
		if err == nil && !plan.HostWatches {
			err = s.join(t, race.Key, hostID, name, (*contest.Race).Join)
		}
		if err == nil {
			err = s.invite(t, race.Key, hostID, draw.Ghost)
		}
		if err != nil || !plan.AtOnce {
			return err
		}
		return s.start(t, race.Key, hostID)
	})
}

// JoinRace enters a player in a race.
func (s *Store) JoinRace(ctx context.Context, key string, playerID int64, name string) error {
	return s.db.Write(ctx, "join a race", func(t *db.Tx) error { return s.join(t, key, playerID, name, (*contest.Race).Join) })
}

func (s *Store) join(t *db.Tx, key string, playerID int64, name string, rule func(*contest.Race, contest.Newcomer, play.Time) error) error {
	if err := lockPlayer(t, playerID); err != nil {
		return err
	}
	others, err := db.One(t, db.Value[int], `SELECT count(*) `+fromOpenRaces+` AND key <> $2`, playerID, key)
	if err == nil {
		err = contest.MayEnterAnother(others)
	}
	if err != nil {
		return err
	}
	return s.changeRace(t, key, func(race *contest.Race, now play.Time) error {
		newcomer, err := loadNewcomer(t, race, playerID)
		if newcomer.Name = name; err != nil {
			return err
		}
		return rule(race, newcomer, now)
	})
}

// StartRace begins a race, if the player may.
func (s *Store) StartRace(ctx context.Context, key string, playerID int64) error {
	return s.db.Write(ctx, "start a race", func(t *db.Tx) error { return s.start(t, key, playerID) })
}

func (s *Store) start(t *db.Tx, key string, playerID int64) error {
	return s.changeRace(t, key, func(race *contest.Race, now play.Time) error { return race.Start(playerID, now) })
}

// LeaveRace takes a player out of a race.
func (s *Store) LeaveRace(ctx context.Context, key string, playerID int64) error {
	return s.db.Write(ctx, "leave a race", func(t *db.Tx) error {
		return s.changeRace(t, key, func(race *contest.Race, now play.Time) error {
			race.Leave(playerID, now)
			return nil
		})
	})
}

// A Deadline is the time by which a running race must be checked again.
type Deadline struct {
	RaceKey string
	At      play.Time
}

// Deadlines returns the earliest deadlines.
func (s *Store) Deadlines(ctx context.Context, most int) ([]Deadline, error) {
	return db.All(s.db.Read(ctx, "list deadlines"), func(r db.Row) (d Deadline, err error) {
		err = r.Scan(&d.RaceKey, &d.At)
		return d, err
	}, `SELECT key, due_at FROM contests WHERE origin = 'race' AND starts_at > 0 AND ending = '' ORDER BY due_at LIMIT $1`, most)
}

// MeetDeadline decides a race if it is over, and otherwise stores its next deadline.
func (s *Store) MeetDeadline(ctx context.Context, key string) error {
	return s.db.Write(ctx, "meet a race's deadline", func(t *db.Tx) error { return s.changeRace(t, key, decide) })
}

func decide(race *contest.Race, now play.Time) error {
	race.Decide(now)
	return nil
}

// deleteUnstartedRaces deletes some, and reports whether there may be more.
func deleteUnstartedRaces(t *db.Tx, madeBefore play.Time) (more bool, err error) {
	keys, err := db.All(t, db.Value[string],
		t.Locking(`SELECT key FROM contests WHERE starts_at = 0 AND created_at < $1 LIMIT $2`), madeBefore, racesPerStep)
	for i := 0; i < len(keys) && err == nil; i++ {
		var entrants []int64
		entrants, err = db.All(t, db.Value[int64], `SELECT player_id FROM entrants WHERE contest = $1 AND player_id IS NOT NULL`, keys[i])
		if err == nil {
			err = t.Exec(`DELETE FROM contests WHERE key = $1`, keys[i])
		}
		if err == nil {
			err = bumpVersion(t, entrants...)
		}
	}
	return len(keys) == racesPerStep, err
}
