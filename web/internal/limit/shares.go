package limit

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// A Share is how much of something a client may have at once. What does not fit
// waits in that client's own queue, and so stands ahead of nobody else.
type Share int

// The shares.
const (
	Answers     Share = iota // requests that are being worked on, in parts of Whole
	Buffers                  // bytes of large bodies that wait for the network
	Transfers                // imports and downloads
	Archives                 // bytes of uploaded zip files
	Commands                 // changes to games, on their way through the writer
	FeedReads                // of the feeds that the client has opened
	Hints                    // in the coach's pool
	CoachSteps               // of autoplays and reviews, in the coach's pool
	Autoplays                // under way
	ReviewMoves              // of the reviews under way
	shares
)

// Whole is all of Answers: what a request takes whose work grows with a history or a game.
const Whole = 4

const anyNumber = math.MaxInt32

var allotments = [shares]struct {
	size     int64
	waiting  int32         // how many may wait
	patience time.Duration // and for how long, unless that is 0
	refusal  error
}{
	Answers:     {Whole, 1000, 15 * time.Second, ErrRequests},
	Buffers:     {16 << 20, 1000, 10 * time.Second, ErrRequests},
	Transfers:   {8, 250, 20 * time.Second, ErrTransfers},
	Archives:    {32 << 20, 8, 20 * time.Second, ErrTransfers},
	Commands:    {size: 32, waiting: anyNumber},
	FeedReads:   {size: 1, waiting: anyNumber},
	Hints:       {size: 1, waiting: 250, refusal: ErrCoaching},
	CoachSteps:  {size: 1, waiting: anyNumber},
	Autoplays:   {size: 250, refusal: ErrCoaching},
	ReviewMoves: {size: 1_000_000, refusal: ErrCoaching},
}

type queue struct {
	parts   *semaphore.Weighted
	waiting atomic.Int32
}

func (u *usage) sharesAreFree() bool {
	for share, q := range u.queues {
		if q == nil {
			continue
		}
		if !q.parts.TryAcquire(allotments[share].size) {
			return false
		}
		q.parts.Release(allotments[share].size)
	}
	return true
}

// A Turn is a part of a share. It is for one goroutine at a time. The zero Turn holds nothing.
type Turn struct {
	from  *semaphore.Weighted
	parts int64
	held  bool
}

// Take waits for some parts of a share, or for all if it has fewer, or refuses. The caller must Release them.
func (a Account) Take(ctx context.Context, share Share, parts int) (Turn, error) {
	allotted := &allotments[share]
	var q *queue
	_ = a.use(func(u *usage) error { // it refuses nothing
		if u.queues[share] == nil {
			u.queues[share] = &queue{parts: semaphore.NewWeighted(allotted.size)}
		}
		q = u.queues[share]
		return nil
	})
	if q == nil {
		return Turn{}, nil
	}
	turn := Turn{from: q.parts, parts: min(int64(parts), allotted.size)}
	if turn.held = q.parts.TryAcquire(turn.parts); turn.held {
		return turn, nil
	}
	defer q.waiting.Add(-1)
	if q.waiting.Add(1) > allotted.waiting {
		return Turn{}, allotted.refusal
	}
	if allotted.patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, allotted.patience, allotted.refusal)
		defer cancel()
	}
	err := turn.Resume(ctx)
	return turn, err
}

// Held reports whether the parts are held now.
func (t *Turn) Held() bool { return t.held }

// Release gives the parts back, if they are held.
func (t *Turn) Release() {
	if t.held {
		t.held = false
		t.from.Release(t.parts)
	}
}

// Resume takes a released turn again, behind those who are waiting. It fails only if ctx ends.
func (t *Turn) Resume(ctx context.Context) error {
	if t.from == nil || t.held {
		return nil
	}
	if t.from.Acquire(ctx, t.parts) != nil {
		return context.Cause(ctx)
	}
	t.held = true
	return nil
}
