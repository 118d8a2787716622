// Package storetest gives tests a store with a clock that they set and a log that they read.
package storetest

import (
	"bytes"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// Start is where each clock stands until it is set: noon on a Wednesday.
var Start = play.TimeOf(time.Date(2026, time.January, 7, 12, 0, 0, 0, time.UTC))

// A Store is one server's store. Its own methods end the test if they fail.
type Store struct {
	*store.Store
	DB     *db.DB
	Faults *fault.Log

	tb  testing.TB
	now atomic.Int64
	log buffer
}

// Open opens a database until the end of the test.
func Open(tb testing.TB, database string) *Store {
	tb.Helper()
	s := &Store{tb: tb}
	s.SetClock(Start)
	s.Faults = fault.NewLog(slog.New(slog.NewTextHandler(&s.log, nil)))
	var err error
	s.DB, err = db.Open(tb.Context(), database, s.Faults)
	s.check(err)
	tb.Cleanup(func() { s.check(s.DB.Close()) })
	s.Store = store.New(s.DB, s.Now, s.Faults)
	s.NewSeed = Seeds(tb)
	return s
}

// Now reads the clock.
func (s *Store) Now() play.Time { return play.Time(s.now.Load()) }

// SetClock sets it.
func (s *Store) SetClock(to play.Time) { s.now.Store(int64(to)) }

// Logged returns all that Faults has logged.
func (s *Store) Logged() string {
	s.log.mu.Lock()
	defer s.log.mu.Unlock()
	return s.log.text.String()
}

// Exec runs a statement behind the store's back.
func (s *Store) Exec(query string, args ...any) {
	s.tb.Helper()
	s.check(s.DB.Write(s.tb.Context(), "set up a test", func(t *db.Tx) error { return t.Exec(query, args...) }))
}

func (s *Store) check(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

type buffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}
