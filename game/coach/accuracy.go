package coach

import (
	"math"

	"live2048/game"
)

// A tally counts the moves that were not forced.
type tally struct {
	judged, agreed int
	lost, atStake  float64 // the losses of the moves made, each times its ease, and those of the worst moves
}

// add counts a move that was not forced.
func (t *tally) add(advice *Advice, played game.Direction, b game.Board) {
	order, option := advice.Order(), advice.Options[played]
	if t.judged++; option.AsGood {
		t.agreed++
	} else {
		t.lost += option.Loss * ease(advice.Goal, b)
	}
	t.atStake += advice.Options[order[len(order)-1]].Loss
}

// ease is how many times a board's tiles fit into the goal. The less a board has to hold, the less it excuses.
func ease(goal game.Tile, b game.Board) float64 {
	if goal == game.Empty {
		return 2 // as halfway to one
	}
	sum := goal.Value() / 64 // so that the first moves do not outweigh the rest
	for cell := range b.Size().Cells() {
		sum += b.At(cell).Value()
	}
	return float64(goal.Value()) / float64(sum)
}

// leastDecisive is how much the worst choices must lose together, for the others to be worth praise.
const leastDecisive = 0.05

// accuracy compares what the choices have lost with what the worst ones would have. Players differ in that
// a hundredfold, hence the cube root. The constants were chosen to spread those of package players over the scale.
func (t *tally) accuracy() float64 {
	const scale, leastAtStake = 8, 0.3
	return 100 * max(0, 1-math.Cbrt(t.lost/(scale*(leastAtStake+t.atStake))))
}
