package corner

import "live2048/game"

// anySize is the grid of every board.
type anySize struct{ rules game.Rules }

func (anySize) slides(b game.Board) (afters [4]game.Board) {
	for _, d := range game.Directions() {
		afters[d] = b.Slide(d).Board
	}
	return afters
}

func (anySize) free(b game.Board) int { return game.Standard.SpawnCells(b).Len() }

func (a anySize) spawns(after game.Board) uint64 { return uint64(a.rules.SpawnCells(after)) }

func (anySize) with(after game.Board, cell int, tile game.Tile) game.Board {
	return after.With(cell, tile)
}

func (anySize) cornered(b game.Board) bool { return Holds(b) }

// Holds reports whether a corner holds a largest tile.
func Holds(b game.Board) bool {
	cols, cells := b.Size().Cols, b.Size().Cells()
	return max(b.At(0), b.At(cols-1), b.At(cells-cols), b.At(cells-1)) == b.Top()
}

func (anySize) merit(b game.Board) float32 {
	size := b.Size()
	across, rowChain := parallel(&b, size.Rows, size.Cols, size.Cols, 1)
	down, columnChain := parallel(&b, size.Cols, 1, size.Rows, size.Cols)
	return across + down + max(rowChain, columnChain)
}

// parallel returns the order of count lines, whose first cells are apart by so
// much, and the best chain that winds along two of them from any corner.
func parallel(b *game.Board, count, apart, length, stride int) (order, chain float32) {
	var all [game.MaxSide]line
	var tiles [game.MaxSide]game.Tile
	for i := range count {
		for j := range length {
			tiles[j] = b.At(i*apart + j*stride)
		}
		all[i] = lineOf(tiles[:length])
		order += all[i].order
	}
	fade := lineFade(length)
	for end := range 2 {
		chain = max(chain, all[0].chain[end]+fade*all[1].chain[1-end], all[count-1].chain[end]+fade*all[count-2].chain[1-end]) //nolint:gosec // a board has two lines or more
	}
	return order, chain
}
