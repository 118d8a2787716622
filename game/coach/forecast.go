package coach

import (
	"math"
	"math/bits"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// leastStake ends a line of play: it is followed for as long as its likelihood,
// times the doubt about its board, is above this for each place of the next tile.
const leastStake = 0.004

// A forecast works out the chance that Quick makes the goal. It follows Quick's own moves
// through the likelier new tiles, and asks the calibrated network where those lines end.
type forecast struct {
	*glance.Player
	calibration *glance.Calibration
	rules       game.Rules
	goal        game.Tile
	fourChance  float32
}

// chances returns each open move's chance, by the stage's directions.
func (c *Coach) chances(rules game.Rules, p *position) (chances [4]float32) {
	f := &forecast{p.player(), p.calibration(), rules, p.goal, 1 / float32(rules.FourOdds())}
	if p.FollowsAdvice() {
		return c.searchChances(f, p.board)
	}
	afters, _ := f.Grid.Slides(p.board)
	_, sum := p.board.Measure()
	for d, after := range afters {
		if after != p.board {
			chances[d] = f.chance(glance.Move{After: after, Value: f.Value(after), MakesGoal: after.Has(p.goal)}, sum, 1)
		}
	}
	return chances
}

// chance takes a move, the sum of its board's tiles, and how likely play is to come to it.
func (f *forecast) chance(move glance.Move, sum int, likelihood float32) float32 {
	if move.MakesGoal {
		return 1
	}
	guess := f.guess(move, sum)
	empties := f.Grid.Empties(move.After)
	places := float32(bits.OnesCount64(empties))
	const leastDoubt = 0.1 // a network can be sure, and wrong
	if likelihood /= places; likelihood*(leastDoubt+float32(math.Sqrt(float64(guess*(1-guess))))) < leastStake {
		return guess
	}
	var total float32
	for ; empties != 0; empties &= empties - 1 {
		slot := bits.TrailingZeros64(empties) / 4
		total += (1 - f.fourChance) * f.playOn(move.After.With(slot, 1), sum+2, likelihood*(1-f.fourChance))
		total += f.fourChance * f.playOn(move.After.With(slot, 2), sum+4, likelihood*f.fourChance)
	}
	return total / places
}

// guess is the chance by the calibrated network alone.
func (f *forecast) guess(move glance.Move, sum int) float32 {
	return f.calibration.Chance(f.CaseOf(f.rules, f.goal, sum, f.Promise(move.After, move.Value)))
}

func (f *forecast) playOn(b packed.Board, sum int, likelihood float32) float32 {
	move, open := f.Choose(b, f.goal)
	if !open {
		return 0
	}
	return f.chance(move, sum, likelihood)
}
