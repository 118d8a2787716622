package game

import "math/bits"

// A Tile is the content of a cell as a power of two: 1 is the tile 2, and 11
// is the tile 2048. The zero Tile is an empty cell.
type Tile uint8

const (
	// Empty is a cell without a tile.
	Empty Tile = 0
	// WinningTile is 2048.
	WinningTile Tile = 11
	// MaxStartTile is 2^40, the largest tile that a game may start with. Play
	// goes beyond it; the bound keeps every reachable score exact in an int64
	// and in a JSON number.
	MaxStartTile Tile = 40
)

// TileOf returns the tile that shows value, or Empty for 0. It reports false
// if value is neither 0 nor a power of two from 2 up.
func TileOf(value int64) (Tile, bool) {
	if value == 0 {
		return Empty, true
	}
	if value < 2 || value&(value-1) != 0 {
		return Empty, false
	}
	return Tile(bits.TrailingZeros64(uint64(value))), true
}

// Value returns the number on the tile, or 0 for an empty cell.
func (t Tile) Value() int64 {
	if t == Empty {
		return 0
	}
	return 1 << t
}
