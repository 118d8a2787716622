package glance

import "live2048/game"

const (
	// RareSum is the sum of tiles on 4x4 from which training meets too few boards.
	RareSum = 16384 + 8192
	// UnknownSum is enough to make a tile that the 4x4 network has not played on from, so its values mean little.
	UnknownSum = 32768
)

// CloseGaps halves all tiles above the largest missing one, until the sum of the tiles is below limit or no gap is
// left. That gives a board which plays alike and which a network knows: equal tiles stay equal, and others different.
func CloseGaps(b game.Board, limit int64) game.Board {
	for {
		var present uint64
		for cell := range b.Size().Cells() {
			present |= 1 << b.At(cell)
		}
		// A gap among the small tiles is about to be filled: below 8, or in a long game below 64.
		gap, lowest := b.Top(), min(max(b.Top(), 11), 14)-8
		for gap >= lowest && present>>gap&1 != 0 {
			gap--
		}
		if Sum(b) < limit || gap < lowest {
			return b
		}
		for cell := range b.Size().Cells() {
			if tile := b.At(cell); tile > gap {
				b = b.With(cell, tile-1)
			}
		}
	}
}

// Sum adds up a board's tiles.
func Sum(b game.Board) (sum int64) {
	for cell := range b.Size().Cells() {
		sum += b.At(cell).Value()
	}
	return sum
}
