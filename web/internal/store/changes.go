package store

import (
	"context"
	"sync"
)

// Changes tells whose seats have been changed by anyone but the holder of the seat.
type Changes struct {
	Players []int64
	// Audiences lists the players whose followers on other servers have changed.
	Audiences []int64
	// Stops lists the players whose autoplay someone on another server has asked to end.
	Stops []int64
	// Anyone is set if any seat or audience may have changed.
	Anyone bool
}

// A changeBox gathers changes until they are fetched.
type changeBox struct {
	mu      sync.Mutex
	changes Changes
	filled  chan struct{}
}

func newChangeBox() *changeBox { return &changeBox{filled: make(chan struct{}, 1)} }

func (b *changeBox) add(more Changes) {
	const tooMany = 100_000
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changes.Players = append(b.changes.Players, more.Players...)
	b.changes.Audiences = append(b.changes.Audiences, more.Audiences...)
	b.changes.Stops = append(b.changes.Stops, more.Stops...)
	if more.Anyone || b.changes.Anyone || len(b.changes.Players)+len(b.changes.Audiences)+len(b.changes.Stops) > tooMany {
		b.changes = Changes{Anyone: true}
	}
	select {
	case b.filled <- struct{}{}:
	default: // a signal is waiting already
	}
}

func (b *changeBox) take(ctx context.Context) (Changes, error) {
	select {
	case <-b.filled:
	case <-ctx.Done():
		return Changes{}, ctx.Err()
	}
	return b.drain(), nil
}

func (b *changeBox) drain() (changes Changes) {
	b.mu.Lock()
	defer b.mu.Unlock()
	changes, b.changes = b.changes, Changes{}
	return changes
}

// NextChanges waits for changes, or for the end of ctx.
func (s *Store) NextChanges(ctx context.Context) (Changes, error) { return s.writer.changes.take(ctx) }
