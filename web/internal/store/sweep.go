package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// Moves share the writer with everything else, so long jobs are done in steps of a few
// milliseconds. The first step of a deletion hides the rows, by leaving them with an inactive
// player: one without a current game. Sweep then removes that player and all their rows.

// active is the condition that a player is not deleted, merged or a placeholder.
const active = `players.game_id IS NOT NULL`

// activeOrMerged also matches a player whose games are being moved to another.
const activeOrMerged = `(` + active + ` OR players.merged_into IS NOT NULL)`

// The most that one step handles.
const (
	rowsPerStep, gamesPerStep, racesPerStep = 256, 32, 4
	sweepPause                              = 5 * time.Millisecond
)

// inSteps runs one write after another, until it reports that there is no more to do.
func (s *Store) inSteps(ctx context.Context, op string, step func(*db.Tx) (more bool, err error)) (err error) {
	for more := true; more && err == nil; {
		err = s.db.Write(ctx, op, func(t *db.Tx) (err error) {
			more, err = step(t)
			return err
		})
		if more {
			fault.Sleep(ctx, sweepPause) // if ctx has ended, the next write says so
		}
	}
	return err
}

// changeSome runs a DELETE or an UPDATE of about $2 rows, for one step, and reports whether there may be more.
func changeSome(t *db.Tx, query string, arg any) (more bool, err error) {
	rows, err := db.All(t, db.Value[int], query+` RETURNING 1`, arg, rowsPerStep)
	return len(rows) >= rowsPerStep, err
}

// insertPlaceholder returns the id of a new inactive player, whom Sweep removes from a time on.
func insertPlaceholder(t *db.Tx, sweepAt play.Time) (int64, error) {
	return db.One(t, db.Value[int64], `INSERT INTO players (link, program, sweep_at) VALUES ($1, FALSE, $2) RETURNING id`, newSecret(), sweepAt)
}

// Discarded signals that there may be something for Sweep to do.
func (s *Store) Discarded() <-chan struct{} { return s.discarded }

func (s *Store) signalDiscarded() { signal(s.discarded) }

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default: // a signal is waiting already
	}
}

// Sweep finishes the merges that are under way, and removes all that has been deleted and the imports that were never completed.
func (s *Store) Sweep(ctx context.Context) error {
	return errors.Join(s.finishMerges(ctx), s.sweepDeleted(ctx))
}

func (s *Store) sweepDeleted(ctx context.Context) error {
	const op, due = "sweep away what is deleted", `SELECT id FROM players WHERE sweep_at <= $1 ORDER BY sweep_at LIMIT 1`
	if _, err := db.One(s.db.Read(ctx, op), db.Value[int64], due, s.now()); err != nil {
		return unlessMissing(err)
	}
	return s.inSteps(ctx, op, func(t *db.Tx) (bool, error) {
		id, err := db.One(t, db.Value[int64], t.Locking(due), s.now())
		if err != nil {
			return false, unlessMissing(err)
		}
		_, err = s.sweepStep(t, id)
		return true, err
	})
}

// sweepStep removes some of an inactive player's rows, and reports whether any is left.
func (s *Store) sweepStep(t *db.Tx, id int64) (more bool, err error) {
	if more, err = s.leaveSomeContests(t, id); more || err != nil {
		return more, err
	}
	games, err := db.All(t, db.Value[int64], `SELECT id FROM games WHERE player_id = $1 ORDER BY id LIMIT $2`, id, gamesPerStep)
	if err != nil {
		return false, err
	}
	const legsFirst = `DELETE FROM legs WHERE game_id = $1 AND first_move IN (SELECT first_move FROM legs WHERE game_id = $1 LIMIT $2) RETURNING 1`
	room := rowsPerStep
	for _, gameID := range games {
		legs, err := db.All(t, db.Value[int], legsFirst, gameID, room)
		if room -= len(legs); room == 0 || err != nil {
			return true, err
		}
		if err := t.Exec(`DELETE FROM games WHERE id = $1`, gameID); err != nil {
			return false, err
		}
	}
	if len(games) == gamesPerStep {
		return true, nil
	}
	if more, err = changeSome(t, deleteTries, id); more || err != nil {
		return more, err
	}
	more, err = changeSome(t, `DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE player_id = $1 LIMIT $2)`, id)
	if more || err != nil {
		return more, err
	}
	// Without its host, an event would show the names that they had hidden.
	more, err = changeSome(t, `UPDATE members SET racer_name = '', numbered = FALSE WHERE (series, number) IN (
		SELECT series, number FROM events JOIN members ON series = key WHERE host_id = $1 AND removed_at > 0 AND racer_name <> '' LIMIT $2)`, id)
	if more || err != nil {
		return more, err
	}
	more, err = changeSome(t, `DELETE FROM events WHERE key IN (SELECT key FROM events WHERE host_id = $1 LIMIT $2)`, id)
	if more || err != nil {
		return more, err
	}
	return false, t.Exec(`DELETE FROM players WHERE id = $1`, id)
}

// leaveSomeContests takes a deleted player out of some of their races and daily
// challenges, and reports whether any is left. Results stay, without their name and game.
func (s *Store) leaveSomeContests(t *db.Tx, id int64) (more bool, err error) {
	open, err := db.All(t, db.Value[string], `SELECT key `+fromOpenRaces+` LIMIT $2`, id, racesPerStep)
	for i := 0; i < len(open) && err == nil; i++ {
		err = s.loseRaceGame(t, open[i], id)
	}
	if len(open) == racesPerStep || err != nil {
		return true, err
	}
	const attempts = `DELETE FROM daily_attempts WHERE player_id = $1 AND contest IN (SELECT contest FROM daily_attempts WHERE player_id = $1 LIMIT $2)`
	if more, err = changeSome(t, attempts, id); more || err != nil {
		return more, err
	}
	more, err = changeSome(t, `UPDATE members SET player_id = NULL, racer_name = '', numbered = FALSE, seated = FALSE, told = TRUE
		WHERE player_id = $1 AND series IN (SELECT series FROM members WHERE player_id = $1 LIMIT $2)`, id)
	if more || err != nil {
		return more, err
	}
	return changeSome(t, `UPDATE entrants SET player_id = NULL, game_id = NULL
		WHERE player_id = $1 AND contest IN (SELECT contest FROM entrants WHERE player_id = $1 LIMIT $2)`, id)
}

// DeleteExpired deletes what is of no more use: the entries of past days and
// weeks, candidates for the lobby, receipts, polls and tokens, the races made
// before a time that never started, and those that belong to nobody.
func (s *Store) DeleteExpired(ctx context.Context, racesBefore play.Time) error {
	const op = "delete what has expired"
	now := s.now()
	for _, rows := range []struct {
		table, key, expired string
		before              play.Time
	}{
		{"leaderboard_entries", "leaderboard, player_id", "expires_at < $1", now},
		{"leaderboard_counts", "leaderboard, listed, bucket, part", "entries = $1", 0},
		{"lobby_candidates", "player_id", "expires_at < $1", now},
		{"receipts", "id", "expires_at < $1", now},
		{"polls", "tab", "expires_at < $1", now},
		{"tokens", "hash", "expires_at > 0 AND expires_at < $1", now},
		{"tokens", "hash", "retired_at > 0 AND retired_at < $1", now.Add(-retiredTokenLife)},
	} {
		query := fmt.Sprintf(`DELETE FROM %[1]s WHERE %[3]s AND (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s LIMIT $2)`, rows.table, rows.key, rows.expired)
		if err := s.inSteps(ctx, op, func(t *db.Tx) (bool, error) { return changeSome(t, query, rows.before) }); err != nil {
			return err
		}
	}
	err := s.inSteps(ctx, op, func(t *db.Tx) (bool, error) { return deleteUnstartedRaces(t, racesBefore) })
	return errors.Join(err, s.deleteAbandonedSeries(ctx, op))
}
