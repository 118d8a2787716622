package store

import (
	"context"
	"errors"
	"strings"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// An OpenRace is what a player's other pages tell of their races. It is zero if there is nothing to tell.
type OpenRace struct {
	Key         string // of a race that is not decided, and that they have entered and not left
	Started     bool
	RemovedFrom string // the key of a race from which the host has lately removed them
	InvitedTo   string // the key of one to which a spectator has invited them
	InvitedAt   play.Time
	// Seated is set by OpenRaceOf alone, if they hold a place in an event that has had a round in the last day. Its host may enter them at any time.
	Seated bool
}

const (
	// fromOpenRaces finds the open races of the player $1.
	fromOpenRaces = `FROM entrants JOIN contests ON contests.key = entrants.contest
		WHERE entrants.player_id = $1 AND final_place = 0 AND NOT quit AND NOT stood AND ending = ''`
	// joinOpenRace picks one that has started, and then the latest.
	joinOpenRace    = `LEFT JOIN contests AS race ON race.key = (SELECT key ` + fromOpenRaces + ` ORDER BY starts_at DESC, joined_at DESC LIMIT 1)`
	openRaceColumns = `coalesce(race.key, ''), coalesce(race.starts_at, 0) > 0, ` + untoldRemoval + `, ` + openInvitation + `, invited_at`
)

// OpenRaceOf returns a player's open race.
func (s *Store) OpenRaceOf(ctx context.Context, playerID int64) (OpenRace, error) {
	race, err := db.One(s.db.Read(ctx, "find a player's race"), func(r db.Row) (race OpenRace, err error) {
		err = r.Scan(&race.Key, &race.Started, &race.RemovedFrom, &race.InvitedTo, &race.InvitedAt, &race.Seated)
		return race, err
	}, `SELECT `+openRaceColumns+`, EXISTS (SELECT 1 FROM members JOIN events ON events.key = members.series WHERE player_id = $1 AND seated
			AND (SELECT CASE starts_at WHEN 0 THEN created_at ELSE starts_at END FROM contests WHERE series = members.series ORDER BY round DESC LIMIT 1) > $3)
		FROM players `+joinOpenRace+` WHERE players.id = $1`, playerID, s.now().Add(-removalShown), s.now().Add(-raceCodeLife))
	return race, unlessMissing(err)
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
	return race.Key, s.writeMore(ctx, "make a race", func(t *db.Tx) error {
		return s.createRace(t, &race, plan, draw, contest.Newcomer{PlayerID: hostID, Name: name})
	})
}

func (s *Store) createRace(t *db.Tx, race *contest.Race, plan contest.Plan, draw contest.Draw, host contest.Newcomer) (err error) {
	if err = lockPlayer(t, host.PlayerID); err == nil && !plan.AtOnce { // nobody could use its code, but by guessing
		race.Code, err = s.freeCode(t)
	}
	if err == nil {
		err = s.insertContest(t, race)
	}
	if err == nil && race.IsEvent() {
		err = errors.Join(keepPlayer(t, host.PlayerID), t.Exec(`INSERT INTO events VALUES ($1, $2)`, race.Key, host.PlayerID))
	}
	if err == nil && !plan.HostWatches {
		err = s.join(t, race.Key, host, (*contest.Race).Join)
	}
	if err == nil {
		err = s.invite(t, race.Key, host.PlayerID, draw.Ghost)
	}
	if err != nil || !plan.AtOnce {
		return err
	}
	return s.start(t, race.Key, host.PlayerID)
}

// JoinRace enters a player in a race.
func (s *Store) JoinRace(ctx context.Context, key string, n contest.Newcomer) error {
	return s.writeMore(ctx, "join a race", func(t *db.Tx) error { return s.join(t, key, n, (*contest.Race).Join) })
}

func (s *Store) join(t *db.Tx, key string, n contest.Newcomer, rule func(*contest.Race, contest.Newcomer, play.Time) error) error {
	if err := lockPlayer(t, n.PlayerID); err != nil {
		return err
	}
	others, err := db.One(t, db.Value[int], `SELECT count(*) `+fromOpenRaces+` AND key <> $2`, n.PlayerID, key)
	if err == nil {
		err = contest.MayEnterAnother(others)
	}
	if err != nil {
		return err
	}
	return s.changeRace(t, key, func(race *contest.Race, now play.Time) error { return rule(race, n, now) })
}

func (s *Store) start(t *db.Tx, key string, playerID int64) error {
	return s.changeRace(t, key, func(race *contest.Race, now play.Time) error { return race.Start(playerID, now) })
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

// plannedEventLife is how much longer an event's first round may wait, so that a teacher can make it ahead.
const plannedEventLife = 30 * 24 * time.Hour

// deleteUnstartedRaces deletes some, and reports whether there may be more.
func deleteUnstartedRaces(t *db.Tx, madeBefore play.Time) (more bool, err error) {
	keys, err := db.All(t, db.Value[string], t.Locking(`SELECT key FROM contests WHERE starts_at = 0 AND created_at < $1
		AND (created_at < $3 OR NOT EXISTS (SELECT 1 FROM events WHERE events.key = contests.key)) LIMIT $2`),
		madeBefore, racesPerStep, madeBefore.Add(-plannedEventLife))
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

// deleteAbandonedSeries deletes those whose players have all been deleted. The first round goes last, and takes the members with it.
func (s *Store) deleteAbandonedSeries(ctx context.Context, op string) error {
	const abandoned = `SELECT series FROM members AS founder WHERE number = 1 AND player_id IS NULL
		AND NOT EXISTS (SELECT 1 FROM events WHERE key = founder.series)
		AND NOT EXISTS (SELECT 1 FROM members WHERE series = founder.series AND player_id IS NOT NULL)
		AND NOT EXISTS (SELECT 1 FROM contests JOIN entrants ON contest = key WHERE series = founder.series AND player_id IS NOT NULL)`
	all, err := db.All(s.db.Read(ctx, op), db.Value[string], abandoned+` LIMIT $1`, 16*rowsPerStep)
	for i := 0; i < len(all) && err == nil; i++ {
		err = unlessMissing(s.inSteps(ctx, op, func(t *db.Tx) (bool, error) {
			key, err := db.One(t, db.Value[string], t.Locking(latestRound), all[i])
			if err == nil { // someone may just have joined
				_, err = db.One(t, db.Value[string], abandoned+` AND series = $1`, all[i])
			}
			if err != nil {
				return false, err
			}
			return key != all[i], t.Exec(`DELETE FROM contests WHERE key = $1`, key)
		}))
	}
	return err
}
