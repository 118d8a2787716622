package store_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"live2048/web/internal/limit"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
)

func TestOnlyOneServerReceivesAPoll(t *testing.T) {
	stores, tab, expires := twoStores(t), []byte("tab"), storetest.Start.Add(time.Minute)
	for _, serial := range []uint64{9, 10, 255, 256, 1 << 40} {
		var received atomic.Int64
		var all sync.WaitGroup
		for i := range 4 {
			all.Go(func() {
				if err := stores[i%2].ReceivePoll(t.Context(), tab, serial, expires); err == nil {
					received.Add(1)
				} else {
					wantError(t, "the same poll", err, store.ErrReceived)
				}
			})
		}
		if all.Wait(); received.Load() != 1 {
			t.Errorf("poll %d was received %d times", serial, received.Load())
		}
	}
	wantError(t, "an earlier poll", stores[0].ReceivePoll(t.Context(), tab, 257, expires), store.ErrReceived)
	check(t, stores[0].ReceivePoll(t.Context(), []byte("another tab"), 1, expires))
}

func TestAPollWaitsBehindTheCommandsOfItsAddress(t *testing.T) {
	s, tab, expires := newStore(t), []byte("tab"), storetest.Start.Add(time.Minute)
	ctx := limit.WithAccount(t.Context(), limit.New().Of(limit.Client{}))
	commands := must(limit.Take(ctx, limit.Commands, limit.All))
	impatient, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	wantError(t, "a poll behind a full queue", s.ReceivePoll(impatient, tab, 1, expires), context.DeadlineExceeded)
	commands.Release()
	check(t, s.ReceivePoll(ctx, tab, 1, expires))
}
