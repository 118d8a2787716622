// Package feed follows things that are made of many games: the lobby and races.
//
// Lobbies.candidates.mu is held while waiting for the database, and is taken before
// any lock of package live. The other locks here are never held together with another.
package feed

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// Feeds holds the open feeds of one kind, such as races, by key.
// Each is read from the store at a steady pace while anyone looks at it, so its
// cost depends neither on how fast those games move nor on how many look.
type Feeds[T any] struct {
	faults *fault.Log
	every  func(last *T) time.Duration
	read   func(ctx context.Context, key string, last T) (T, error)

	mu   sync.Mutex
	open map[string]*Feed[T]
}

// A Feed is one race or the lobby, with its followers.
type Feed[T any] struct {
	feeds     *Feeds[T]
	key       string
	stop      context.CancelFunc
	users     int // guarded by feeds.mu, as is followers
	followers map[live.Follower]struct{}
	latest    atomic.Pointer[Snapshot[T]]
}

// A Snapshot is a feed at one moment. Like a View, it never changes.
type Snapshot[T any] struct {
	Value T
	live.Renderings
}

func newFeeds[T any](faults *fault.Log, every func(*T) time.Duration, read func(context.Context, string, T) (T, error)) *Feeds[T] {
	return &Feeds[T]{faults: faults, every: every, read: read, open: map[string]*Feed[T]{}}
}

// Read returns a feed's value as it is now.
func (fs *Feeds[T]) Read(ctx context.Context, key string) (T, error) {
	var last T
	fs.mu.Lock()
	if f := fs.open[key]; f != nil {
		last = f.Latest().Value
	}
	fs.mu.Unlock()
	return fs.read(ctx, key, last)
}

// Open returns a feed, which the caller must Close. If it was open already, it may
// be older than what Read has just returned. If not, its reads count against the limits of the context's client.
func (fs *Feeds[T]) Open(ctx context.Context, key string) (*Feed[T], error) {
	if f := fs.use(ctx, key, nil); f != nil {
		return f, nil
	}
	value, err := fs.Read(ctx, key)
	if err != nil {
		return nil, err
	}
	return fs.use(ctx, key, &Snapshot[T]{Value: value}), nil
}

// use returns the open feed with one more user. Given a first snapshot, it opens one if need be.
func (fs *Feeds[T]) use(ctx context.Context, key string, first *Snapshot[T]) *Feed[T] {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.open[key]
	if f == nil && first != nil {
		ctx, stop := context.WithCancel(limit.Background(ctx)) //nolint:gosec // Close calls it
		f = &Feed[T]{feeds: fs, key: key, stop: stop, followers: map[live.Follower]struct{}{}}
		f.latest.Store(first)
		fs.open[key] = f
		go f.poll(ctx)
	}
	if f != nil {
		f.users++
	}
	return f
}

// Close ends one use of the feed.
func (f *Feed[T]) Close() {
	f.feeds.mu.Lock()
	defer f.feeds.mu.Unlock()
	if f.users--; f.users == 0 {
		f.stop()
		delete(f.feeds.open, f.key)
	}
}

// Latest returns the newest snapshot.
func (f *Feed[T]) Latest() *Snapshot[T] { return f.latest.Load() }

// Follow adds a follower, who must Leave before closing the feed.
func (f *Feed[T]) Follow(follower live.Follower) {
	f.feeds.mu.Lock()
	defer f.feeds.mu.Unlock()
	f.followers[follower] = struct{}{}
}

// Leave removes a follower.
func (f *Feed[T]) Leave(follower live.Follower) {
	f.feeds.mu.Lock()
	defer f.feeds.mu.Unlock()
	delete(f.followers, follower)
}

func (f *Feed[T]) poll(ctx context.Context) {
	for fault.Sleep(ctx, f.feeds.every(&f.Latest().Value)) {
		f.feeds.faults.Guard("read a feed", func() error {
			slot, err := limit.Take(ctx, limit.FeedReads, 1)
			if err != nil {
				return err
			}
			defer slot.Release()
			if err := f.update(ctx); !errors.Is(err, store.ErrNotFound) { // a deleted race is no fault
				return err
			}
			return nil
		})
	}
}

// update publishes a new snapshot if anything has changed. After an error, followers keep the last one.
func (f *Feed[T]) update(ctx context.Context) error {
	last := f.Latest().Value
	value, err := f.feeds.read(ctx, f.key, last)
	if err != nil || reflect.DeepEqual(value, last) {
		return err
	}
	f.latest.Store(&Snapshot[T]{Value: value})
	f.feeds.mu.Lock()
	followers := slices.Collect(maps.Keys(f.followers))
	f.feeds.mu.Unlock()
	for _, follower := range followers {
		follower.Wake()
	}
	return nil
}
