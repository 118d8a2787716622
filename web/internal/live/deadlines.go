package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/play"
)

// deadlineCheckEvery is how often new deadlines are looked for. A deadline is always set further ahead than that.
const deadlineCheckEvery = 500 * time.Millisecond

// watchDeadlines ends each race on time, whether or not anyone watches it. Every
// server runs it, and the first to reach a race decides it.
func (h *Hub) watchDeadlines(ctx context.Context) {
	for pause := time.Duration(0); fault.Sleep(ctx, pause); {
		pause = deadlineCheckEvery
		h.faults.Guard("meet deadlines", func() error {
			next, err := h.MeetDeadlines(ctx)
			if next != 0 {
				pause = min(pause, next.Sub(h.now()))
			}
			return err
		})
	}
}

// MeetDeadlines decides the races that are due, and returns the next deadline, or 0.
func (h *Hub) MeetDeadlines(ctx context.Context) (play.Time, error) {
	const atOnce = 100 // they share a commit
	for {
		deadlines, err := h.store.Deadlines(ctx, atOnce)
		now := h.now()
		switch {
		case len(deadlines) == 0:
			return 0, err
		case deadlines[0].At > now:
			return deadlines[0].At, nil
		}
		errs := make([]error, len(deadlines))
		var all sync.WaitGroup
		for i, deadline := range deadlines {
			if deadline.At <= now {
				all.Go(func() { errs[i] = fault.Catch(func() error { return h.store.MeetDeadline(ctx, deadline.RaceKey) }) })
			}
		}
		all.Wait()
		if err := errors.Join(errs...); err != nil {
			return 0, err
		}
	}
}
