package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Board is a position: a size and the tile on each cell. The zero Board has
// no cells; make one with NewBoard or ParseBoard.
type Board struct {
	rows, cols uint8
	cells      [MaxCells]Tile
}

// NewBoard returns an empty board. It panics if size is not valid.
func NewBoard(size Size) Board {
	if !size.Valid() {
		panic("game: no board is " + size.String())
	}
	return Board{rows: uint8(size.Rows), cols: uint8(size.Cols)}
}

// ParseBoard reads exactly the form that String writes, with tiles up to
// MaxStartTile. Package record reads the looser forms that people type.
func ParseBoard(text string) (Board, error) {
	rows := strings.Split(text, "/")
	size := Size{len(rows), strings.Count(rows[0], ",") + 1}
	if !size.Valid() {
		return Board{}, fmt.Errorf("the position is %v, but boards go from 2x2 to 8x8", size)
	}
	b := NewBoard(size)
	for r, row := range rows {
		cells := strings.Split(row, ",")
		if len(cells) != size.Cols {
			return Board{}, fmt.Errorf("row %d has %d cells, but row 1 has %d", r+1, len(cells), size.Cols)
		}
		for c, cell := range cells {
			value, err := strconv.ParseInt(cell, 10, 64)
			tile, ok := TileOf(value)
			if err != nil || !ok || tile > MaxStartTile || cell != strconv.FormatInt(value, 10) {
				return Board{}, fmt.Errorf("row %d, cell %d: %q is not 0 or a power of two from 2 to 2^40", r+1, c+1, cell)
			}
			b.cells[r*size.Cols+c] = tile
		}
	}
	return b, nil
}

// Size returns the board's shape.
func (b Board) Size() Size { return Size{int(b.rows), int(b.cols)} }

// At returns the tile on a cell. It panics if the board has no such cell.
func (b Board) At(cell int) Tile { return b.tiles()[cell] }

// With returns the board with tile on cell. It panics if the board has no
// such cell.
func (b Board) With(cell int, tile Tile) Board {
	b.tiles()[cell] = tile
	return b
}

// Top returns the largest tile, or Empty if there is none.
func (b Board) Top() Tile {
	top := Empty
	for _, tile := range b.tiles() {
		top = max(top, tile)
	}
	return top
}

// Stuck reports whether all four moves are blocked.
func (b Board) Stuck() bool {
	tiles, cols := b.tiles(), int(b.cols)
	if slices.Contains(tiles, Empty) {
		return b.Top() == Empty
	}
	for cell, tile := range tiles {
		if (cell+1)%cols != 0 && tiles[cell+1] == tile {
			return false
		}
		if cell+cols < len(tiles) && tiles[cell+cols] == tile {
			return false
		}
	}
	return true
}

// String returns the rows from the top joined by "/", each with its cells from
// the left joined by "," and 0 for an empty one: "2,0/0,4".
func (b Board) String() string {
	text := make([]byte, 0, 128)
	for cell, tile := range b.tiles() {
		switch {
		case cell%int(b.cols) != 0:
			text = append(text, ',')
		case cell != 0:
			text = append(text, '/')
		}
		text = strconv.AppendInt(text, tile.Value(), 10)
	}
	return string(text)
}

// tiles returns the cells in use, sharing b's memory.
func (b *Board) tiles() []Tile { return b.cells[:b.rows*b.cols] }
