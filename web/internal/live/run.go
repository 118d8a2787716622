package live

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// Run reloads the tables of players who are changed elsewhere, and ends races
// on time, until ctx ends. It calls stopAutoplay when another server asks for that.
func (h *Hub) Run(ctx context.Context, stopAutoplay func(playerID int64)) {
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { h.faults.Every(ctx, "reload stale tables", time.Second, h.reloadStale) })
	background.Go(func() { h.watchDeadlines(ctx) })
	if h.cluster != nil {
		background.Go(func() { h.cluster.run(ctx) })
	}
	for news, err := h.db.NextNews(ctx); err == nil; news, err = h.db.NextNews(ctx) {
		h.faults.Guard("follow the news", func() error {
			h.applyNews(ctx, news, stopAutoplay)
			return nil
		})
	}
}

func (h *Hub) applyNews(ctx context.Context, news db.News, stopAutoplay func(playerID int64)) {
	for _, id := range news.Stops {
		h.faults.Guard("stop autoplay", func() error {
			stopAutoplay(id)
			return nil
		})
	}
	for _, cheered := range news.Cheers {
		for _, t := range h.tablesOf([]int64{cheered.Player}) {
			t.Broadcast.hearCheers(cheered.Cheers)
		}
	}
	h.cluster.schedule(func(due *pendingExchange) {
		due.all, due.heard = due.all || news.Anyone, append(due.heard, news.Audiences...)
	})
	if news.Anyone {
		h.reloadAll(ctx, h.allTables(), (*Table).refresh)
	} else {
		h.reloadAll(ctx, h.tablesOf(news.Players), (*Table).catchUp)
	}
}

// reloadStale reloads the tables whose view may be stale after a database error.
func (h *Hub) reloadStale(ctx context.Context) error {
	for _, t := range h.allTables() {
		if !t.maybeStale.Swap(false) {
			continue
		}
		if err := ignoreNotFound(t.catchUp(ctx)); err != nil || ctx.Err() != nil {
			return err // the others would fail in the same way
		}
		h.cluster.announce(t)
	}
	return nil
}

// reloadAll reads tables from the store, a few at a time. One that fails is retried by reloadStale.
func (h *Hub) reloadAll(ctx context.Context, tables []*Table, read func(*Table, context.Context) error) {
	const atOnce = 4
	var work sync.WaitGroup
	for some := range slices.Chunk(tables, max(1, (len(tables)+atOnce-1)/atOnce)) {
		work.Go(func() {
			for i := 0; i < len(some) && ctx.Err() == nil; i++ {
				h.faults.Guard("update a table", func() error { return ignoreNotFound(read(some[i], ctx)) })
			}
		})
	}
	work.Wait()
}

// ignoreNotFound drops the error for something that has been deleted, which need not be logged.
func ignoreNotFound(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
