package coach

import (
	"math"
	"math/rand/v2"

	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// The network for the moves to come values what comes after the goal, and so doubts a board
// that is about to make it. Playouts are short there, and are used in its place.

const (
	finishMoves   = 32   // after which a playout is cut off, if the network can guess the rest
	finishBudget  = 1000 // the moves of all playouts for one chance
	leastPlayouts = 30   // for one chance, however long they are
)

// isFinishing reports whether Quick often makes the goal from b in one playout, or only playouts can tell.
func (f *forecast) isFinishing(b packed.Board) bool {
	const probes = 4
	_, sum := b.Measure()
	if sum >= glance.UnknownSum {
		return true
	}
	if int64(sum+finishMoves) < f.goal.Value() {
		return false
	}
	first, _ := f.Choose(b, f.goal)
	made, random := 0, randomFor(b)
	for range probes {
		if outcome, _ := f.playOut(first, random); outcome == 1 {
			made++
		}
	}
	return made >= probes/2
}

// randomFor gives a board the same playouts every time.
func randomFor(b packed.Board) *rand.Rand { return rand.New(rand.NewPCG(uint64(b), 0)) }

func (f *forecast) playOut(move glance.Move, random *rand.Rand) (outcome float64, moves int) {
	for ; !move.MakesGoal; moves++ {
		if moves == finishMoves {
			if _, sum := move.After.Measure(); sum < glance.UnknownSum {
				return float64(f.guess(move, sum)), moves
			}
		}
		var open bool
		if move, open = f.Choose(f.Grid.Spawn(f.rules, move.After, random), f.goal); !open {
			return 0, moves
		}
	}
	return 1, moves
}

// A sample adds up the outcomes of playouts.
type sample struct{ count, sum, squares float64 }

func (s *sample) add(outcome float64) {
	s.count, s.sum, s.squares = s.count+1, s.sum+outcome, s.squares+outcome*outcome
}

func (s *sample) mean() float64 { return s.sum / s.count }

// variance is that of the mean.
func (s *sample) variance() float64 { return max(s.squares/s.count-s.mean()*s.mean(), 0) / s.count }

// playedOut returns the chance of each open move, and two standard errors of its distance from the highest.
func (f *forecast) playedOut(b packed.Board) (options [4]Option, noise [4]float64) {
	var variances [4]float64
	afters, _ := f.Grid.Slides(b)
	for d, after := range afters {
		if after == b {
			continue
		}
		if options[d] = (Option{Open: true, Chance: 1}); after.Has(f.goal) {
			continue
		}
		s := sample{count: 0.5, sum: 0.25, squares: 0.25} // half a toss of a coin, since playouts that all agree prove nothing
		first, random := glance.Move{After: after, Value: f.Value(after)}, randomFor(after)
		for spent := 0; spent < finishBudget || s.count < leastPlayouts; {
			outcome, moves := f.playOut(first, random)
			s.add(outcome)
			spent += 1 + moves
		}
		options[d].Chance, variances[d] = min(s.mean(), almostCertain), s.variance()
	}
	highest := ranked(&options)[0]
	for d, variance := range variances {
		noise[d] = 2 * math.Sqrt(variances[highest]+variance)
	}
	return options, noise
}
