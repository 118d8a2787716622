package study

import (
	"strings"

	"live2048/game"
)

// Resized returns a board of another size, with the tiles that fit from the top left.
func Resized(b game.Board, size game.Size) game.Board {
	resized, old := game.NewBoard(size), b.Size()
	for row := range min(old.Rows, size.Rows) {
		for col := range min(old.Cols, size.Cols) {
			resized = resized.With(row*size.Cols+col, b.At(row*old.Cols+col))
		}
	}
	return resized
}

// Turned returns a board after a quarter turn to the right.
func Turned(b game.Board) game.Board {
	const flippedThenTransposed = 1 | 4
	return b.Oriented(flippedThenTransposed)
}

// Earlier holds the boards that an editor can go back to, the latest first.
type Earlier []game.Board

// maxEarlier bounds them, and so their URL.
const maxEarlier = 10

// ParseEarlier reads what Text has written, as far as that holds boards.
func ParseEarlier(text string) (earlier Earlier) {
	for position := range strings.SplitSeq(text, "~") {
		b, err := game.ParseBoard(position)
		if err != nil || len(earlier) == maxEarlier {
			break
		}
		earlier = append(earlier, b)
	}
	return earlier
}

// Text writes the boards.
func (e Earlier) Text() string {
	positions := make([]string, len(e))
	for i, b := range e {
		positions[i] = b.String()
	}
	return strings.Join(positions, "~")
}

// Leaving returns them as they are after a change from one board to another.
func (e Earlier) Leaving(from, to game.Board) Earlier {
	if from == to {
		return e
	}
	return append(Earlier{from}, e[:min(len(e), maxEarlier-1)]...)
}
