package contest

import (
	"cmp"
	"math"

	"live2048/web/internal/play"
)

// These are the rules for two players who become one. That must gain them
// nothing: no second attempt, no way back after a removal, and no better total.

// Precedes reports whether e stands, and not other, when both turn out to be one
// person's entries in a contest. The first to have moved does, or else the first to have entered.
func (e *Entrant) Precedes(other *Entrant) bool {
	return cmp.Or(cmp.Compare(e.beganAt(), other.beganAt()), cmp.Compare(e.JoinedAt, other.JoinedAt), cmp.Compare(e.Ticket, other.Ticket)) < 0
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

// Merge leaves at most one entry standing for two players, and none if the host has removed the player "to".
// A second entry gives up its seat or forfeits, and its game becomes practice. A result stays as it is.
func (r *Race) Merge(from, to Newcomer, now play.Time) {
	if first, second := r.Lane(to.PlayerID), r.Lane(from.PlayerID); first >= 0 && second >= 0 {
		if r.Entrants[second].Precedes(&r.Entrants[first]) {
			second = first
		}
		e := &r.Entrants[second]
		if e.Duplicate = true; e.Game != nil {
			e.Game.BecomePractice(now)
		}
		r.forfeit(second, now)
	}
	switch lane := max(r.Lane(to.PlayerID), r.Lane(from.PlayerID)); {
	case lane < 0:
	case r.keepsOut(to):
		r.forfeit(lane, now)
	case r.Phase() == Waiting:
		r.Entrants[lane].RacerID = cmp.Or(to.RacerID, from.RacerID, r.Entrants[lane].RacerID)
	}
}

// RemovalFollows reports whether a player inherits the removal of one who is merged into them.
// It takes the series' first round, whose host may have removed another browser of their own.
func (r *Race) RemovalFollows(playerID int64) bool { return !r.IsHost(playerID) }
