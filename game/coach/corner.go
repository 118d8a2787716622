package coach

import (
	"slices"

	"live2048/game"
)

// preferCorner takes moves that are as good as each other. It returns the first that keeps the largest tile in its corner, or else the first of all.
func preferCorner(b game.Board, moves []game.Direction) game.Direction {
	return moves[max(slices.IndexFunc(moves, func(d game.Direction) bool { return keepsCorner(b, d) }), 0)]
}

// keepsCorner reports whether one corner holds the largest tile both before a move and after it.
func keepsCorner(b game.Board, d game.Direction) bool {
	size, after := b.Size(), b.Slide(d).Board
	for _, corner := range [...]int{0, size.Cols - 1, size.Cells() - size.Cols, size.Cells() - 1} {
		if b.At(corner) == b.Top() && after.At(corner) == after.Top() {
			return true
		}
	}
	return false
}
