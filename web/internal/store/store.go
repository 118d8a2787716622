// Package store keeps players, games and contests in SQLite or PostgreSQL. It
// stores and finds; the rules that it applies are those of play, contest and ranking.
//
// A write returns once it is synced to disk. Each change to a player raises the
// version of their current game. One that was worked out from an earlier
// version fails with ErrStale, so no two writers can fork a game.
package store

import (
	"crypto/rand"
	"errors"
	"strings"
	"sync"

	"live2048/game"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

var (
	// ErrNotFound means that no such player, link, game or race is stored.
	ErrNotFound = db.ErrNotFound
	// ErrStale means that someone else changed the player first. Nothing was
	// written; load the player again.
	ErrStale = db.ErrStale
)

// A Store is the queries on an open database. It is safe for concurrent use.
type Store struct {
	// NewSeed draws the seed of each game and contest. No setting reaches it: only a test replaces it, before the store is used.
	NewSeed func() game.Seed

	db     *db.DB
	now    func() play.Time
	faults *fault.Log

	discarded, ended, entered chan struct{}

	mu      sync.Mutex
	changed map[ranking.Leaderboard]bool
}

// New returns the store in a database, which reads the time from now.
func New(database *db.DB, now func() play.Time, faults *fault.Log) *Store {
	return &Store{
		NewSeed: game.NewSeed, db: database, now: now, faults: faults, changed: map[ranking.Leaderboard]bool{},
		discarded: make(chan struct{}, 1), ended: make(chan struct{}, 1), entered: make(chan struct{}, 1),
	}
}

// newSecret returns 130 random bits as text that fits in a URL or a cookie.
func newSecret() string { return strings.ToLower(rand.Text()) }

// newKey returns 80 random bits, to name something that is public once it is known.
func newKey() string { return newSecret()[:16] }

// unlessMissing returns nil for ErrNotFound.
func unlessMissing(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
