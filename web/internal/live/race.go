package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"live2048/game"
	"live2048/web/internal/store"
)

const (
	raceEvery = 150 * time.Millisecond
	// Countdown is the time from the start of a race to its first move.
	Countdown = 5 * time.Second
	// HostPatience is how long a field waits for its host, before anyone in it may start.
	HostPatience = time.Minute
	desertAfter  = 2 * time.Minute
)

// ErrNotHost refuses to start a race for someone who may not.
var ErrNotHost = errors.New("only the host can start the race for now")

// A Phase is the stage that a race is in.
type Phase int

// The phases, in order.
const (
	Waiting Phase = iota
	Running       // from the countdown on
	Decided
)

// A Race is a race at one moment.
type Race struct {
	store.Contest
	// Entrants are in the order of joining. The first is the host.
	Entrants []store.Entrant
	Phase    Phase
	// HostAbsent is set once a field has waited long enough for its start.
	HostAbsent bool
}

// pace is slower while no board can move.
func (r *Race) pace() time.Duration {
	if r.Phase == Running {
		return raceEvery
	}
	return 3 * raceEvery
}

func (h *Hub) readRace(ctx context.Context, key string, _ Race) (Race, error) {
	now := store.Now() // before reading, so that the games are no older than the phase
	contest, entrants, err := h.store.RaceByKey(ctx, key)
	race := Race{Contest: contest, Entrants: entrants, Phase: Running}
	switch {
	case contest.StartsAt == 0:
		race.Phase = Waiting
		race.HostAbsent = len(entrants) >= store.MinRacers && now.Sub(entrants[store.MinRacers-1].JoinedAt) >= HostPatience
	case now >= contest.EndsAt:
		race.Phase = Decided
	case err == nil:
		for _, id := range race.deserters(now) {
			_ = h.store.QuitRace(key, id) // the next reading shows it, or tries again
		}
	}
	return race, err
}

// deserters returns who keeps a race to a tile from ending: others have played
// to their last move, and these have all been still for desertAfter.
func (r *Race) deserters(now store.Time) []int64 {
	var still []int64
	waiting := false
	for _, e := range r.Entrants {
		switch {
		case e.Quit || e.Game == nil:
		case e.Game.Finished():
			waiting = true
		case now.Sub(max(e.Game.PlayedAt, r.StartsAt)) < desertAfter:
			return nil
		default:
			still = append(still, e.PlayerID)
		}
	}
	if !waiting || r.Goal == game.Empty {
		return nil
	}
	return still
}

// Lane returns a player's index among the entrants, or -1.
func (r *Race) Lane(playerID int64) int {
	return slices.IndexFunc(r.Entrants, func(e store.Entrant) bool { return e.PlayerID == playerID })
}

// MayStart reports whether the entrant in a lane may start the race, once enough have come.
func (r *Race) MayStart(lane int) bool { return lane == 0 || (lane > 0 && r.HostAbsent) }

// Place returns where the entrant in a lane stands, from 1. Equals share a place.
func (r *Race) Place(lane int) int {
	place := 1
	for i := range r.Entrants {
		if slices.Compare(r.merit(&r.Entrants[i]), r.merit(&r.Entrants[lane])) > 0 {
			place++
		}
	}
	return place
}

// merit compares entrants: staying beats leaving, then the goal decides, then the score.
func (r *Race) merit(e *store.Entrant) []int64 {
	if e.Quit || e.Game == nil {
		return nil
	}
	end := e.Game.Leg.End()
	if r.Goal != 0 && end.Board.Top() >= r.Goal {
		return []int64{1, -int64(e.Game.PlayedAt)}
	}
	return []int64{0, end.Score}
}

// StartRace begins the countdown, at a player's word. A race that has begun is left as it is.
func (h *Hub) StartRace(race *Race, playerID int64) error {
	if race.Phase == Waiting && !race.MayStart(race.Lane(playerID)) {
		return ErrNotHost
	}
	err := h.store.StartRace(race.Contest, store.Now().Add(Countdown))
	if errors.Is(err, store.ErrStarted) {
		return nil
	}
	return err
}
