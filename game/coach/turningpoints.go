package coach

import (
	"cmp"
	"math"
	"slices"
)

const (
	// leastMistake is the chance that a listed mistake costs, at least, and the height of a cliff.
	leastMistake = 0.10
	// leastFatal is enough for the mistake that has lost the game.
	leastFatal = 0.05
	// episode is the distance in moves within which only the worst mistake counts.
	episode     = 5
	maxMistakes = 5
)

// A Cliff is a steep fall of the chance: by a move, or by the new tile that followed it.
type Cliff struct {
	Move     int // counted from 1
	Luck     bool
	From, To float64
}

// An Ending tells why a game was lost.
type Ending string

// The endings.
const (
	Unexplained Ending = ""      // the game is not lost, or the coach cannot tell why
	Thrown      Ending = "move"  // by one mistake
	Slipped     Ending = "slips" // by several small ones
	Unlucky     Ending = "luck"  // by the new tiles, after moves that were about as good as any
)

// chanceAfter returns the best move's chance once a move and its new tile are made, unless the goal is another by then.
func (r *Reviewer) chanceAfter(move int) (chance float64, ok bool) {
	switch made := r.chances[move-1]; {
	case made.Played == 1:
		return 0, false
	case move < len(r.chances):
		return r.chances[move].Best, true
	default:
		return r.lastChance, r.finished
	}
}

func (r *Reviewer) cliffs() (cliffs []Cliff) {
	for i, c := range r.chances {
		if c.Cost() >= leastMistake {
			cliffs = append(cliffs, Cliff{i + 1, false, c.Best, c.Played})
		}
		if next, ok := r.chanceAfter(i + 1); ok && c.Played-next >= leastMistake {
			cliffs = append(cliffs, Cliff{i + 1, true, c.Played, next})
		}
	}
	return cliffs
}

// ending looks at the last descent: the moves since the chance was last near its peak.
func (r *Reviewer) ending() (why Ending, fatalMove int) {
	if !r.game.Board.Stuck() || r.Done() == 0 {
		return Unexplained, 0
	}
	hadGoal, first := len(r.chances) == r.Done(), lastDescent(r.standings)
	var worst Mistake
	var givenUp float64
	for _, m := range r.mistakes {
		if m.Move >= first && !r.recovered(m.Move, m.Cost()) {
			if givenUp += m.Cost(); m.Cost() >= worst.Cost() {
				worst = m
			}
		}
	}
	switch {
	case hadGoal && r.chances[r.Done()-1].Played == 1: // it ended by making the goal
		return Unexplained, 0
	case worst.Cost() >= leastFatal:
		return Thrown, worst.Move
	case !hadGoal:
		return Unexplained, 0
	case givenUp >= leastFatal:
		return Slipped, 0
	case r.chances[first-1].Best < leastMistake: // there was nothing to lose
		return Unexplained, 0
	}
	return Unlucky, 0
}

// recovered reports whether half of what a move has cost came back later, so that it has not lost the game.
func (r *Reviewer) recovered(move int, cost float64) bool {
	return slices.ContainsFunc(r.standings[move:], func(later standing) bool { return later.chance > r.standings[move-1].chance-cost/2 })
}

// lastDescent returns the last move before which the chance was within a tenth of the highest that its goal had.
func lastDescent(standings []standing) (move int) {
	var peak standing
	for i, s := range standings {
		if s.goal != peak.goal || s.chance > peak.chance {
			peak = s
		}
		if s.chance >= 0.9*peak.chance {
			move = i + 1
		}
	}
	return move
}

// gravest picks the fatal mistake and those that cost the most, one from an episode.
func gravest(all []Mistake, fatalMove int) (picked []Mistake) {
	weight := func(m Mistake) float64 {
		if m.Move == fatalMove {
			return math.Inf(1)
		}
		return m.Cost()
	}
	for _, m := range slices.SortedStableFunc(slices.Values(all), func(a, b Mistake) int { return cmp.Compare(weight(b), weight(a)) }) {
		near := func(p Mistake) bool { return max(p.Move-m.Move, m.Move-p.Move) <= episode }
		if len(picked) < maxMistakes && weight(m) >= leastMistake && !slices.ContainsFunc(picked, near) {
			picked = append(picked, m)
		}
	}
	slices.SortFunc(picked, func(a, b Mistake) int { return cmp.Compare(a.Move, b.Move) })
	return picked
}
