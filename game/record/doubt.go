package record

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// doubt returns the reason, if any, why a rectangle of cells may not be the board that was meant.
func (g grid) doubt() error {
	step := func(r int) [2]int {
		if g[r].line == g[r-1].line {
			return [2]int{0, g[r].part - g[r-1].part}
		}
		return [2]int{g[r].line - g[r-1].line}
	}
	blanksMayCount := !g.isSquare() && !g.writesEmptyCells()
	for r := 1; r < len(g); r++ {
		underHeading := r == 2 && g[1].ruled && step(1) == [2]int{2} && step(2) == [2]int{1}
		if r > 1 && step(r) != step(r-1) && !underHeading || blanksMayCount && isShifted(g[r-1], g[r]) {
			return &Error{Code: PositionUneven, Row: r + 1}
		}
	}
	// A table twice as tall as wide, with every other line blank, may be a square with room between its rows.
	isWrittenAt := func(parity int) bool {
		return slices.ContainsFunc(g, func(r row) bool { return r.line%2 == parity && !allAre(r.cells, "") })
	}
	if g[0].separator == "|" && g.width() > 2 && len(g) >= 2*g.width()-1 && step(1) == [2]int{1} && isWrittenAt(0) != isWrittenAt(1) {
		return &Error{Code: PositionUneven, Row: 2}
	}
	if !g.isSquare() && !slices.ContainsFunc(g, func(r row) bool { return !r.hasGapInMiddle() }) {
		return &Error{Code: PositionUneven, Row: 1}
	}
	return cmp.Or(g.strayEdge(), g.strayColumns())
}

// strayEdge refuses an outer row or column of padding, if other empty cells are written
// another way, or if the board may well be a square without it.
func (g grid) strayEdge() error {
	rows, cols := len(g), g.width()
	bars := strings.Count(g[0].text, "|")
	boxed := bars == cols+1
	for _, mark := range paddings {
		inner := g.withoutMark(mark)
		for i, edge := range [][]string{g[0].cells, g.column(0), g[rows-1].cells, g.column(cols - 1)} {
			spoilsSquare := len(edge) < max(rows, cols)
			likelyStray := spoilsSquare && !boxed && mark != "-" && (len(edge) >= 4 || len(edge) == 3 && (bars > 0 || mark != ""))
			if allAre(edge, mark) && (inner.writesEmptyCells() || spoilsSquare && inner.isSquare() || likelyStray) {
				return &Error{Code: PositionBlankEdge, Row: []int{1, 1, rows, 1}[i], Cell: []int{1, 1, 1, cols}[i]}
			}
			// A spreadsheet puts blanks beside a lone title or score. Without them, the rows differ in length.
			blanks := count(edge, isBlank)
			if mark == "" && spoilsSquare && blanks > 1 && blanks == count(g.cells(), isBlank) && (likelyStray || g.writesEmptyCells()) {
				_, err := inner.board()
				return err
			}
		}
	}
	return nil
}

// strayColumns refuses columns of padding that may be wide separators, a double frame, or the gap between two squares.
func (g grid) strayColumns() error {
	rows, cols := len(g), g.width()
	if rows == cols || cols < 5 {
		return nil
	}
	for _, isSuspect := range []func(c int) bool{
		func(c int) bool { return cols%2 == 1 && c%2 == 0 },
		func(c int) bool { return cols%2 == 1 && c%2 == 1 },
		func(c int) bool { return cols == rows+2 && (c == 0 || c == cols-1) },
		func(c int) bool { return cols == 2*rows+1 && c == rows },
	} {
		suspects := g.without(func(c int, _ string) bool { return !isSuspect(c) }).cells()
		for c := range cols {
			if isSuspect(c) && slices.Contains(paddings, suspects[0]) && allAre(suspects, suspects[0]) {
				return &Error{Code: PositionBlankEdge, Row: 1, Cell: c + 1}
			}
		}
	}
	return nil
}

// hasGapInMiddle reports whether the halves of a row are much further apart than its other cells.
func (r row) hasGapInMiddle() bool {
	places := nonBlank.FindAllStringIndex(r.text, len(r.cells))
	gap := func(c int) int { return places[c][0] - places[c-1][1] }
	for c := 1; c < len(places); c++ {
		if middle := len(places) / 2; c != middle && gap(c)+2 > gap(middle) {
			return false
		}
	}
	return len(places) >= 6 && len(places) == len(r.cells)
}

var nonBlank = regexp.MustCompile(`\S+`)

// isShifted reports whether two rows have gaps as wide as an empty cell, and tiles that are not above each other.
func isShifted(a, b row) bool {
	above, below := nonBlank.FindAllStringIndex(a.text, len(a.cells)), nonBlank.FindAllStringIndex(b.text, len(b.cells))
	return a.separator == "" && a.line != b.line && strings.Contains(a.text+"|"+b.text, "   ") &&
		!slices.EqualFunc(above, below, func(x, y []int) bool { return x[0] <= y[1] && y[0] <= x[1] })
}
