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

// sweep frees the room of what has been deleted, as that happens. It also looks
// at intervals, for what a server has left behind as it stopped.
func (s *Server) sweep(ctx context.Context) {
	for {
		s.faults.Guard("sweep", func() error { return s.Store.Sweep(ctx) })
		select {
		case <-s.Store.Discarded():
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return
		}
	}
}
