package db

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	pageBytes = 4096
	// The log is checkpointed at a number of pages between these. A long one has each page copied once for many moves.
	minLogPages, maxLogPages = 16, 8000
)

// logRoom keeps a file's write-ahead log within what its disk can spare.
type logRoom struct {
	path             string
	pages            int64 // the connection's current setting
	measured, failed time.Time
}

// fit lets the log have a quarter of the room. A log that had filled the disk
// could not be checkpointed, as the database may have to grow by as much.
func (l *logRoom) fit(t *Tx) error {
	if time.Since(l.measured) < pollEvery {
		return nil
	}
	l.measured = time.Now()
	pages := int64(maxLogPages)
	if room, err := freeBytes(l.path); err == nil && room < 4*maxLogPages*pageBytes {
		if log, err := os.Stat(realPath(l.path) + "-wal"); err == nil {
			room += log.Size()
		}
		pages = min(max(room/4/pageBytes, minLogPages), maxLogPages)
	}
	if pages == l.pages {
		return nil
	}
	// The limit cuts back a log that has grown longer, and spares one of the usual length.
	_, err := t.conn.ExecContext(t.ctx, fmt.Sprintf(`PRAGMA wal_autocheckpoint = %d; PRAGMA journal_size_limit = %d`, pages, pages*pageBytes*3/2))
	if err == nil {
		l.pages = pages
	}
	return t.fail(fromDriver(err))
}

// empty moves the log into the database, and gives its room back. It reports
// whether that may have helped. On a disk that stays full it is not tried for every key.
func (l *logRoom) empty(t *Tx) bool {
	if t.conn == nil || time.Since(l.failed) < pollEvery {
		return false
	}
	l.measured = time.Time{}
	if _, err := t.conn.ExecContext(t.ctx, `PRAGMA wal_checkpoint(TRUNCATE)`); err != nil {
		l.failed = time.Now()
		return false
	}
	return true
}

// mayLackRoom reports whether SQLite could not write. It takes a quota or a limit on file sizes for an I/O error.
func mayLackRoom(err error) bool {
	failed, ok := errors.AsType[*driver.Error](err)
	return ok && (failed.Code() == codes.SQLITE_FULL || failed.Code() == codes.SQLITE_IOERR_WRITE || failed.Code() == codes.SQLITE_IOERR_SHMSIZE)
}

// isFull reports whether an error with the file at path comes from a full disk.
// Where SQLite's error leaves that open, a write beside the file tells.
func isFull(path string, err error) bool {
	switch sqliteCode(err) {
	case codes.SQLITE_FULL:
		return true
	case codes.SQLITE_IOERR, codes.SQLITE_CANTOPEN:
		return isNoSpace(tryRoom(filepath.Dir(realPath(path))))
	default:
		return isNoSpace(err)
	}
}

func tryRoom(folder string) error {
	probe, err := os.CreateTemp(folder, ".live2048-*")
	if err != nil {
		return err
	}
	_, err = probe.Write(make([]byte, minLogPages*pageBytes))
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}

func errFull(path string) error {
	return fmt.Errorf("the disk that holds %s is full: free a few MB there, but keep any -wal file, and try again", path)
}
