package limit

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// A Queue bounds how much of one kind of work a client may have under way.
// What does not fit waits behind that client's own work, and so delays nobody else.
type Queue int

// The queues.
const (
	Requests   Queue = iota // that are being worked on
	Buffers                 // bytes of large bodies that wait for the network
	Transfers               // imports and downloads
	Commands                // changes to games, on their way through the writer
	FeedReads               // of the feeds that the client has opened
	Hints                   // in the coach's pool
	CoachSteps              // of autoplays, reviews and ghosts
	CoachJobs               // autoplays and reviews under way, in moves
	queues
)

// All is the weight of work that must be alone in its queue.
const All = math.MaxInt32

var queueSizes = [queues]struct {
	size       int64
	maxWaiting int32
	maxWait    time.Duration // 0 for no limit
	refusal    error
}{
	Requests:   {4, 1000, 15 * time.Second, ErrRequests},
	Buffers:    {16 << 20, 1000, 10 * time.Second, ErrRequests},
	Transfers:  {8, 250, 20 * time.Second, ErrTransfers},
	Commands:   {size: 32, maxWaiting: math.MaxInt32},
	FeedReads:  {size: 1, maxWaiting: math.MaxInt32},
	Hints:      {size: 1, maxWaiting: 250, refusal: ErrCoaching},
	CoachSteps: {size: 1, maxWaiting: math.MaxInt32},
	CoachJobs:  {size: 1_000_000, refusal: ErrCoaching},
}

type queue struct {
	room    *semaphore.Weighted
	waiting atomic.Int32
}

func (u *usage) queuesAreEmpty() bool {
	for kind, q := range u.queues {
		if q == nil {
			continue
		}
		if !q.room.TryAcquire(queueSizes[kind].size) {
			return false
		}
		q.room.Release(queueSizes[kind].size)
	}
	return true
}

// A Slot is room in a queue. It is for one goroutine at a time. The zero Slot holds nothing.
type Slot struct {
	room   *semaphore.Weighted
	weight int64
	held   bool
}

// Take waits for room in a queue of the context's client, or refuses. The caller must Release the slot.
func Take(ctx context.Context, kind Queue, weight int) (Slot, error) {
	sizes := &queueSizes[kind]
	var q *queue
	_ = AccountOf(ctx).use(func(u *usage) error { // it refuses nothing
		if u.queues[kind] == nil {
			u.queues[kind] = &queue{room: semaphore.NewWeighted(sizes.size)}
		}
		q = u.queues[kind]
		return nil
	})
	if q == nil {
		return Slot{}, nil
	}
	slot := Slot{room: q.room, weight: min(int64(weight), sizes.size)}
	if slot.held = q.room.TryAcquire(slot.weight); slot.held {
		return slot, nil
	}
	defer q.waiting.Add(-1)
	if q.waiting.Add(1) > sizes.maxWaiting {
		return Slot{}, sizes.refusal
	}
	if sizes.maxWait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, sizes.maxWait, sizes.refusal)
		defer cancel()
	}
	if slot.held = q.room.Acquire(ctx, slot.weight) == nil; !slot.held {
		return Slot{}, context.Cause(ctx)
	}
	return slot, nil
}

// Release gives the room back. It may be called more than once.
func (s *Slot) Release() {
	if s.held {
		s.held = false
		s.room.Release(s.weight)
	}
}
