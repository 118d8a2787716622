package study

import "live2048/game"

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
	size := b.Size()
	turned := game.NewBoard(game.Size{Rows: size.Cols, Cols: size.Rows})
	for cell := range size.Cells() {
		turned = turned.With(cell%size.Cols*size.Rows+size.Rows-1-cell/size.Cols, b.At(cell))
	}
	return turned
}
