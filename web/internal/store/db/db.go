// Package db is the machinery under the store: one writer and a pool of readers
// on SQLite or PostgreSQL, the migrations, and the notices between servers.
//
// Every error names its operation. One that the database is to blame for is a
// fault.ErrStorage.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"sync"

	"live2048/web/internal/fault"
)

var (
	// ErrNotFound means that a query for one row has found none.
	ErrNotFound = errors.New("not found")
	// ErrStale means that someone else has changed a game first. Nothing was written.
	ErrStale = errors.New("changed by another writer")
)

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	readers *readers
	writer  *writer
	peers   *Peers
	site    string
}

// Open opens a database, which is a file or a postgres:// URL, creating or
// upgrading its tables as needed. Its errors are single lines that name the
// cause and the remedy, and never a password. A database that it refuses is
// left untouched. Once ctx has ended, PostgreSQL is used for three seconds more.
func Open(ctx context.Context, database string, faults *fault.Log) (*DB, error) {
	if IsURL(database) {
		return openPostgres(ctx, database, faults)
	}
	return openFile(ctx, database, faults)
}

// IsURL reports whether a database is not a file. It takes in mistyped URLs and libpq's key=value form, which must not become the name of a file.
var IsURL = regexp.MustCompile(`://|^postgres(ql)?:|(^|\s)(host|dbname|user|password)=`).MatchString

// CheckExists fails if Open would have to make a file.
func CheckExists(database string) error {
	if IsURL(database) {
		return nil
	}
	return checkExisting(database)
}

// newDB takes over the duty to close both pools.
func newDB(ctx context.Context, r *readers, writing *sql.DB, d dialect, faults *fault.Log) (*DB, error) {
	db := &DB{readers: r, writer: startWriter(writing, d, faults)}
	var err error
	if db.site, err = One(db.Read(ctx, "read the site's name"), Value[string], `SELECT name FROM site`); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Close finishes the writes that are waiting and closes the database.
func (db *DB) Close() error {
	err := errors.Join(db.readers.pool.Close(), db.writer.close())
	if db.peers == nil {
		return err
	}
	db.peers.close()
	return nil // nothing is lost with a connection that ends badly
}

// Peers returns the other servers on this database, or nil for a file.
func (db *DB) Peers() *Peers { return db.peers }

// Site returns a short name that is this database's own.
func (db *DB) Site() string { return db.site }

// Write runs a function in a transaction, and returns once that is synced to
// disk. If the function fails, nothing of it is kept. It may be run more than
// once, so it must not keep state from one run to the next.
//
// A write whose ctx ends while it is queued is not run. One that has been run is
// always waited for, so that its caller knows whether it happened.
func (db *DB) Write(ctx context.Context, op string, run func(*Tx) error) error {
	return during(op, db.writer.submit(&write{ctx: ctx, run: run}))
}

// A Move is the write that most keys make: a new open leg for one game.
type Move struct {
	GameID, Version int64 // the version is the one that it follows
	PlayedAt        int64
	Leg             []byte
}

// SaveMove is Write for a Move. It fails with ErrStale if the game has another version.
func (db *DB) SaveMove(move Move) error {
	job := spareWrites.Get().(*write)
	defer spareWrites.Put(job)
	job.move, job.err, job.clashed = move, nil, false
	return during("save a move", db.writer.submit(job))
}

var spareWrites = sync.Pool{New: func() any { return &write{} }}

// during names the operation in which an error has come up.
func during(op string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", op, err)
}

// fromDriver gives an error of the driver's its kind.
func fromDriver(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || isSQLiteBug(err) || isPostgresBug(err) || isBadCall(err) {
		return err
	}
	return storageError{err}
}

// isBadCall reports whether a statement was never run, because its arguments do
// not fit it. Neither database/sql nor the drivers give such errors a type.
func isBadCall(err error) bool { return badCall.MatchString(err.Error()) }

var badCall = regexp.MustCompile(`^(sql: converting argument|(sql: )?expected \d+ arguments|missing (named )?argument|failed to encode args)`)

// A storageError is a fault.ErrStorage that reads as its cause.
type storageError struct{ error }

func (e storageError) Unwrap() error      { return e.error }
func (storageError) Is(target error) bool { return target == fault.ErrStorage }
