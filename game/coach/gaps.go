package coach

import "live2048/game"

// closeGaps halves all tiles above the largest missing one, until the sum of the tiles is below rareSum or no gap is
// left. That gives a board which plays alike and which the network knows: equal tiles stay equal, and others different.
func (s *specialist) closeGaps(b game.Board) game.Board {
	leastGap := s.rareSum / 32 // a smaller missing tile is soon made, so closing that gap would change the next moves
	for {
		var sum int64
		var present uint64
		for cell := range b.Size().Cells() {
			sum += b.At(cell).Value()
			present |= 1 << b.At(cell)
		}
		gap := b.Top()
		for gap.Value() >= leastGap && present>>gap&1 != 0 {
			gap--
		}
		if sum < s.rareSum || gap.Value() < leastGap {
			return b
		}
		for cell := range b.Size().Cells() {
			if tile := b.At(cell); tile > gap {
				b = b.With(cell, tile-1)
			}
		}
	}
}
