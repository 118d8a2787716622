package coach

import (
	"slices"

	"live2048/game"
)

const (
	// Margin is the gap within which two estimated chances cannot be told apart.
	Margin = 0.02
	// nearTie is the same for the values of a search, as a share of the higher.
	nearTie = 0.0005
)

// choose takes all open moves, in order of preference, and names the first as the best.
// It passes over that for one which is as good, if only that one keeps the corner.
func (a *Advice) choose(b game.Board, moves []game.Direction, margin float64) {
	a.setBest(moves[0], margin)
	if i := slices.IndexFunc(moves, func(d game.Direction) bool { return a.Options[d].AsGood && keepsCorner(b, d) }); i > 0 {
		a.setBest(moves[i], margin)
	}
}

// setBest names the best move, and compares each open one with it. A figure that the options lack is 0 in all, and so has no say.
func (a *Advice) setBest(d game.Direction, margin float64) {
	a.Best = d
	best := a.Options[d]
	margin = min(margin, best.Chance/10) // or a certain loss would be as good as a small chance
	for i := range a.Options {
		if o := &a.Options[i]; o.Open {
			o.AsGood = best.Lead(*o) <= margin && o.Value >= best.Value*(1-nearTie)
			o.Loss = max(shareLost(best.Chance, o.Chance), shareLost(best.Value, o.Value))
		}
	}
}

func shareLost(best, other float64) float64 {
	const leastToLose = 0.05 // of a smaller figure, the shares would be noise
	return max(best-other, 0) / max(best, leastToLose)
}

// setValues gives the best move a value, and each other one that less its Loss.
func (a *Advice) setValues(best float64) {
	for _, d := range a.Order() {
		a.Options[d].Value = best * (1 - a.Options[d].Loss)
	}
}

// keepsCorner reports whether a move leaves a largest tile in the corner that had one, or in any if none had.
func keepsCorner(b game.Board, d game.Direction) bool {
	size, after := b.Size(), b.Slide(d).Board
	var had, has bool
	for _, corner := range [...]int{0, size.Cols - 1, size.Cells() - size.Cols, size.Cells() - 1} {
		was, is := b.At(corner) == b.Top(), after.At(corner) == after.Top()
		if was && is {
			return true
		}
		had, has = had || was, has || is
	}
	return has && !had
}
