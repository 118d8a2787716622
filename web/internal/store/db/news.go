package db

import (
	"context"
	"sync"
)

// News tells which players have changed, other than through their own live.Table on this server.
type News struct {
	Players []int64
	// Audiences lists the players whose followers on other servers have changed.
	Audiences []int64
	// Stops lists the players whose autoplay someone on another server has asked to end.
	Stops []int64
	// Cheers holds what spectators on other servers have sent, by player.
	Cheers []Cheered
	// Anyone is set if any player or audience may have changed.
	Anyone bool
}

// Cheers counts each kind of a spectator's reactions.
type Cheers [3]int64

// Cheered is some cheers for a player.
type Cheered struct {
	Player int64
	Cheers
}

// A newsBox gathers news until it is fetched.
type newsBox struct {
	mu     sync.Mutex
	news   News
	filled chan struct{}
}

func newNewsBox() *newsBox { return &newsBox{filled: make(chan struct{}, 1)} }

func (b *newsBox) add(more News) {
	const tooMany = 100_000
	b.mu.Lock()
	defer b.mu.Unlock()
	b.news.Players = append(b.news.Players, more.Players...)
	b.news.Audiences = append(b.news.Audiences, more.Audiences...)
	b.news.Stops = append(b.news.Stops, more.Stops...)
	b.news.Cheers = append(b.news.Cheers, more.Cheers...)
	if more.Anyone || b.news.Anyone || len(b.news.Players)+len(b.news.Audiences)+len(b.news.Stops)+len(b.news.Cheers) > tooMany {
		b.news = News{Anyone: true}
	}
	select {
	case b.filled <- struct{}{}:
	default: // a signal is waiting already
	}
}

func (b *newsBox) take(ctx context.Context) (News, error) {
	select {
	case <-b.filled:
	case <-ctx.Done():
		return News{}, ctx.Err()
	}
	return b.drain(), nil
}

func (b *newsBox) drain() (news News) {
	b.mu.Lock()
	defer b.mu.Unlock()
	news, b.news = b.news, News{}
	return news
}

// NextNews waits for news, or for the end of ctx.
func (db *DB) NextNews(ctx context.Context) (News, error) { return db.writer.news.take(ctx) }
