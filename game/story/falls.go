package story

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// LeastFall is the chance that a turning point loses, at least.
	LeastFall = 0.15
	// LongestFall is the most moves that it takes.
	LongestFall = 30

	maxTurningPoints = 4
)

// falls returns the stretches that may be turning points, the weightiest first. They do not overlap.
func (s *Story) falls() (falls []TurningPoint) {
	const perMove = 0.004 // that a longer stretch must add to its fall
	var all []TurningPoint
	for from := range s.Chances {
		for to := from + 1; to <= min(from+LongestFall, s.Moves()); to++ {
			if p := (TurningPoint{From: from, To: to}); s.Fall(&p) >= LeastFall {
				all = append(all, p)
			}
		}
	}
	steepness := func(p *TurningPoint) float64 { return s.Fall(p) - perMove*float64(p.To-p.From) }
	slices.SortStableFunc(all, func(a, b TurningPoint) int { return cmp.Compare(steepness(&b), steepness(&a)) })
	for _, p := range all {
		if !slices.ContainsFunc(falls, func(taken TurningPoint) bool { return p.From < taken.To && taken.From < p.To }) {
			falls = append(falls, p)
		}
	}
	// Those that never came back count double, as one of them may have lost the game.
	rank := func(p *TurningPoint) float64 {
		if _, recovered := s.Recovery(p); !recovered {
			return 2 * s.weight(p)
		}
		return s.weight(p)
	}
	slices.SortStableFunc(falls, func(a, b TurningPoint) int { return cmp.Compare(rank(&b), rank(&a)) })
	return falls
}

// Picking the largest falls of an estimate also picks its largest errors, so playouts must confirm each.
const (
	playoutMoves    = 150 // after which the estimate takes over
	playoutsPerMove = 3   // of the game, for all of its falls together
	// A trial has so many pairs of playouts: the least, and more while it is in doubt.
	leastPairs, mostPairs = 32, 128
	// confirmedShare of a fall must be found.
	confirmedShare = 0.65
)

// A trial sums the falls that pairs of playouts have found, one from each end of a stretch.
type trial struct{ pairs, sum, squares float64 }

func (t *trial) add(fall float64) {
	t.pairs, t.sum, t.squares = t.pairs+1, t.sum+fall, t.squares+fall*fall
}

// exceeds reports whether the mean fall is above a bar, and whether it is two standard errors away from it.
func (t *trial) exceeds(bar float64) (above, clearly bool) {
	mean := t.sum / t.pairs
	variance := max(t.squares/t.pairs-mean*mean, 0)
	return mean >= bar, math.Abs(mean-bar) >= 2*math.Sqrt(variance/t.pairs)
}

// testCandidate plays one pair of playouts for the first candidate, and takes or drops it once that is decided.
func (t *Teller) testCandidate() {
	s, p := &t.story, t.candidates[0]
	random := rand.New(rand.NewPCG(uint64(p.From), uint64(t.trial.pairs))) // so that a story comes out the same each time
	playOut := func(moves int) float64 { return s.Level.PlayOut(t.rules, t.board[moves], s.Goal, playoutMoves, random) }
	t.trial.add(playOut(p.From) - playOut(p.To))
	t.playouts -= 2

	confirmed, clearly := t.trial.exceeds(confirmedShare * s.Fall(&p))
	if t.trial.pairs < leastPairs || (!clearly && t.trial.pairs < mostPairs) {
		return
	}
	if confirmed {
		s.TurningPoints = append(s.TurningPoints, p)
		for move := p.From + 1; move <= p.To; move++ {
			t.toWeigh = append(t.toWeigh, move)
		}
	}
	if t.candidates, t.trial = t.candidates[1:], (trial{}); t.playouts <= 0 || len(s.TurningPoints) == maxTurningPoints {
		t.candidates = nil
	}
}
