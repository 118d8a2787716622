package web

import (
	"context"
	"errors"
	"time"
)

const (
	choresEvery = 10 * time.Minute
	// visitorLife is how long a player who has never moved is kept, and a race that has
	// not started: with the wait for the next round of chores, less than a day.
	visitorLife = 23 * time.Hour
)

// doChores clears away what nobody needs.
func (s *Server) doChores(ctx context.Context) error {
	s.Site.Limits.ForgetIdle()
	before := s.Site.Now().Add(-visitorLife)
	expiredErr := s.Store.DeleteExpired(ctx, before) // first, as a race keeps its entrants
	removed, idleErr := s.Store.DeleteIdlePlayers(ctx, before)
	if removed > 0 {
		s.log.Info("removed visitors who never moved", "count", removed)
	}
	return errors.Join(expiredErr, idleErr)
}

// onSignal does some work whenever there is some. It also looks at intervals, for what a server has left behind as it stopped.
func (s *Server) onSignal(ctx context.Context, op string, signal <-chan struct{}, work func(context.Context) error) {
	for {
		s.faults.Guard(op, func() error { return work(ctx) })
		select {
		case <-signal:
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return
		}
	}
}
