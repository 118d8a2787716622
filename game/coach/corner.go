package coach

import "live2048/game"

// preferCorner takes moves that only their points can tell apart, the most valuable first. It returns
// the first that keeps the largest tile in its corner within nearTie of the most, or else the first of all.
func preferCorner(b game.Board, points *Advice, moves []game.Direction) game.Direction {
	for _, d := range moves {
		if points.Options[d].Value >= points.Options[moves[0]].Value*(1-nearTie) && keepsCorner(b, d) {
			return d
		}
	}
	return moves[0]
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
