package live

import (
	"context"
	"errors"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/store"
)

const raceEvery = 150 * time.Millisecond

// A Race is a race at one moment.
type Race struct {
	contest.Race
	Standings []contest.Standing // by lane
	Order     []int              // the lanes, the best first
	// Next is the rematch without its entrants, if Rematch names one.
	Next contest.Race

	// byClock makes the feed send a frame when nothing has changed but the time.
	byClock struct{ hostAbsent, open, stalling bool }
}

// Crowded reports whether the race has too many entrants to show them all.
func (r *Race) Crowded() bool { return r.Players() > contest.UsualPlaces }

// pace is slower for a crowd, and while no board can move.
func (r *Race) pace() time.Duration {
	if r.Phase() == contest.Running && !r.Crowded() {
		return raceEvery
	}
	return 3 * raceEvery
}

func (h *Hub) readRace(ctx context.Context, key string, _ Race) (race Race, err error) {
	race.Race, err = h.store.Race(ctx, key)
	if err == nil && race.Rematch != "" {
		if race.Next, err = h.store.RaceWithoutEntrants(ctx, race.Rematch); errors.Is(err, store.ErrNotFound) {
			race.Rematch, err = "", nil // it never started, and has been cleared away
		}
	}
	race.Standings = race.Race.Standings()
	race.Order = contest.Order(race.Standings)
	now := h.now()
	race.byClock.hostAbsent, race.byClock.open, race.byClock.stalling = race.HostAbsent(now), now >= race.StartsAt, race.Stalling(now)
	return race, err
}
