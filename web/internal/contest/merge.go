package contest

import (
	"cmp"
	"math"

	"live2048/web/internal/play"
)

// These are the rules for merging two players into one. A merge must gain them
// nothing: no second attempt, no way back after a removal, and no better total.

// MarkDuplicate takes two entrants in a contest who are one person. The first to have moved counts, or
// else the first to have joined. It returns the other, now marked as a duplicate and with a practice game.
func MarkDuplicate(a, b *Entrant, now play.Time) *Entrant {
	later := b
	if cmp.Or(cmp.Compare(a.beganAt(), b.beganAt()), cmp.Compare(a.JoinedAt, b.JoinedAt), cmp.Compare(a.Ticket, b.Ticket)) >= 0 {
		later = a
	}
	if later.Duplicate = true; later.Game != nil {
		later.Game.BecomePractice(now)
	}
	return later
}

// beganAt returns the time of the first move. For a deleted game it is the earliest that is possible.
func (e *Entrant) beganAt() play.Time {
	switch g := e.Game; {
	case g == nil:
		return e.JoinedAt
	case g.Untouched():
		return math.MaxInt64
	default:
		return g.PlayedAt.Add(-g.Leg.End().Elapsed)
	}
}

// Merge makes two players one entrant, or none if the host has removed the player "to".
// A duplicate forfeits. The result of a decided race does not change.
func (r *Race) Merge(from, to Newcomer, now play.Time) {
	if a, b := r.Lane(from.PlayerID), r.Lane(to.PlayerID); a >= 0 && b >= 0 {
		duplicate := MarkDuplicate(&r.Entrants[a], &r.Entrants[b], now)
		r.forfeit(r.LaneOfTicket(duplicate.Ticket), now)
	}
	switch lane := max(r.Lane(to.PlayerID), r.Lane(from.PlayerID)); {
	case lane < 0:
	case r.isRemoved(to):
		r.forfeit(lane, now)
	case r.Phase() == Waiting:
		r.Entrants[lane].RacerID = cmp.Or(to.RacerID, from.RacerID, r.Entrants[lane].RacerID)
	}
}

// InheritsRemoval reports whether a player inherits the removal of one who is merged into them.
// Call it on the series' first round. Its host does not, as they may have removed another browser of their own.
func (r *Race) InheritsRemoval(playerID int64) bool { return !r.IsHost(playerID) }
