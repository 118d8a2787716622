package db

import (
	"context"
	"errors"
	"strings"
	"testing"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

// wantKind checks that an error names its operation, and whether it is a storage fault.
func wantKind(t *testing.T, err error, op string, storage bool) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), op+": ") || errors.Is(err, fault.ErrStorage) != storage {
		t.Errorf("got %v, want an error of %q for which ErrStorage is %t", err, op, storage)
	}
}

func TestABadQueryIsNoStorageFault(t *testing.T) {
	db, ctx := open(t, pgtest.Database(t)), t.Context()
	for op, c := range map[string]struct {
		query string
		args  []any
	}{
		"find nothing":          {query: `SELECT id FROM players`},
		"read a missing table":  {query: `SELECT id FROM nowhere`},
		"scan a word as number": {query: `SELECT 'word'`},
		"pass a bad argument":   {`SELECT checked_at FROM site WHERE checked_at = $1`, []any{struct{}{}}},
		"leave out an argument": {query: `SELECT checked_at FROM site WHERE checked_at = $1`},
	} {
		run := func(from Source) error {
			_, err := One(from, Value[int64], c.query, c.args...)
			return err
		}
		wantKind(t, run(db.Read(ctx, op)), op, false)
		wantKind(t, db.Write(ctx, op, func(tx *Tx) error { return run(tx) }), op, false)
	}
}

func TestAWriteKeepsTheCauseOfItsError(t *testing.T) {
	db, ctx := open(t, pgtest.Database(t)), t.Context()
	err := db.Write(ctx, "refuse", func(*Tx) error { return errRefused })
	wantKind(t, err, "refuse", false)
	wantError(t, "a refusal", err, errRefused)

	err = db.SaveMove(firstMove(1))
	wantKind(t, err, "save a move", false)
	wantError(t, "a move in no game", err, ErrStale)

	err = db.Write(ctx, "panic", func(*Tx) error { panic("a bug") })
	wantKind(t, err, "panic", false)
	if panicked, ok := errors.AsType[*fault.PanicError](err); !ok || panicked.Cause != "a bug" {
		t.Errorf("got %v, want the panic as an error", err)
	}
}

func TestARowWithoutItsParentIsNoStorageFault(t *testing.T) {
	t.Parallel() // on PostgreSQL it is tried again for a second
	err := open(t, pgtest.Database(t)).Write(t.Context(), "add a token", func(tx *Tx) error {
		return tx.Exec(`INSERT INTO tokens (hash, player_id) VALUES ($1, 7)`, []byte{1})
	})
	wantKind(t, err, "add a token", false)
}

func TestACallerWhoGivesUpIsNoStorageFault(t *testing.T) {
	db := open(t, pgtest.Database(t))
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	wantKind(t, db.Write(ctx, "come too late", raise(1)), "come too late", false)
}

func TestAClosedDatabaseIsAStorageFault(t *testing.T) {
	db, ctx := open(t, pgtest.Database(t)), t.Context()
	id := newGame(t, db)
	check(t, db.Close())
	_, err := All(db.Read(ctx, "list games"), Value[int64], `SELECT id FROM games`)
	wantKind(t, err, "list games", true)
	wantKind(t, db.Write(ctx, "raise a version", raise(id)), "raise a version", true)
	wantKind(t, db.SaveMove(firstMove(id)), "save a move", true)
	wantKind(t, db.Check(ctx), "check the database", true)
}

func TestADatabaseThatTakesNoWritesIsAStorageFault(t *testing.T) {
	db, ctx := open(t, pgtest.Database(t)), t.Context()
	id := newGame(t, db)
	readOnly := `PRAGMA query_only = 1`
	if db.Peers() != nil {
		readOnly = `SET default_transaction_read_only = on`
	}
	check(t, db.Write(ctx, "stop writing", func(tx *Tx) error { return tx.Exec(readOnly) }))

	wantKind(t, db.Write(ctx, "raise a version", raise(id)), "raise a version", true)
	wantKind(t, db.SaveMove(firstMove(id)), "save a move", true)
	wantKind(t, db.Check(ctx), "check the database", true)
	if db.Stats().Failures < 2 || versionOf(t, db, id) != 0 {
		t.Errorf("a write is kept, or is not counted as failed: %+v", db.Stats())
	}
}
