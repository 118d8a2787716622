// Package packed plays 3x3, 3x4 and 4x4 boards in a machine word, by table.
package packed

import (
	"math/bits"
	"math/rand/v2"
	"sync"

	"live2048/game"
)

// A Board has four bits for each cell's tile, and sixteen for each row, from
// the top left at the low end. A smaller board leaves the last row, or column too, 0.
type Board uint64

// MaxTile is the largest tile that a cell holds. Two of them do not merge.
const MaxTile game.Tile = 15

// At returns the tile in a slot, which is 4*row + column on any size.
func (b Board) At(slot int) game.Tile { return game.Tile(b >> (4 * slot) & 15) }

// With returns the board with a tile in a slot that was empty.
func (b Board) With(slot int, tile game.Tile) Board { return b | Board(tile)<<(4*slot) }

// Measure returns the largest tile and the sum of all tiles' values.
func (b Board) Measure() (top game.Tile, sum int) {
	for ; b != 0; b >>= 4 {
		top, sum = max(top, game.Tile(b&15)), sum+1<<(b&15)&^1
	}
	return top, sum
}

// Has reports whether the board holds a tile, which must not be Empty.
func (b Board) Has(tile game.Tile) bool {
	const ones = 0x1111111111111111
	b ^= Board(tile) * ones
	return (b-ones)&^b&(ones<<3) != 0
}

// Transposed returns the board with its rows as columns.
func (b Board) Transposed() Board {
	b = b&0xF0F00F0FF0F00F0F | b&0x0000F0F00000F0F0<<12 | b>>12&0x0000F0F00000F0F0
	return b&0xFF00FF0000FF00FF | b&0x00000000FF00FF00<<24 | b>>24&0x00000000FF00FF00
}

// A Grid holds the moves of one size of board.
type Grid struct {
	Size          game.Size
	slots         Board // the low bit of each slot in use
	rows, columns *lines
}

// lines holds the moves of every line of one length.
type lines [1 << 16]rowMoves

type rowMoves struct {
	left, right uint16
	gain        uint32 // the same pairs merge either way
}

// The grids, each built when it is first needed.
var (
	Three = sync.OnceValue(func() *Grid {
		return &Grid{game.Size{Rows: 3, Cols: 3}, 0x0000011101110111, shortLines(), shortLines()}
	})
	ThreeByFour = sync.OnceValue(func() *Grid { return &Grid{game.Size{Rows: 3, Cols: 4}, 0x0000111111111111, longLines(), shortLines()} })
	Four        = sync.OnceValue(func() *Grid { return &Grid{game.Size{Rows: 4, Cols: 4}, 0x1111111111111111, longLines(), longLines()} })

	shortLines = sync.OnceValue(func() *lines { return newLines(3) })
	longLines  = sync.OnceValue(func() *lines { return newLines(4) })
)

// GridOf returns the grid of a size, if there is one.
func GridOf(size game.Size) (*Grid, bool) {
	switch size {
	case game.Size{Rows: 3, Cols: 3}:
		return Three(), true
	case game.Size{Rows: 3, Cols: 4}:
		return ThreeByFour(), true
	case game.Size{Rows: 4, Cols: 4}:
		return Four(), true
	default:
		return nil, false
	}
}

// newLines learns each line's moves from the engine.
func newLines(side int) *lines {
	l := &lines{}
	for row := range 1 << (4 * side) {
		line := game.NewBoard(game.Size{Rows: game.MinSide, Cols: side})
		for col := range side {
			tile := Board(row).At(col)
			if tile == MaxTile {
				tile += game.Tile(2 * col) // unlike its neighbours, so that it stays unmerged
			}
			line = line.With(col, tile)
		}
		left, right := line.Slide(game.Left), line.Slide(game.Right)
		l[row] = rowMoves{firstRow(left.Board), firstRow(right.Board), uint32(left.Gain)}
	}
	return l
}

func firstRow(b game.Board) (row uint16) {
	for col := range b.Size().Cols {
		row |= uint16(min(b.At(col), MaxTile)) << (4 * col)
	}
	return row
}

// Pack returns a board of at most 4x4, whose tiles must be at most MaxTile.
func Pack(b game.Board) (packed Board) {
	size := b.Size()
	for row := range size.Rows {
		for col := range size.Cols {
			packed = packed.With(4*row+col, b.At(row*size.Cols+col))
		}
	}
	return packed
}

// Unpack is the reverse of Pack.
func (g *Grid) Unpack(packed Board) game.Board {
	b := game.NewBoard(g.Size)
	for cell := range g.Size.Cells() {
		b = b.With(cell, packed.At(cell/g.Size.Cols*4+cell%g.Size.Cols))
	}
	return b
}

// Empties returns a word with the low bit of each empty slot set.
func (g *Grid) Empties(b Board) uint64 {
	b |= b >> 2
	b |= b >> 1
	return uint64(^b & g.slots)
}

// Spawns returns those of the Empties on which the rules may put a new tile.
func (g *Grid) Spawns(rules game.Rules, b Board) uint64 {
	empties := g.Empties(b)
	if rules != game.Roomy {
		return empties
	}
	// Each slot adds up the empty cells of the 3x3 square around it.
	across := empties + empties<<4&0xFFF0FFF0FFF0FFF0 + empties>>4&0x0FFF0FFF0FFF0FFF
	room := across + across<<16 + across>>16
	for bit := 3; bit >= 0; bit-- {
		if roomier := empties & (room >> bit); roomier != 0 {
			empties = roomier
		}
	}
	return empties
}

// Spawn returns the board with a new tile, on any empty slot.
func (g *Grid) Spawn(rules game.Rules, after Board, random *rand.Rand) Board {
	empties := g.Empties(after)
	for range random.IntN(bits.OnesCount64(empties)) {
		empties &= empties - 1
	}
	tile := game.Tile(1)
	if random.IntN(rules.FourOdds()) == 0 {
		tile = 2
	}
	return after.With(bits.TrailingZeros64(empties)/4, tile)
}

// Slides returns the board after each direction's slide, which is b itself if
// that is blocked, and the points that each gains.
func (g *Grid) Slides(b Board) (after [4]Board, gain [4]uint32) {
	up, down, vertical := g.columns.slide(b.Transposed())
	left, right, horizontal := g.rows.slide(b)
	return [4]Board{up.Transposed(), down.Transposed(), left, right}, [4]uint32{vertical, vertical, horizontal, horizontal}
}

func (l *lines) slide(b Board) (left, right Board, gain uint32) {
	r0, r1, r2, r3 := &l[uint16(b)], &l[uint16(b>>16)], &l[uint16(b>>32)], &l[uint16(b>>48)]
	left = Board(r0.left) | Board(r1.left)<<16 | Board(r2.left)<<32 | Board(r3.left)<<48
	right = Board(r0.right) | Board(r1.right)<<16 | Board(r2.right)<<32 | Board(r3.right)<<48
	return left, right, r0.gain + r1.gain + r2.gain + r3.gain
}
