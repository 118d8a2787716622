package game

import (
	"fmt"
	"strconv"
	"strings"
)

// The bounds on a board's rows and columns.
const (
	MinSide  = 2
	MaxSide  = 8
	MaxCells = MaxSide * MaxSide
)

// A Size is the shape of a board.
type Size struct {
	Rows, Cols int
}

// ParseSize reads "3x4" as 3 rows by 4 columns, and "6" as 6x6. It also takes
// "X", "×" and "*" for the "x", and spaces around the numbers.
func ParseSize(text string) (Size, error) {
	rows, cols, found := strings.Cut(timesSigns.Replace(text), "x")
	if !found {
		cols = rows
	}
	size := Size{parseSide(rows), parseSide(cols)}
	if !size.Valid() {
		return Size{}, fmt.Errorf("%q is not a size: write rows x columns, from 2x2 to 8x8", text)
	}
	return size, nil
}

var timesSigns = strings.NewReplacer("X", "x", "×", "x", "*", "x")

// parseSide returns 0, which no board has, for text that is not a number.
func parseSide(text string) int {
	side, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0
	}
	return side
}

// Valid reports whether both sides are from MinSide to MaxSide.
func (s Size) Valid() bool {
	return min(s.Rows, s.Cols) >= MinSide && max(s.Rows, s.Cols) <= MaxSide
}

// Cells returns the number of cells on a board of this size.
func (s Size) Cells() int { return s.Rows * s.Cols }

// String returns the form that ParseSize reads, such as "3x4".
func (s Size) String() string {
	return strconv.Itoa(s.Rows) + "x" + strconv.Itoa(s.Cols)
}

// HasRoomFor reports whether play from a fresh deal can make a tile. That takes a cell for
// each tile from its half down to 4, and one for another 4.
func (s Size) HasRoomFor(t Tile) bool { return int(t) <= s.Cells()+1 }
