package web

import (
	"context"
	"time"

	"live2048/web/internal/store"
)

const (
	choresEvery = 10 * time.Minute
	// visitorLife is how long a player who has never moved is kept: with the
	// wait for the next round of chores, less than a day.
	visitorLife = 23 * time.Hour
)

// doChores clears away what nobody needs, now and then, until ctx ends.
func (s *server) doChores(ctx context.Context) {
	ticker := time.NewTicker(choresEvery)
	defer ticker.Stop()
	for {
		s.limits.forgetIdle()
		if n, err := s.store.DeleteIdlePlayers(ctx, time.Now().Add(-visitorLife)); err != nil {
			s.log.Error("idle visitors could not be removed", "error", err)
		} else if n > 0 {
			s.log.Info("removed visitors who never moved", "count", n)
		}
		if err := s.store.DeleteExpired(store.Now().Add(-visitorLife)); err != nil {
			s.log.Error("past leaderboards and races could not be removed", "error", err)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
