// Package coaching runs the coach's searches on a bounded pool, so that however
// many ask for them, ordinary play keeps half of the cores.
package coaching

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/reason"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
)

const (
	// queuedPerWorker keeps the wait for a hint to about a tenth of a second.
	queuedPerWorker = 32
	// Autoplays and reviews have reservations of their own, so that neither can crowd out the other.
	autoplaysPerWorker, reviewsPerWorker = 500, 500
)

// ErrBusy means that the pool has no room now, or has stopped.
var ErrBusy = errors.New("the coach is busy")

// A Pool is the coach's workers. Hints and reservations take turns, so neither can starve the
// other. An address has one search of each kind in the pool at a time, so addresses take turns too.
type Pool struct {
	workers            int
	hints              chan *search
	steps              chan *search // unbuffered: each reservation waits with one search at most
	autoplays, reviews reservations
	stopped            chan struct{}
}

type search struct {
	cancelled func() error
	run       func(*coach.Coach)
	done      chan error // takes nil, or a panic
	// slot is held until a worker has dealt with the search. Otherwise an address could fill the queue with those that it has given up.
	slot limit.Slot
}

// NewPool returns a pool that works while Run does.
func NewPool(workers int) *Pool {
	return &Pool{
		workers:   workers,
		hints:     make(chan *search, workers*queuedPerWorker),
		steps:     make(chan *search),
		autoplays: make(reservations, workers*autoplaysPerWorker),
		reviews:   make(reservations, workers*reviewsPerWorker),
		stopped:   make(chan struct{}),
	}
}

// Run works until ctx ends.
func (p *Pool) Run(ctx context.Context) {
	defer close(p.stopped)
	var workers sync.WaitGroup
	for range p.workers {
		workers.Go(func() { p.work(ctx) })
	}
	workers.Wait()
}

func (p *Pool) work(ctx context.Context) {
	own := sync.OnceValue(coach.New)
	for {
		select {
		case s := <-p.hints:
			s.runOn(own)
		case s := <-p.steps:
			s.runOn(own)
		case <-ctx.Done():
			return
		}
		runtime.Gosched() // moves that are waiting for this core go first
	}
}

func (s *search) runOn(c func() *coach.Coach) {
	defer s.slot.Release()
	s.done <- fault.Catch(func() error {
		if s.cancelled() == nil {
			s.run(c())
		}
		return nil
	})
}

func newSearch(ctx context.Context, run func(*coach.Coach)) *search {
	return &search{cancelled: ctx.Err, run: run, done: make(chan error, 1)}
}

// wait returns nil once s has run. After an error, s may still be running.
func (p *Pool) wait(ctx context.Context, s *search) error {
	select {
	case err := <-s.done:
		return cmp.Or(err, ctx.Err())
	case <-ctx.Done():
		return ctx.Err()
	case <-p.stopped:
		return ErrBusy
	}
}

// Analyse advises on one position and finds the reasons, or is refused at once.
func (p *Pool) Analyse(ctx context.Context, g game.Game) (reason.Analysis, error) {
	return p.AnalyseIn(ctx, g, View{Level: ByCoach})
}

// AnalyseIn is Analyse by a level's chances. Where the view has none, the coach's own stand in.
func (p *Pool) AnalyseIn(ctx context.Context, g game.Game, v View) (reason.Analysis, error) {
	explain := func(advice coach.Advice) reason.Analysis { return reason.Explain(g.Rules, g.Board, advice) }
	return advise(g, v, explain, func(run func(*coach.Coach)) error { return p.ask(ctx, run) })
}

// Chance returns that of a board in a view that it has. The coach's is with its best move, and may be of no goal.
func (p *Pool) Chance(ctx context.Context, g game.Game, v View) (goal game.Tile, chance float64, err error) {
	if !v.Level.Valid() {
		judged, err := p.AnalyseIn(ctx, g, v)
		return judged.Goal, judged.Options[judged.Best].Chance, err
	}
	var found float64
	if err := p.ask(ctx, func(*coach.Coach) { found = v.Level.Chance(g.Rules, g.Board, v.Goal) }); err != nil {
		return game.Empty, 0, err
	}
	return v.Goal, found, nil
}

// ask runs one search among the hints, or is refused at once.
func (p *Pool) ask(ctx context.Context, run func(*coach.Coach)) error {
	defer limit.Pause(ctx)()
	slot, err := limit.Take(ctx, limit.Hints, 1)
	if err != nil {
		return err
	}
	s := newSearch(ctx, run)
	s.slot = slot
	select {
	case p.hints <- s:
		return p.wait(ctx, s)
	default:
		slot.Release()
		return ErrBusy
	}
}

// advise shows the coach the board and the rules, and nothing else of a game. It returns what then makes of the advice.
func advise[T any](g game.Game, v View, then func(coach.Advice) T, do func(func(*coach.Coach)) error) (T, error) {
	var result, none T
	var refusal error
	err := do(func(c *coach.Coach) {
		var advice coach.Advice
		switch {
		case v.Level.Valid() && rival.HasChances(g.Rules, g.Board.Size(), v.Goal) && g.Board.Top() < v.Goal:
			advice, refusal = v.Level.Advise(g.Rules, g.Board, v.Goal)
		case v.Level == ByCoach && v.Goal != game.Empty:
			advice, refusal = c.AdviseFor(g.Rules, g.Board, v.Goal)
		default:
			advice, refusal = c.Advise(g.Rules, g.Board)
		}
		result = then(advice)
	})
	if err != nil {
		return none, err
	}
	return result, refusal
}

// A Reservation is room in the pool for a long run of searches, one at a time.
type Reservation struct {
	pool *Pool
	kind reservations
	slot limit.Slot
}

// reservations holds a value for each reservation of one kind that is taken.
type reservations chan struct{}

// ReserveAutoplay returns a reservation, which the caller must Release, or is refused at once.
func (p *Pool) ReserveAutoplay(ctx context.Context) (Reservation, error) {
	return p.reserve(ctx, p.autoplays, leastMoves)
}

func (p *Pool) reserve(ctx context.Context, kind reservations, moves int) (Reservation, error) {
	slot, err := limit.Take(ctx, limit.CoachJobs, moves)
	if err != nil {
		return Reservation{}, err
	}
	select {
	case kind <- struct{}{}:
		return Reservation{p, kind, slot}, nil
	default:
		slot.Release()
		return Reservation{}, ErrBusy
	}
}

// Release gives the reservation back. It must be called once.
func (r Reservation) Release() {
	r.slot.Release()
	<-r.kind
}

// Best waits for its turn, and returns the coach's move.
func (r Reservation) Best(ctx context.Context, g game.Game) (game.Direction, error) {
	best := func(advice coach.Advice) game.Direction { return advice.Best }
	return advise(g, View{Level: ByCoach}, best, func(run func(*coach.Coach)) error { return r.do(ctx, run) })
}

func (r Reservation) do(ctx context.Context, run func(*coach.Coach)) error {
	slot, err := limit.Take(ctx, limit.CoachSteps, 1)
	if err != nil {
		return err
	}
	defer slot.Release()
	step := newSearch(ctx, run)
	select {
	case r.pool.steps <- step:
		return r.pool.wait(ctx, step)
	case <-r.pool.stopped:
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}
