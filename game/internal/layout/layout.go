// Package layout reads how the tiles of a board are laid out, in the terms that people teach the game in.
package layout

import (
	"cmp"
	"slices"

	"live2048/game"
)

// The tiles from which order begins to matter.
const (
	Tile16 game.Tile = iota + 4
	Tile32
	Tile64
)

// Set returns a set of cells.
func Set(cells ...int) (set game.CellSet) {
	for _, cell := range cells {
		set |= 1 << cell
	}
	return set
}

// Holding returns the cells that hold a tile, or for game.Empty those that are free.
func Holding(b game.Board, tile game.Tile) (cells game.CellSet) {
	for cell := range b.Size().Cells() {
		if b.At(cell) == tile {
			cells |= Set(cell)
		}
	}
	return cells
}

// Neighbours returns the cells that share a side with one.
func Neighbours(size game.Size, cell int) []int {
	row, col, all := cell/size.Cols, cell%size.Cols, make([]int, 0, 4)
	if row > 0 {
		all = append(all, cell-size.Cols)
	}
	if row < size.Rows-1 {
		all = append(all, cell+size.Cols)
	}
	if col > 0 {
		all = append(all, cell-1)
	}
	if col < size.Cols-1 {
		all = append(all, cell+1)
	}
	return all
}

// Corner returns a corner that holds the largest tile.
func Corner(b game.Board) (cell int, ok bool) {
	size, top := b.Size(), b.Top()
	for _, cell := range [...]int{0, size.Cols - 1, size.Cells() - size.Cols, size.Cells() - 1} {
		if b.At(cell) == top {
			return cell, top != game.Empty
		}
	}
	return 0, false
}

// HomeRow returns whichever of the row and the column through a corner holds more, and whether it is full.
func HomeRow(b game.Board, corner int) (cells game.CellSet, full bool) {
	size := b.Size()
	var row, column game.CellSet
	var surplus int64 // of the row
	for cell := range size.Cells() {
		if cell/size.Cols == corner/size.Cols {
			row, surplus = row|Set(cell), surplus+b.At(cell).Value()
		}
		if cell%size.Cols == corner%size.Cols {
			column, surplus = column|Set(cell), surplus-b.At(cell).Value()
		}
	}
	if cells = row; surplus < 0 {
		cells = column
	}
	return cells, cells&Holding(b, game.Empty) == 0
}

// Ranked returns the cells of the tiles, from the largest down.
func Ranked(b game.Board) (cells []int) {
	for cell := range b.Size().Cells() {
		if b.At(cell) != game.Empty {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(x, y int) int { return cmp.Compare(b.At(y), b.At(x)) })
	return cells
}

// Touching returns two cells side by side that hold these tiles, or none.
func Touching(b game.Board, one, other game.Tile) game.CellSet {
	for cell := range b.Size().Cells() {
		if b.At(cell) != one {
			continue
		}
		for _, next := range Neighbours(b.Size(), cell) {
			if b.At(next) == other {
				return Set(cell, next)
			}
		}
	}
	return 0
}

// LinedUp returns two cells whose tiles, both of this kind, one move would merge, or none.
func LinedUp(b game.Board, tile game.Tile) game.CellSet {
	for _, d := range [...]game.Direction{game.Left, game.Up} {
		slide := b.Slide(d)
		for to := range b.Size().Cells() {
			if !slide.Merged.Has(to) || slide.Board.At(to) != tile+1 {
				continue
			}
			var pair game.CellSet
			for from := range b.Size().Cells() {
				if b.At(from) == tile && slide.Landing(from) == to {
					pair |= Set(from)
				}
			}
			return pair
		}
	}
	return 0
}

// Trapped reports whether a tile has only neighbours of 16 or more, and of four times its value or more.
func Trapped(b game.Board, cell int) bool {
	tile := b.At(cell)
	return tile != game.Empty && !slices.ContainsFunc(Neighbours(b.Size(), cell), func(next int) bool { return b.At(next) < max(tile+2, Tile16) })
}
