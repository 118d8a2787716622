package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"live2048/web/internal/fault"
)

// Connection settings, in the driver's DSN syntax.
const (
	inspectOptions = "mode=ro&_pragma=busy_timeout(5000)"
	readerOptions  = "_pragma=busy_timeout(1000)&_pragma=query_only(1)"
	writerOptions  = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)" +
		"&_pragma=cache_size(-16000)" // the rows in play fit in it
	// Every connection has these, as without them a sync on macOS stops at the drive's cache.
	syncOptions = "&_pragma=fullfsync(1)&_pragma=checkpoint_fullfsync(1)"

	maxReaders = 4
	// pollEvery is how often the writer looks for commits by other processes.
	pollEvery = 250 * time.Millisecond
)

// sqlite is the dialect of a file.
type sqlite struct {
	timeout     time.Duration // the connection's current setting
	dataVersion int64
	log         logRoom
}

func openFile(ctx context.Context, path string, faults *fault.Log) (*DB, error) {
	unlock, free := lockFolder(filepath.Dir(realPath(path)), false)
	if !free {
		return nil, fmt.Errorf("a restore is running in the folder of %s: start again when it has ended", path)
	}
	defer unlock() // from then on, a restore finds the file in use
	if err := prepareFile(ctx, path); err != nil {
		return nil, err
	}
	db, err := connectFile(ctx, path, faults)
	if isFull(path, err) {
		return nil, errFull(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s (%w): stop any program that holds it, or restore a backup", path, err)
	}
	return db, nil
}

func connectFile(ctx context.Context, path string, faults *fault.Log) (*DB, error) {
	writing, err := openSQLite(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	// Of two processes that start together, one loses the race to a migration
	// and finds it done on its next try.
	const tries, pause = 10, 100 * time.Millisecond
	for try := 1; ; try++ {
		if err = migrateFile(ctx, writing); err == nil || try == tries {
			break
		}
		time.Sleep(pause)
	}
	var reading *sql.DB
	if err == nil {
		reading, err = openSQLite(path, readerOptions, maxReaders)
	}
	if err != nil {
		return nil, errors.Join(err, writing.Close())
	}
	return newDB(ctx, &readers{pool: reading}, writing, &sqlite{timeout: -1, log: logRoom{path: path}}, faults)
}

func migrateFile(ctx context.Context, db *sql.DB) error {
	var mode string
	if err := db.QueryRowContext(ctx, `PRAGMA journal_mode`).Scan(&mode); err != nil {
		return err
	}
	if mode != "wal" {
		// In this order the application id is in the file itself, not in its log, however the process ends.
		_, err := db.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA journal_mode = WAL`, applicationID))
		if err != nil {
			return err
		}
	}
	types := strings.NewReplacer("BIGINT", "INTEGER", "BOOLEAN", "INTEGER", "BYTEA", "BLOB")
	migrator, err := newMigrator(db, goose.DialectSQLite3, "sqlite", types.Replace)
	if err == nil {
		_, err = migrator.Up(ctx)
	}
	return err
}

func (d *sqlite) begin(t *Tx, timeout time.Duration) error {
	if err := t.connect(); err != nil {
		return err
	}
	if timeout != d.timeout {
		if _, err := t.conn.ExecContext(t.ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d`, timeout.Milliseconds())); err != nil {
			return t.fail(fromDriver(err))
		}
		d.timeout = timeout
	}
	if err := d.log.fit(t); err != nil {
		return err
	}
	return t.Exec(`BEGIN IMMEDIATE`)
}

func (d *sqlite) makeRoom(t *Tx, err error) bool { return mayLackRoom(err) && d.log.empty(t) }

func (*sqlite) saveMoves(t *Tx, moves []*write) error {
	for _, w := range moves {
		w.err = t.ExecOr(ErrStale, `UPDATE games SET version = version + 1, played_at = ?, leg = ? WHERE id = ? AND version = ?`,
			w.move.PlayedAt, w.move.Leg, w.move.GameID, w.move.Version)
		if t.failure != nil {
			return t.failure
		}
	}
	return nil
}

// A transaction holds the only write lock, so it needs no row locks.
func (*sqlite) lockClause() string { return "" }

func (*sqlite) blame(err error) cause {
	if isSQLiteBug(err) || sqliteCode(err) == codes.SQLITE_CORRUPT {
		return theWrite
	}
	return theDatabase
}

// isSQLiteBug reports whether SQLite has refused a statement for what it says.
func isSQLiteBug(err error) bool {
	switch sqliteCode(err) {
	case codes.SQLITE_ERROR, codes.SQLITE_TOOBIG, codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH, codes.SQLITE_RANGE:
		return true
	default:
		return false
	}
}

// sqliteCode returns an error's primary result code, or 0 if it is not SQLite's.
func sqliteCode(err error) int {
	if refused, ok := errors.AsType[*driver.Error](err); ok {
		return refused.Code() & 0xff
	}
	return 0
}

// Other processes poll with othersHaveWritten.
func (*sqlite) announce([]int64) {}

func (d *sqlite) othersHaveWritten(t *Tx) (bool, error) {
	version, err := One(t, Value[int64], `PRAGMA data_version`)
	if err != nil || version == d.dataVersion {
		return false, err
	}
	d.dataVersion = version
	return true, nil
}

// openSQLite returns a pool that keeps up to conns connections to a file.
func openSQLite(path, options string, conns int) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// A Windows path gets a slash before its drive letter.
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	dsn := url.URL{Scheme: "file", Path: path, RawQuery: options + syncOptions}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(conns)
	db.SetMaxIdleConns(conns)
	return db, nil
}
