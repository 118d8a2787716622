package coach

import (
	"cmp"
	"slices"

	"live2048/game"
)

// RiskMoves is the number of moves that an Option's Risk looks at, its own included.
const RiskMoves = 4

// Risk returns the chance that a board after a slide is stuck by its nth new tile, however well it is played.
// Its cost grows steeply with n.
func Risk(rules game.Rules, after game.Board, n int) (total float64) {
	if game.Original.SpawnCells(after).Len() > n { // only a full board can be stuck
		return 0
	}
	cells, fourChance := rules.SpawnCells(after), 1/float64(rules.FourOdds())
	for cell := range after.Size().Cells() {
		if cells.Has(cell) {
			total += (1-fourChance)*leastRisk(rules, after.With(cell, 1), n-1) + fourChance*leastRisk(rules, after.With(cell, 2), n-1)
		}
	}
	return total / float64(cells.Len())
}

func leastRisk(rules game.Rules, b game.Board, n int) float64 {
	if b.Stuck() {
		return 1
	}
	if n == 0 {
		return 0
	}
	slides := [...]game.Slide{b.Slide(game.Up), b.Slide(game.Down), b.Slide(game.Left), b.Slide(game.Right)}
	// The move that merges most is the likeliest to be safe, which ends the search.
	slices.SortFunc(slides[:], func(a, b game.Slide) int { return cmp.Compare(b.Merged.Len(), a.Merged.Len()) })
	least := 1.0
	for i := 0; i < len(slides) && least > 0; i++ {
		if slides[i].Moved {
			least = min(least, Risk(rules, slides[i].Board, n))
		}
	}
	return least
}
