// Package coaching runs the coach's searches on a bounded pool, so that however
// many ask for them, ordinary play keeps half of the cores.
package coaching

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"live2048/game"
	"live2048/game/coach"
)

const (
	// queuedPerWorker keeps the wait for a hint to about a tenth of a second.
	queuedPerWorker = 32
	// Autoplays and reviews have places of their own, so that neither can crowd out the other.
	autoplaysPerWorker, reviewsPerWorker = 24, 8
)

// ErrBusy means that the pool has no room now, or has stopped.
var ErrBusy = errors.New("the coach is busy")

// A Pool is the coach's workers. Hints and lessons take turns, so neither can starve the other.
type Pool struct {
	workers            int
	hints              chan *search
	lessons            chan *search // unbuffered: each lesson waits with one search at most
	autoplays, reviews places
	stopped            chan struct{}
}

type search struct {
	cancelled func() error
	run       func(*coach.Coach)
	done      chan any // takes nil, or the value of a panic
}

// NewPool returns a pool that works while Run does.
func NewPool() *Pool {
	workers := max(1, runtime.GOMAXPROCS(0)/2)
	return &Pool{
		workers:   workers,
		hints:     make(chan *search, workers*queuedPerWorker),
		lessons:   make(chan *search),
		autoplays: make(places, workers*autoplaysPerWorker),
		reviews:   make(places, workers*reviewsPerWorker),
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
			s.runOn(own())
		case s := <-p.lessons:
			s.runOn(own())
		case <-ctx.Done():
			return
		}
		runtime.Gosched() // moves that are waiting for this core go first
	}
}

func (s *search) runOn(c *coach.Coach) {
	defer func() { s.done <- recover() }()
	if s.cancelled() == nil {
		s.run(c)
	}
}

func newSearch(ctx context.Context, run func(*coach.Coach)) *search {
	return &search{cancelled: ctx.Err, run: run, done: make(chan any, 1)}
}

// wait returns nil once s has run. After an error, s may still be running.
func (p *Pool) wait(ctx context.Context, s *search) error {
	select {
	case cause := <-s.done:
		if cause != nil {
			panic(cause) // in the asker's goroutine, where it ends one connection
		}
		return ctx.Err()
	case <-ctx.Done():
		return ctx.Err()
	case <-p.stopped:
		return ErrBusy
	}
}

// Hint advises on one position, or fails at once with ErrBusy.
func (p *Pool) Hint(ctx context.Context, g game.Game) (coach.Advice, error) {
	return advise(g, func(run func(*coach.Coach)) error {
		s := newSearch(ctx, run)
		select {
		case p.hints <- s:
			return p.wait(ctx, s)
		default:
			return ErrBusy
		}
	})
}

// advise shows the coach the board and the rules, and nothing else of a game.
func advise(g game.Game, do func(func(*coach.Coach)) error) (coach.Advice, error) {
	var advice coach.Advice
	var refusal error
	if err := do(func(c *coach.Coach) { advice, refusal = c.Advise(g.Rules, g.Board) }); err != nil {
		return coach.Advice{}, err
	}
	return advice, refusal
}

// A Lesson is a place in the pool for a long run of searches, one at a time.
type Lesson struct {
	pool *Pool
	kind places
}

// places holds a value for each lesson of one kind.
type places chan struct{}

// Enrol returns a lesson for an autoplay, which the caller must End, or fails at once with ErrBusy.
func (p *Pool) Enrol() (Lesson, error) { return p.enrol(p.autoplays) }

func (p *Pool) enrol(kind places) (Lesson, error) {
	select {
	case kind <- struct{}{}:
		return Lesson{p, kind}, nil
	default:
		return Lesson{}, ErrBusy
	}
}

// End gives the place back.
func (l Lesson) End() { <-l.kind }

// Advise waits for its turn, and advises on a position.
func (l Lesson) Advise(ctx context.Context, g game.Game) (coach.Advice, error) {
	return advise(g, func(run func(*coach.Coach)) error { return l.do(ctx, run) })
}

func (l Lesson) do(ctx context.Context, run func(*coach.Coach)) error {
	s := newSearch(ctx, run)
	select {
	case l.pool.lessons <- s:
		return l.pool.wait(ctx, s)
	case <-l.pool.stopped:
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}
