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

// Run keeps the tables in step with what others write, and meets the races'
// deadlines, until ctx ends. It calls stopAutoplay when another server asks for that.
func (h *Hub) Run(ctx context.Context, stopAutoplay func(playerID int64)) {
	var chores sync.WaitGroup
	defer chores.Wait()
	chores.Go(func() { h.faults.Every(ctx, "mend tables", time.Second, h.mend) })
	chores.Go(func() { h.referee(ctx) })
	if h.cluster != nil {
		chores.Go(func() { h.cluster.run(ctx) })
	}
	for news, err := h.db.NextNews(ctx); err == nil; news, err = h.db.NextNews(ctx) {
		h.faults.Guard("follow the news", func() error {
			h.follow(ctx, news, stopAutoplay)
			return nil
		})
	}
}

func (h *Hub) follow(ctx context.Context, news db.News, stopAutoplay func(playerID int64)) {
	for _, id := range news.Stops {
		h.faults.Guard("stop autoplay", func() error {
			stopAutoplay(id)
			return nil
		})
	}
	h.cluster.note(func(due *clusterDue) {
		due.all, due.heard = due.all || news.Anyone, append(due.heard, news.Audiences...)
	})
	if news.Anyone {
		h.update(ctx, h.allTables(), (*Table).refresh)
	} else {
		h.update(ctx, h.tablesOf(news.Players), (*Table).catchUp)
	}
}

// mend catches up the tables that a fault has left behind.
func (h *Hub) mend(ctx context.Context) error {
	for _, t := range h.allTables() {
		if !t.behind.Swap(false) {
			continue
		}
		if err := unlessGone(t.catchUp(ctx)); err != nil || ctx.Err() != nil {
			return err // the fault lasts, and the others would only meet it too
		}
		h.cluster.announce(t)
	}
	return nil
}

// update reads tables from the store, a few at a time. One that fails is left to mend.
func (h *Hub) update(ctx context.Context, tables []*Table, read func(*Table, context.Context) error) {
	const atOnce = 4
	var work sync.WaitGroup
	for some := range slices.Chunk(tables, max(1, (len(tables)+atOnce-1)/atOnce)) {
		work.Go(func() {
			for i := 0; i < len(some) && ctx.Err() == nil; i++ {
				h.faults.Guard("update a table", func() error { return unlessGone(read(some[i], ctx)) })
			}
		})
	}
	work.Wait()
}

// unlessGone returns nil for something that has been deleted, which is no fault.
func unlessGone(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
