package contest

import (
	"cmp"
	"slices"

	"live2048/game/coach/rival"
)

// A Racer identifies an entrant across the rounds of a series: a member, or the coach at a level.
type Racer struct {
	Member int
	Level  rival.Level
}

// Racer returns who the entrant is in every round.
func (e *Entrant) Racer() Racer {
	if e.Ghost != nil {
		return Racer{Level: e.Ghost.Level}
	}
	return Racer{Member: e.Member}
}

// A Total is what a racer has won in the rounds of a series.
type Total struct {
	Racer
	Points, Wins int
	Place        int // from 1, once the totals are ranked. Racers with equal points have the same
}

// HasTotals reports whether a round of the race's series is decided. A try at a challenge has no series.
func (r *Race) HasTotals() bool { return r.Challenge == "" && (r.Round > 1 || r.Phase() == Decided) }

// AddTo returns the totals after a decided round, from those before it.
// A round gives a point for staying, and one for each entrant whom the racer has beaten.
func (r *Race) AddTo(before []Total) []Total {
	totals := slices.Clone(before)
	for lane := range r.Entrants {
		e := &r.Entrants[lane]
		i := slices.IndexFunc(totals, func(t Total) bool { return t.Racer == e.Racer() })
		if i < 0 {
			i, totals = len(totals), append(totals, Total{Racer: e.Racer()})
		}
		if e.Left || r.IsVoid() {
			continue
		}
		if totals[i].Points += 1 + r.count(func(other *Entrant) bool { return other.Result.Place > e.Result.Place }); e.Won() {
			totals[i].Wins++
		}
	}
	return totals
}

// Rank puts the best totals first, and gives each its place.
func Rank(totals []Total) {
	slices.SortFunc(totals, func(a, b Total) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(a.Level, b.Level), cmp.Compare(a.Member, b.Member))
	})
	for i := range totals {
		if totals[i].Place = i + 1; i > 0 && totals[i].Points == totals[i-1].Points {
			totals[i].Place = totals[i-1].Place
		}
	}
}
