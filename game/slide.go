package game

import "math/bits"

// A Slide is what happens to a board between a key and the new tile.
type Slide struct {
	Board  Board   // the tiles once they have slid and merged
	Gain   int64   // the sum of the tiles that merges made
	Merged CellSet // the cells of Board that hold a tile made by a merge
	Moved  bool    // false if the move is blocked

	landing [MaxCells]uint8
}

// Landing returns the cell where the tile that stood on from ends. Both tiles
// of a merge land on the same cell. The result has no meaning for a cell that
// was empty.
func (s *Slide) Landing(from int) int { return int(s.landing[from]) }

// Slide moves every tile as far as it goes in direction d. Equal tiles that
// meet merge, the pair nearest the wall first, and no tile merges twice. It
// panics if d is not one of the four directions.
func (b Board) Slide(d Direction) Slide {
	s := Slide{Board: Board{rows: b.rows, cols: b.cols}}
	lanes := b.lanes(d)
	for lane := range lanes.count {
		wall := lanes.firstWall + lane*lanes.nextLane
		free, open := wall, Empty // open is the tile behind free, while it may still merge
		for i, from := 0, wall; i < lanes.length; i, from = i+1, from+lanes.nextCell {
			tile := b.cells[from]
			if tile == Empty {
				continue
			}
			to := free
			if tile == open {
				to -= lanes.nextCell
				tile++
				s.Gain += tile.Value()
				s.Merged |= 1 << to
				open = Empty
			} else {
				free += lanes.nextCell
				open = tile
			}
			s.Board.cells[to] = tile
			s.landing[from] = uint8(to)
			s.Moved = s.Moved || to != from
		}
	}
	return s
}

// lanes describes the rows or columns along which tiles slide, each walked
// from the wall that they slide towards.
type lanes struct {
	count, length      int
	firstWall          int // the cell at the wall of the first lane
	nextLane, nextCell int // the distance in cells to the next lane, and along a lane
}

func (b *Board) lanes(d Direction) lanes {
	rows, cols := int(b.rows), int(b.cols)
	switch d {
	case Up:
		return lanes{cols, rows, 0, 1, cols}
	case Down:
		return lanes{cols, rows, (rows - 1) * cols, 1, -cols}
	case Left:
		return lanes{rows, cols, 0, cols, 1}
	case Right:
		return lanes{rows, cols, cols - 1, cols, -1}
	}
	panic("game: invalid direction")
}

// A CellSet is a set of cells: bit n stands for cell n.
type CellSet uint64

// Has reports whether cell is in the set.
func (s CellSet) Has(cell int) bool { return s>>uint(cell)&1 != 0 }

// Len returns the number of cells in the set.
func (s CellSet) Len() int { return bits.OnesCount64(uint64(s)) }

// nth returns the set's nth cell, counting from 0 in rising order.
func (s CellSet) nth(n int) int {
	for range n {
		s &= s - 1
	}
	return bits.TrailingZeros64(uint64(s))
}
