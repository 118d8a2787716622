package contest

import (
	"math"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/play"
	"live2048/web/internal/track"
)

// A Ghost is a stored game that takes part in a race, at its own pace. It never changes.
type Ghost struct {
	Level rival.Level // of the coach. It is empty for a player's game
	Kind  play.Kind
	// Tape holds the ghost's later moves, so it must never leave the server. It
	// ends at the race's goal or time limit, and is nil once the player's game is deleted.
	Tape track.Tape
	End  track.Point // the game at the end of the tape
}

// ghostKey is the key of every ghost's game, as those are not stored as games.
const ghostKey = "ghost"

// NewGhost returns the ghost on a tape.
func NewGhost(level rival.Level, kind play.Kind, tape track.Tape) (*Ghost, error) {
	kind.Origin = play.Race
	last, err := tape.At(math.MaxInt64)
	if err != nil {
		return &Ghost{Level: level}, err
	}
	return &Ghost{Level: level, Kind: kind, Tape: tape, End: *last.End()}, nil
}

// CoachGhost has the coach play the contest at a level, until the goal or the time.
func (c *Contest) CoachGhost(level rival.Level) (*Ghost, error) {
	var chain track.Chain
	start := game.New(c.Rules, c.Size, c.Seed)
	chain.Begin(start.Rules, start.Board)
	for step, g := range level.Play(start, c.Seed) {
		if chain.Open.End().Elapsed+step.Took >= c.Goal.Length {
			break
		}
		if chain.Add(step); c.Goal.madeOn(g.Board) {
			break
		}
	}
	if chain.Err != nil {
		return nil, chain.Err
	}
	return NewGhost(level, play.Kind{}, chain.Tape())
}

// Ghost returns the race's one ghost among its entrants, or nil.
func (r *Race) Ghost() *Entrant {
	for i := range r.Entrants {
		if r.Entrants[i].Ghost != nil {
			return &r.Entrants[i]
		}
	}
	return nil
}

// MayInvite returns the reason why a player may not enter a ghost, or nil.
func (r *Race) MayInvite(by int64) error {
	switch {
	case !r.IsHost(by):
		return ErrHostOnly
	case r.Phase() != Waiting:
		return ErrStarted
	default:
		return nil
	}
}

// Invite enters a ghost in the place of any other. Only the host may.
func (r *Race) Invite(by int64, ghost *Ghost, now play.Time) error {
	switch err := r.MayInvite(by); {
	case err != nil:
		return err
	case r.Ghost() != nil:
		r.Ghost().Ghost = ghost
	default:
		r.enter(Entrant{Ghost: ghost}, now)
	}
	return nil
}

// MoveGhost gives the ghost's entrant the game as it stands at a time. Call it after loading a race.
func (r *Race) MoveGhost(now play.Time) {
	e := r.Ghost()
	if e == nil || r.Phase() == Waiting {
		return
	}
	elapsed := time.Duration(math.MaxInt64)
	switch r.Ending {
	case "":
		elapsed = min(now, r.EndsAt).Sub(r.StartsAt)
	case PlayedOut:
	default:
		elapsed = r.EndsAt.Sub(r.StartsAt)
	}
	leg, err := e.Ghost.Tape.At(elapsed)
	if e.Game = nil; err == nil {
		g := r.Deal(r.StartsAt)
		g.Key, g.Kind, g.Leg, g.PlayedAt = ghostKey, e.Ghost.Kind, leg, r.StartsAt.Add(leg.End().Elapsed)
		e.Game = &g
	}
}

// ghostWins returns when the ghost will make the goal, if it will.
func (r *Race) ghostWins() (play.Time, bool) {
	e := r.Ghost()
	if e == nil || !e.stays() || !r.Goal.madeOn(e.Ghost.End.Board) {
		return 0, false
	}
	return r.StartsAt.Add(e.Ghost.End.Elapsed), true
}
