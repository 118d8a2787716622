package feed

import (
	"context"
	"errors"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const raceEvery = 150 * time.Millisecond

// A Race is a race at one moment.
type Race struct {
	contest.Race
	Standings []contest.Standing // by lane
	Order     []int              // the lanes, the best first
	// Next is the rematch, if Rematch names one. In an event it is without its entrants.
	Next contest.Race

	// byClock makes the feed send a frame when nothing has changed but the time.
	byClock struct{ hostAbsent, open, stalling bool }
}

// Crowded reports whether the race has too many entrants to show them all.
func (r *Race) Crowded() bool { return r.Players() > contest.UsualPlaces }

// interval is the time between two reads. It is longer for a crowded race, and while no board can move.
func (r *Race) interval() time.Duration {
	if r.Phase() == contest.Running && !r.Crowded() {
		return raceEvery
	}
	return 3 * raceEvery
}

// NewRaces returns the feeds of races, by their keys.
func NewRaces(s *store.Store, now func() play.Time, faults *fault.Log) *Feeds[Race] {
	return newFeeds(faults, (*Race).interval, func(ctx context.Context, key string, _ Race) (Race, error) { return readRace(ctx, s, key, now) })
}

func readRace(ctx context.Context, s *store.Store, key string, clock func() play.Time) (race Race, err error) {
	race.Race, err = s.Race(ctx, key)
	if err == nil && race.Rematch != "" {
		load := s.RaceWithoutEntrants
		if !race.IsEvent() { // then its entrants tell who is host, and so whether its door is closed
			load = s.Race
		}
		if race.Next, err = load(ctx, race.Rematch); errors.Is(err, store.ErrNotFound) {
			race.Rematch, err = "", nil // it never started, and has been cleared away
		}
		race.Next.Members = race.Members
	}
	race.Standings = race.Race.Standings()
	race.Order = contest.Order(race.Standings)
	now := clock()
	race.byClock.hostAbsent, race.byClock.open, race.byClock.stalling = race.HostAbsent(now), now >= race.StartsAt, race.Stalling(now)
	return race, err
}
