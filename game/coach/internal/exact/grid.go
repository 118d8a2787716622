package exact

import (
	"math/bits"

	"live2048/game"
)

// A board has four bits for each tile, and sixteen for each of its two rows. A tall board is laid on its side.
type board uint32

func pack(b game.Board) (packed board) {
	size := b.Size()
	for cell := range size.Cells() {
		row, col := cell/size.Cols, cell%size.Cols
		if size.Rows > size.Cols {
			row, col = col, row
		}
		packed |= board(b.At(cell)) << (16*row + 4*col)
	}
	return packed
}

func (b board) sum() (sum int) {
	for ; b != 0; b >>= 4 {
		sum += 1 << (b & 15) &^ 1
	}
	return sum
}

// filled returns the low bit of each cell that has a tile.
func (b board) filled() board {
	b |= b >> 2
	return (b | b>>1) & 0x11111111
}

func (b board) flipped() board { return board(bits.RotateLeft32(uint32(b), 16)) }

// up slides the tiles into the first row.
func (b board) up() board {
	top, bottom := b&0xFFFF, b>>16
	merged := top.filled() &^ (top ^ bottom).filled()
	staying := (top.filled() &^ merged) * 15
	return top + merged | bottom&^(top.filled()*15) | bottom&staying<<16
}

// A grid holds the moves of the boards of one width.
type grid struct {
	width int
	cells board           // the low bit of each
	lefts [1 << 16]uint16 // each row after a slide to the left
}

// newGrid learns the rows' moves from the engine.
func newGrid(width int) *grid {
	g := &grid{width: width, cells: 0x1111 >> (16 - 4*width) * 0x10001}
	for row := range 1 << (4 * width) {
		b := game.NewBoard(game.Size{Rows: 2, Cols: width})
		for col := range width {
			b = b.With(col, game.Tile(row>>(4*col)&15))
		}
		g.lefts[row] = uint16(pack(b.Slide(game.Left).Board))
	}
	return g
}

func (g *grid) left(b board) board { return board(g.lefts[uint16(b)]) | board(g.lefts[b>>16])<<16 }

// mirrored swaps left and right.
func (g *grid) mirrored(b board) board {
	b = board(bits.ReverseBytes32(uint32(b))).flipped()
	return (b&0x0F0F0F0F<<4 | b>>4&0x0F0F0F0F) >> (16 - 4*g.width)
}

// canonical returns the same one of a board's four mirror images for each of them.
func (g *grid) canonical(b board) board {
	m := g.mirrored(b)
	return min(b, b.flipped(), m, m.flipped())
}
