package store

import (
	"context"
	"database/sql"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

const contestQuery = `
	SELECT key, origin, seed, rules, size, goal, length, starts_at, ends_at, ending, rematch,
		places, coalesce((SELECT id FROM events JOIN players ON id = host_id WHERE events.key = series AND ` + active + `), 0),
		door_closed, code, series, round, challenge, created_at
	FROM contests WHERE key = $1`

// scanContest reads a race without its entrants, or a daily challenge.
func scanContest(r db.Row) (c contest.Race, err error) {
	var seed []byte
	var rules, size string
	var length int64
	err = r.Scan(&c.Key, &c.Origin, &seed, &rules, &size, &c.Goal.Tile, &length, &c.StartsAt, &c.EndsAt, &c.Ending, &c.Rematch,
		&c.Places, &c.EventHost, &c.DoorClosed, &c.Code, &c.Series, &c.Round, &c.Challenge, &c.CreatedAt)
	if err != nil {
		return c, err
	}
	copy(c.Seed[:], seed)
	setup, err := parseSetup(rules, size)
	c.Rules, c.Size, c.Goal.Length = setup.Rules, setup.Size, time.Duration(length)*time.Millisecond
	return c, err
}

// insertContest stores a race without its entrants, or a daily challenge, unless its key is taken.
func (s *Store) insertContest(t *db.Tx, c *contest.Race) error {
	return t.Exec(`
		INSERT INTO contests (key, origin, seed, rules, size, goal, length, created_at, starts_at, ends_at, rematch,
			places, door_closed, code, series, round, challenge)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, '', $11, $12, $13, $14, $15, $16) ON CONFLICT (key) DO NOTHING`,
		c.Key, c.Origin, c.Seed[:], c.Rules.String(), c.Size.String(), int64(c.Goal.Tile), c.Goal.Length.Milliseconds(),
		s.now(), c.StartsAt, c.EndsAt, c.Places, c.DoorClosed, c.Code, c.Series, c.Round, c.Challenge)
}

func nullIfZero(id int64) sql.NullInt64 { return sql.NullInt64{Int64: id, Valid: id != 0} }

// loadRace reads a race with its entrants and members. To lock its row and its games, pass Tx.Locking as lock.
func (s *Store) loadRace(from db.Source, key string, lock func(query string) string) (contest.Race, error) {
	race, err := db.One(from, scanContest, lock(contestQuery+` AND origin = 'race'`), key)
	if err == nil {
		err = s.loadEntrants(from, &race, lock)
	}
	if err == nil { // after the entrants, so that each of those has their member
		race.Members, err = loadMembers(from, race.Series)
	}
	if err == nil {
		err = s.loadGhost(from, &race)
	}
	race.MoveGhost(s.now())
	return race, err
}

// changeRace applies a rule to a race, and stores what that has changed. Until
// the commit, no other server changes the race or moves in it.
func (s *Store) changeRace(t *db.Tx, key string, rule RaceRule) error {
	before, err := s.loadRace(t, key, t.Locking)
	if err != nil {
		return err
	}
	after := before.Clone()
	if err := rule(&after, s.now()); err != nil {
		return err
	}
	dueAt, _ := after.Deadline()
	err = t.Exec(`UPDATE contests SET starts_at = $1, ends_at = $2, ending = $3, rematch = $4, due_at = $5, door_closed = $6, places = $7 WHERE key = $8`,
		after.StartsAt, after.EndsAt, after.Ending, after.Rematch, dueAt, after.DoorClosed, after.Places, key)
	if err == nil {
		err = saveMembers(t, &before, &after)
	}
	if err == nil && after.Ending != before.Ending && after.HasTotals() {
		err = saveTotals(t, &after)
	}
	if err != nil {
		return err
	}
	return saveEntrants(t, &before, &after)
}

// A RaceRule is one of contest.Race, with its arguments.
type RaceRule func(*contest.Race, play.Time) error

// ChangeRace applies a rule to a race, in a write of its own.
func (s *Store) ChangeRace(ctx context.Context, key string, rule RaceRule) error {
	return s.db.Write(ctx, "change a race", func(t *db.Tx) error { return s.changeRace(t, key, rule) })
}
