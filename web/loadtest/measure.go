package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// warmUp passes before each measurement, with the load already on.
	warmUp = 2 * time.Second
	// grace is how long after a measurement an answer may still arrive.
	grace = 30 * time.Second
)

// A measurement counts the moves that fall due within its span.
type measurement struct {
	begin, start, end time.Time

	moves, frameBytes atomic.Int64
	latencies         latencies
	slowestEarly      time.Duration // of the answers in the warm-up; guarded by latencies.mu
}

func newMeasurement(span time.Duration) *measurement {
	now := time.Now()
	return &measurement{begin: now, start: now.Add(warmUp), end: now.Add(warmUp + span)}
}

func (m *measurement) covers(due time.Time) bool { return !due.Before(m.start) && due.Before(m.end) }

func (m *measurement) rate() float64 { return float64(m.moves.Load()) / m.end.Sub(m.start).Seconds() }

// A moveHook hears of each move of a player, and when its key was due.
type moveHook func(c *client, due time.Time)

// play has all players press a key at each interval, spread evenly over it, or
// flat out if that is 0. A key that cannot be sent on time is still timed from
// when it was due, so a stall counts against every key that it delays.
func (m *measurement) play(ctx context.Context, players []*client, interval time.Duration, hook moveHook) error {
	group, ctx := errgroup.WithContext(ctx)
	for i, c := range players {
		first := m.begin.Add(interval * time.Duration(i) / time.Duration(len(players)))
		group.Go(func() error { return m.playOne(ctx, c, first, interval, hook) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if m.moves.Load() == 0 {
		return errors.New("no key changed a board")
	}
	return nil
}

func (m *measurement) playOne(ctx context.Context, c *client, due time.Time, interval time.Duration, hook moveHook) error {
	_ = c.conn.SetReadDeadline(m.end.Add(grace))
	var own []time.Duration
	var slowestEarly time.Duration
	defer func() {
		m.latencies.add(own)
		m.latencies.mu.Lock()
		defer m.latencies.mu.Unlock()
		m.slowestEarly = max(m.slowestEarly, slowestEarly)
	}()
	for due.Before(m.end) {
		if interval > 0 {
			time.Sleep(time.Until(due))
		}
		wasOver := c.over
		moved, err := c.press()
		if err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		if wasOver && c.over { // such a player would go on without causing any load
			return errors.New("a new game was refused")
		}
		now := time.Now()
		if due.Before(m.start) {
			slowestEarly = max(slowestEarly, now.Sub(due))
		}
		if moved && m.covers(due) {
			m.moves.Add(1)
			m.frameBytes.Add(int64(c.buffer.Len()))
			own = append(own, now.Sub(due))
			if hook != nil {
				hook(c, due)
			}
		}
		if due = due.Add(interval); interval == 0 {
			due = now
		}
	}
	return nil
}

type latencies struct {
	mu  sync.Mutex
	all []time.Duration
}

func (l *latencies) add(some []time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all = append(l.all, some...)
}

// percentile needs at least one sample.
func (l *latencies) percentile(percent int) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	slices.Sort(l.all)
	return l.all[(len(l.all)*percent+99)/100-1]
}

func (l *latencies) String() string {
	if len(l.all) == 0 {
		return "no samples"
	}
	at := func(percent int) float64 { return l.percentile(percent).Seconds() * 1000 }
	return fmt.Sprintf("p50 %.1f ms, p99 %.1f ms, max %.1f ms (%d samples)", at(50), at(99), at(100), len(l.all))
}
