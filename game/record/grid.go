package record

import (
	"slices"

	"live2048/game"
)

// A grid is rows from the top. They may differ in length.
type grid []row

func (g grid) width() (widest int) {
	for _, r := range g {
		widest = max(widest, len(r.cells))
	}
	return widest
}

func (g grid) cells() (all []string) {
	for _, r := range g {
		all = append(all, r.cells...)
	}
	return all
}

// column returns nil if the rows differ in length.
func (g grid) column(c int) (cells []string) {
	for _, r := range g {
		if len(r.cells) != len(g[0].cells) || c < 0 || c >= len(r.cells) {
			return nil
		}
		cells = append(cells, r.cells[c])
	}
	return cells
}

// without drops some cells, and the rows that have no other.
func (g grid) without(drop func(column int, cell string) bool) (kept grid) {
	for _, r := range g {
		c := -1
		if r.cells = slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { c++; return drop(c, cell) }); len(r.cells) > 0 {
			kept = append(kept, r)
		}
	}
	return kept
}

// isSquare reports whether g is a square from 3x3 up, which is too common a board to come about by chance.
func (g grid) isSquare() bool { return len(g) >= 3 && len(g) == g.width() && g.column(0) != nil }

func (g grid) writesEmptyCells() bool {
	return slices.ContainsFunc(g.cells(), func(cell string) bool { return cell != "" && emptyCell.MatchString(cell) })
}

// board checks the cells before the shape, because a bad cell is often the reason for a bad shape.
func (g grid) board() (game.Board, error) {
	var tiles []game.Tile
	for r := range g {
		for c, cell := range g[r].cells {
			tile, ok := parseTile(cell)
			if !ok {
				return game.Board{}, &Error{Code: PositionTile, Row: r + 1, Cell: c + 1, Text: excerpt(cell)}
			}
			tiles = append(tiles, tile)
		}
	}
	size := game.Size{Rows: len(g), Cols: g.width()}
	if r := slices.IndexFunc(g, func(r row) bool { return len(r.cells) != len(g[0].cells) }); r >= 0 {
		return game.Board{}, &Error{Code: PositionRagged, Row: r + 1, Got: len(g[r].cells), Want: len(g[0].cells)}
	}
	for side := 3; side <= game.MaxSide; side++ {
		if size.Cells() == side*side && min(size.Rows, size.Cols) == 1 { // one list holds a square, row by row
			size = game.Size{Rows: side, Cols: side}
		}
	}
	if !size.Valid() {
		return game.Board{}, &Error{Code: PositionSize, Text: size.String()}
	}
	board := game.NewBoard(size)
	for cell, tile := range tiles {
		board = board.With(cell, tile)
	}
	return board, nil
}
