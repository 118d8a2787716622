package contest

import (
	"errors"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/play"
)

// IsEvent reports whether the race's series has a lasting host.
func (r *Race) IsEvent() bool { return r.EventHost != 0 }

// MayOpenNext returns the reason why a player may not open the next round, or nil.
func (r *Race) MayOpenNext(by int64) error {
	switch {
	case r.IsEvent() && !r.IsHost(by):
		return ErrHostOnly
	case r.Phase() != Decided:
		return ErrUndecided
	default:
		return nil
	}
}

// NextRace returns the next round, with the same places, code and door, and nobody in it yet.
func (r *Race) NextRace(by int64, key string, seed game.Seed, terms Terms) (Race, error) {
	next := NewRace(key, seed, terms)
	next.Places, next.EventHost, next.Code = r.Places, r.EventHost, r.Code
	next.Series, next.Round, next.DoorClosed = r.Series, r.Round+1, r.DoorClosed
	return next, r.MayOpenNext(by)
}

// EnterSeated enters all who hold a place in an event's new round.
func (r *Race) EnterSeated(now play.Time) {
	for _, m := range r.Members {
		if m.Seated && r.Lane(m.PlayerID) < 0 {
			r.enter(Entrant{PlayerID: m.PlayerID, Member: m.Number}, now)
		}
	}
}

// RematchRival returns the level at which the coach must play before the race's rematch can be made, or "" for none.
func (r *Race) RematchRival() rival.Level {
	if e := r.Ghost(); e != nil && r.Phase() == Decided && r.Rematch == "" {
		return e.Ghost.Level
	}
	return ""
}

// IsTooLate reports whether Join has refused a player because the race has filled up, started or closed its door.
func IsTooLate(err error) bool {
	_, full := errors.AsType[FullError](err)
	return full || errors.Is(err, ErrStarted) || errors.Is(err, ErrDoorClosed) || errors.Is(err, ErrPlacesKept)
}
