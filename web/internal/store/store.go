// Package store keeps players and games in SQLite.
//
// A write returns once it is synced to disk. Each change to a player names the
// version of their current game that it follows, and fails with ErrStale if
// that has moved on, so no two writers can fork a game.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// A refusal is a write that has changed nothing, for a reason that is no fault.
type refusal string

func (r refusal) Error() string { return string(r) }

var (
	// ErrNotFound means that no such player, link or game is stored.
	ErrNotFound error = refusal("not found")
	// ErrStale means that someone else changed the player first. Nothing was
	// written; load the seat again.
	ErrStale error = refusal("changed by another writer")
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	readers *readers
	writer  *writer
	site    string
}

// Open opens the database at path, creating or upgrading it as needed. Its
// errors are single lines that name the cause and the remedy, and a file that
// it refuses is left untouched.
func Open(ctx context.Context, path string) (*Store, error) {
	if err := prepareFile(ctx, path); err != nil {
		return nil, err
	}
	s, err := connect(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the database %s (%w): stop any program that holds it, or restore a backup", path, err)
	}
	return s, nil
}

// OpenExisting is Open for a database that must be there already.
func OpenExisting(ctx context.Context, path string) (*Store, error) {
	if err := checkExisting(path); err != nil {
		return nil, err
	}
	return Open(ctx, path)
}

func connect(ctx context.Context, path string) (*Store, error) {
	if err := migrate(ctx, path); err != nil {
		return nil, err
	}
	pool, err := openSQLite(path, readerOptions, maxReaders)
	if err != nil {
		return nil, err
	}
	s := &Store{readers: &readers{db: pool}}
	if err = s.readers.row(ctx, `SELECT name FROM site`).Scan(&s.site); err == nil {
		s.writer, err = startWriter(ctx, path)
	}
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return s, nil
}

// Close finishes the writes that are waiting and closes the database.
func (s *Store) Close() error {
	return errors.Join(s.readers.close(), s.writer.close())
}

// Site returns a short name that is this database's own.
func (s *Store) Site() string { return s.site }

// NewSecret returns 130 random bits as text that fits in a URL or a cookie.
func NewSecret() string { return strings.ToLower(rand.Text()) }

// notFound turns a missing row into ErrNotFound.
func notFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
