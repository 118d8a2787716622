package db

import (
	"context"
	"errors"
	"testing"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

var errRefused = errors.New("refused")

// wantSpared commits a write that must fail amid others, and checks that each of those is kept once.
func wantSpared(t *testing.T, db *DB, bad *write) {
	t.Helper()
	games := []int64{newGame(t, db), newGame(t, db), newGame(t, db), newGame(t, db)}
	others := []*write{{run: raise(games[0])}, {move: firstMove(games[1])}, {run: raise(games[2])}, {move: firstMove(games[3])}}
	inOneBatch(t, db, others[0], others[1], bad, others[2], others[3])

	if bad.err == nil || errors.Is(bad.err, fault.ErrStorage) {
		t.Errorf("the bad write returned %v, want an error that is no storage fault", bad.err)
	}
	for i, job := range others {
		if version := versionOf(t, db, games[i]); job.err != nil || version != 1 {
			t.Errorf("write %d returned %v, and is kept %d times", i, job.err, version)
		}
	}
	if err := db.Check(t.Context()); err != nil || db.Stats().Failures != 0 {
		t.Errorf("the database counts as failing: %v, %+v", err, db.Stats())
	}
}

func TestAWriteThatFailsIsUndoneAndSparesItsBatch(t *testing.T) {
	for name, fail := range map[string]func(*Tx) error{
		"a refusal":           func(*Tx) error { return errRefused },
		"a panic":             func(*Tx) error { panic("a bug") },
		"bad SQL":             func(tx *Tx) error { return tx.Exec(`UPDATE nowhere SET nothing = 1`) },
		"a broken constraint": func(tx *Tx) error { return tx.Exec(`UPDATE players SET link = NULL`) },
		"a bad value":         func(tx *Tx) error { return tx.Exec(`UPDATE games SET score = $1`, "\x00") },
		"a bad argument":      func(tx *Tx) error { return tx.Exec(`UPDATE games SET score = $1`, struct{}{}) },
		"a missing argument":  func(tx *Tx) error { return tx.Exec(`UPDATE games SET score = $1`) },
		"an ignored error": func(tx *Tx) error {
			_ = tx.Exec(`UPDATE players SET link = NULL`)
			return nil
		},
		"a panic amid rows": func(tx *Tx) error {
			_, err := All(tx, func(Row) (int, error) { panic("a bug") }, `SELECT id FROM games`)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			db := open(t, pgtest.Database(t))
			own := newGame(t, db)
			wantSpared(t, db, &write{run: func(tx *Tx) error {
				if err := raise(own)(tx); err != nil {
					t.Error(err)
				}
				return fail(tx)
			}})
			check(t, db.SaveMove(firstMove(own))) // it would be stale, had the change been kept
		})
	}
}

func TestAWriteThatChangesNothingSparesItsBatch(t *testing.T) {
	db := open(t, pgtest.Database(t))
	own := newGame(t, db)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, bad := range map[string]*write{
		"a refusal":            {run: func(*Tx) error { return errRefused }},
		"a panic":              {run: func(*Tx) error { panic("a bug") }},
		"a write called off":   {run: raise(own), ctx: ended},
		"a stale move":         {move: Move{GameID: own, Version: 7, Leg: []byte{1}}},
		"a move without a leg": {move: Move{GameID: own}},
	} {
		t.Run(name, func(t *testing.T) {
			wantSpared(t, db, bad)
			if versionOf(t, db, own) != 0 {
				t.Error("the write is kept")
			}
		})
	}
}

func TestWaitingWritesShareACommit(t *testing.T) {
	db := open(t, pgtest.Database(t))
	a, b := newGame(t, db), newGame(t, db)
	before := db.Stats().Commits
	inOneBatch(t, db, &write{run: raise(a)}, &write{run: func(*Tx) error { return errRefused }}, &write{move: firstMove(b)})
	if commits := db.Stats().Commits - before; commits != 2 {
		t.Errorf("there were %d commits, want one for the batch and one for what held it up", commits)
	}
}
