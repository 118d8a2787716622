package contest

import (
	"cmp"
	"slices"
	"time"

	"live2048/web/internal/play"
)

// countdownText is a string so that the linker can shorten it for the browser tests.
var countdownText = "5s"

// Countdown is the time from the start of a race to its first move.
var Countdown, _ = time.ParseDuration(countdownText)

// HostTimeout is how long a race that could start waits for its host. After that, any player may start it.
const HostTimeout = time.Minute

// Host returns the id of the player who runs the race, or 0 for none: the host of an event, or else
// the first to have joined. In a rematch, those from earlier rounds go before newcomers.
func (r *Race) Host() int64 {
	if r.IsEvent() {
		return r.EventHost
	}
	var first int64
	for _, e := range r.Entrants {
		if m := r.MemberAt(e.Member); e.PlayerID != 0 && m != nil && m.JoinedAt < r.CreatedAt {
			return e.PlayerID
		}
		first = cmp.Or(first, e.PlayerID)
	}
	return first
}

// IsHost reports whether a player runs the race.
func (r *Race) IsHost(playerID int64) bool { return playerID != 0 && playerID == r.Host() }

// HostAbsent reports whether the HostTimeout has passed. An event has none.
func (r *Race) HostAbsent(now play.Time) bool {
	if r.Phase() != Waiting || r.IsEvent() {
		return false
	}
	people := slices.DeleteFunc(slices.Clone(r.Entrants), func(e Entrant) bool { return e.Ghost != nil })
	return len(people) >= MinEntrants && now.Sub(people[MinEntrants-1].JoinedAt) >= HostTimeout
}

// MayStart returns the reason why a player may not start a waiting race, or nil.
func (r *Race) MayStart(playerID int64, now play.Time) error {
	switch {
	case !r.IsHost(playerID) && (r.Lane(playerID) < 0 || !r.HostAbsent(now)):
		return ErrNotHost
	case len(r.Entrants) < MinEntrants:
		return ErrTooFew
	default:
		return nil
	}
}

// Start begins the countdown if the player may, and deals every entrant their
// game. A race that has begun is left as it is.
func (r *Race) Start(playerID int64, now play.Time) error {
	if r.Phase() != Waiting {
		return nil
	}
	if err := r.MayStart(playerID, now); err != nil {
		return err
	}
	r.StartsAt = now.Add(Countdown)
	r.EndsAt = r.StartsAt.Add(r.Goal.Length)
	for i := range r.Entrants {
		r.Entrants[i].Game = new(r.Deal(now))
	}
	for i, m := range r.Members { // places are no longer kept for those who have not come
		r.Members[i].Seated = m.Seated && r.Lane(m.PlayerID) >= 0
	}
	r.MoveGhost(now)
	return nil
}

// SetDoor lets new players join or keeps them out. Only the host may.
func (r *Race) SetDoor(by int64, closed bool) error {
	if !r.IsHost(by) {
		return ErrHostOnly
	}
	r.DoorClosed = closed
	return nil
}

// IsClosed reports whether new players are kept out. A room without a host is open, as nobody could open it.
func (r *Race) IsClosed() bool { return r.DoorClosed && r.Host() != 0 }

// SetPlaces changes their number, for this round and later ones. Only the host may.
func (r *Race) SetPlaces(by int64, places int) error {
	switch {
	case !r.IsHost(by):
		return ErrHostOnly
	case places < r.Seats():
		return ErrFewerPlaces
	}
	r.Places = places
	return nil
}

// End decides a round of an event by the scores as they stand. Only the host may. A decided round is left as it is.
func (r *Race) End(by int64, now play.Time) error {
	switch r.Decide(now); {
	case !r.IsEvent() || !r.IsHost(by):
		return ErrHostOnly
	case r.Phase() == Waiting:
		return ErrNotStarted
	case r.Phase() == Running:
		r.end(now, ByHost)
	}
	return nil
}

// Remove takes the entrant with a ticket out of the race, and keeps them out of later rounds. Only the host may.
// It returns the member's number, or 0. A result does not change, and a ghost stays once the race has begun.
func (r *Race) Remove(by, ticket int64, now play.Time) (member int, err error) {
	if !r.IsHost(by) {
		return 0, ErrHostOnly
	}
	r.Decide(now)
	lane := r.LaneOfTicket(ticket)
	if lane < 0 {
		return 0, nil
	}
	switch m := r.MemberAt(r.Entrants[lane].Member); {
	case !r.hostMayRemove() && !r.IsRemoved(m): // otherwise it is the same removal again, after it has ended the race
		return 0, ErrDecided
	case !r.MayRemove(by, lane):
	case m == nil:
		r.forfeit(lane, now)
	default:
		r.remove(m, now)
		return m.Number, nil
	}
	return 0, nil
}

// MayRemove reports whether a player can remove the entrant in a lane.
func (r *Race) MayRemove(by int64, lane int) bool {
	e := &r.Entrants[lane]
	return r.IsHost(by) && e.PlayerID != by && r.hostMayRemove() && (e.PlayerID != 0 || r.Phase() == Waiting) &&
		!r.IsRemoved(r.MemberAt(e.Member))
}

// hostMayRemove is false after a race that is no event, so that a host who has lost cannot erase the winner's name.
func (r *Race) hostMayRemove() bool { return r.Phase() != Decided || r.IsEvent() }
