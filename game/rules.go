package game

import (
	"fmt"
	"slices"
)

// Rules is a rule set. Rule sets differ only in how tiles appear.
type Rules uint8

const (
	// Standard starts with two new tiles. One new tile in five is a 4, and it
	// appears on any empty cell.
	Standard Rules = iota
	// Original is Standard with one 4 in ten, as in Gabriele Cirulli's game.
	Original
	// Roomy starts with a single 2. One new tile in two is a 4, and it appears
	// on the empty cell with the most empty cells among its eight neighbours.
	Roomy
)

var rulesNames = [...]string{"standard", "original", "roomy"}

// RuleSets returns every rule set, the default first.
func RuleSets() []Rules { return []Rules{Standard, Original, Roomy} }

// ParseRules returns the rule set whose String is name.
func ParseRules(name string) (Rules, error) {
	i := slices.Index(rulesNames[:], name)
	if i < 0 {
		return Standard, fmt.Errorf("%q is not a rule set: choose standard, original or roomy", name)
	}
	return Rules(i), nil
}

// String returns "standard", "original" or "roomy".
func (r Rules) String() string { return nameOf(rulesNames[:], r) }

// FourOdds returns n such that one new tile in n is a 4. The others are 2s.
func (r Rules) FourOdds() int {
	switch r {
	case Original:
		return 10
	case Roomy:
		return 2
	default:
		return 5
	}
}

// SpawnCells returns the cells of b on which a new tile may appear. All are
// equally likely.
func (r Rules) SpawnCells(b Board) CellSet {
	var cells CellSet
	mostRoom := 0
	for cell, tile := range b.tiles() {
		if tile != Empty {
			continue
		}
		room := 0
		if r == Roomy {
			room = b.emptyAround(cell)
		}
		if room > mostRoom {
			cells, mostRoom = 0, room
		}
		if room == mostRoom {
			cells |= 1 << cell
		}
	}
	return cells
}

// emptyAround counts the empty cells among the eight neighbours of cell.
func (b *Board) emptyAround(cell int) int {
	rows, cols := int(b.rows), int(b.cols)
	row, col := cell/cols, cell%cols
	count := 0
	for r := max(row-1, 0); r <= min(row+1, rows-1); r++ {
		for c := max(col-1, 0); c <= min(col+1, cols-1); c++ {
			if other := r*cols + c; other != cell && b.cells[other] == Empty {
				count++
			}
		}
	}
	return count
}
