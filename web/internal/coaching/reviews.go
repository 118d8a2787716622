package coaching

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	// maxWait is how long Get waits for a review before it tells the progress.
	maxWait = 600 * time.Millisecond
	// abandonAfter ends a review that nobody has asked about for so long.
	abandonAfter = 4 * time.Second
	// A game is in memory while it is reviewed. It counts as leastMoves at least, and all together may have maxMoves.
	leastMoves, maxMoves = 4_000, 4_000_000
)

// Reviews makes each game's review once, for as long as someone waits for it, and keeps it.
type Reviews struct {
	pool   *Pool
	store  *store.Store
	faults *fault.Log

	mu      sync.Mutex
	running map[subject]*review
	moves   int // of all that are running
}

// A subject is a game with one set of moves, in one view. Undo makes another, and moves the time of play.
type subject struct {
	gameID, playedAt int64
	view             View
}

type review struct {
	judged  atomic.Int64
	abandon *time.Timer
	done    chan struct{}
	report  *Report // set with err, before done is closed
	err     error
}

// NewReviews returns the reviews of the games in s.
func NewReviews(pool *Pool, s *store.Store, faults *fault.Log) *Reviews {
	return &Reviews{pool: pool, store: s, faults: faults, running: map[subject]*review{}}
}

// ErrUnfinished refuses the review of a game that is still being played.
var ErrUnfinished = errors.New("the game has no review yet")

// Get returns as much of a game's report as the viewer may see, told in a view, if it is there soon.
// Otherwise it returns how many moves are judged, and the caller should soon ask again.
func (r *Reviews) Get(ctx context.Context, g *play.Game, sight play.Sight, v View) (report *Report, judged int, err error) {
	if !sight.Review {
		return nil, 0, ErrUnfinished
	}
	if report, err = r.stored(ctx, g); report == nil && err == nil {
		report, judged, err = r.await(ctx, g, nil, View{})
	}
	if report != nil && report.in(v) == nil {
		report, judged, err = r.await(ctx, g, report, report.complete(v))
	}
	return report.shown(g, sight, v), judged, err
}

// Kept is Get for the default view, but returns nil at once if the report has yet to be made.
func (r *Reviews) Kept(ctx context.Context, g *play.Game, sight play.Sight) (*Report, error) {
	report, err := r.stored(ctx, g)
	return report.shown(g, sight, View{}), err
}

// shown returns what a viewer may see of a report, which may be nil.
func (r *Report) shown(g *play.Game, sight play.Sight, v View) *Report {
	if r == nil {
		return nil
	}
	if sight.Advice {
		return r.in(v)
	}
	return r.in(v).Until(g.State().Moves)
}

// await waits at most maxWait for what judge makes of these arguments.
func (r *Reviews) await(ctx context.Context, g *play.Game, kept *Report, v View) (report *Report, judged int, err error) {
	running, err := r.join(ctx, g, kept, v)
	if err != nil {
		return nil, 0, err
	}
	defer limit.Pause(ctx)()
	select {
	case <-running.done:
		return running.report, 0, running.err
	case <-time.After(maxWait):
		return nil, int(running.judged.Load()), nil
	case <-ctx.Done():
		return nil, 0, ctx.Err()
	}
}

func (r *Reviews) stored(ctx context.Context, g *play.Game) (*Report, error) {
	kept, err := r.store.Review(ctx, g)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return decodeReport(kept), err
}

func (r *Reviews) join(ctx context.Context, g *play.Game, kept *Report, v View) (*review, error) {
	key := subject{g.ID, int64(g.PlayedAt), v}
	r.mu.Lock()
	defer r.mu.Unlock()
	// If its timer has fired, a review is on its way out.
	if running := r.running[key]; running != nil && running.abandon.Stop() {
		running.abandon.Reset(abandonAfter)
		return running, nil
	}
	moves := max(g.Leg.End().Moves, leastMoves)
	if r.moves+moves > maxMoves && r.moves > 0 {
		return nil, ErrBusy
	}
	reservation, err := r.pool.reserve(ctx, r.pool.reviews, moves)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(limit.Background(ctx))
	running := &review{abandon: time.AfterFunc(abandonAfter, cancel), done: make(chan struct{})}
	r.running[key], r.moves = running, r.moves+moves
	go func() {
		defer cancel()
		running.err = fault.Catch(func() (err error) {
			running.report, err = r.judge(ctx, &job{Reservation: reservation, game: g, judged: &running.judged}, kept, v)
			return err
		})
		if !errors.Is(running.err, ErrBusy) && !errors.Is(running.err, store.ErrNotFound) && !errors.Is(running.err, store.ErrStale) {
			r.faults.Report("review a game", running.err) // there may be nobody left to tell
		}
		reservation.Release()
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.moves -= moves; r.running[key] == running {
			delete(r.running, key)
		}
		running.abandon.Stop()
		close(running.done)
	}()
	return running, nil
}
