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

// Merge makes two players one member and one entrant, or none if the host has removed either.
// A duplicate forfeits. The result of a decided race does not change.
func (r *Race) Merge(from, to int64, now play.Time) {
	m := r.mergeMembers(from, to)
	if a, b := r.Lane(from), r.Lane(to); a >= 0 && b >= 0 {
		duplicate := MarkDuplicate(&r.Entrants[a], &r.Entrants[b], now)
		r.forfeit(r.LaneOfTicket(duplicate.Ticket), now)
	}
	switch lane := max(r.Lane(to), r.Lane(from)); {
	case lane < 0 || m == nil:
	case r.IsRemoved(m):
		r.forfeit(lane, now)
	case r.Phase() == Waiting:
		r.Entrants[lane].Member, m.Seated = m.Number, true
	}
}

// mergeMembers returns the member who counts from now on: the first to have joined. The other keeps the total that it has.
func (r *Race) mergeMembers(from, to int64) *Member {
	first, second := r.Member(to), r.Member(from)
	if first != nil && second != nil {
		// Whoever began the series may have removed another browser of their own.
		excused := first.Number == 1 && !r.IsEvent() && first.RemovedAt == 0
		if second.Number < first.Number {
			first, second = second, first
		}
		if first.RemovedAt == 0 && second.RemovedAt != 0 && !excused {
			first.RemovedAt, first.Told = second.RemovedAt, false
		}
		first.Seated = first.Seated || second.Seated
		second.Seated, second.Told, second.Duplicate = false, true, true
	}
	for i := range r.Members {
		if r.Members[i].PlayerID == from {
			r.Members[i].PlayerID = to
		}
	}
	m := r.Member(to)
	if r.IsRemoved(m) {
		m.Seated = false
	} else if m != nil {
		m.RemovedAt, m.Told = 0, true
	}
	return m
}
