// Package store keeps players and games in SQLite or PostgreSQL.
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
	"regexp"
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

// isFault reports whether err is neither nil nor a refusal.
func isFault(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return err != nil && !refused
}

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	readers *readers
	writer  *writer
	peers   *Peers
	site    string
}

// Open opens a database, which is a file or a postgres:// URL, creating or
// upgrading its tables as needed. Its errors are single lines that name the
// cause and the remedy, and never a password. A database that it refuses is
// left untouched. Once ctx has ended, PostgreSQL is used for three seconds more.
func Open(ctx context.Context, database string) (*Store, error) {
	if isURL(database) {
		return openPostgres(ctx, database)
	}
	return openFile(ctx, database)
}

// isURL takes in mistyped URLs and libpq's key=value form, which must not become the name of a file.
var isURL = regexp.MustCompile(`://|^postgres(ql)?:|(^|\s)(host|dbname|user|password)=`).MatchString

// OpenExisting is Open, but makes no file.
func OpenExisting(ctx context.Context, database string) (*Store, error) {
	if !isURL(database) {
		if err := checkExisting(database); err != nil {
			return nil, err
		}
	}
	return Open(ctx, database)
}

// newStore takes over the duty to close both pools.
func newStore(ctx context.Context, r *readers, writing *sql.DB, d dialect) (*Store, error) {
	s := &Store{readers: r, writer: startWriter(writing, d)}
	if err := r.row(ctx, `SELECT name FROM site`).Scan(&s.site); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close finishes the writes that are waiting and closes the database.
func (s *Store) Close() error {
	err := errors.Join(s.readers.close(), s.writer.close())
	if s.peers == nil {
		return err
	}
	s.peers.close()
	return nil // nothing is lost with a connection that ends badly
}

// Peers returns the other servers on this database, or nil for a file.
func (s *Store) Peers() *Peers { return s.peers }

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
