package game

// Orientations is the number of ways in which a board can be turned and mirrored.
const Orientations = 8

// Oriented returns the board turned or mirrored in one of the Orientations. Way 0 leaves it as it is.
// The rules treat all of them alike.
func (b Board) Oriented(way int) Board {
	from := b.Size()
	size := from
	if way&4 != 0 {
		size = Size{Rows: from.Cols, Cols: from.Rows}
	}
	oriented := NewBoard(size)
	for cell := range from.Cells() {
		row, col := cell/from.Cols, cell%from.Cols
		if way&1 != 0 {
			row = from.Rows - 1 - row
		}
		if way&2 != 0 {
			col = from.Cols - 1 - col
		}
		if way&4 != 0 {
			row, col = col, row
		}
		oriented = oriented.With(row*size.Cols+col, b.At(cell))
	}
	return oriented
}

// Oriented returns the move that does on an oriented board what d does on the board itself.
func (d Direction) Oriented(way int) Direction {
	for bit, swapped := range [...][4]Direction{{Down, Up, Left, Right}, {Up, Down, Right, Left}, {Left, Right, Up, Down}} {
		if way>>bit&1 != 0 {
			d = swapped[d]
		}
	}
	return d
}
