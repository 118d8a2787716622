package record

import (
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
	for r := 1; r < len(g); r++ {
		underHeading := r == 2 && g[1].ruled && step(1) == [2]int{2} && step(2) == [2]int{1}
		if r > 1 && step(r) != step(r-1) && !underHeading || !g.isSquare() && !g.writesEmptyCells() && isShifted(g[r-1], g[r]) {
			return &Error{Code: PositionUneven, Row: r + 1}
		}
	}
	if !g.isSquare() && !slices.ContainsFunc(g, func(r row) bool { return !twoBoards.MatchString(r.text) }) {
		return &Error{Code: PositionUneven, Row: 1}
	}
	if c := g.strayLine(g.width(), g.column); c >= 0 {
		return &Error{Code: PositionBlankEdge, Row: 1, Cell: c + 1}
	}
	if r := g.strayLine(len(g), func(r int) []string { return g[r].cells }); r >= 0 {
		return &Error{Code: PositionBlankEdge, Row: r + 1, Cell: 1}
	}
	return nil
}

// strayLine returns the place of a row or column of padding that may be no part of the board, or -1:
// other empty cells are written another way, or the board may well be a square without it.
func (g grid) strayLine(lines int, line func(int) []string) int {
	length, boxed := len(line(0)), strings.Count(g[0].text, "|") == g.width()+1
	tooMany := length >= 3 && lines > length
	for _, mark := range paddings {
		var padded []int
		for i := range lines {
			// A spreadsheet puts blanks beside a lone title or score.
			if n := count(line(i), is(mark)); n == length || tooMany && n == length-1 && n == count(g.cells(), is(mark)) && mark == "" {
				padded = append(padded, i)
			}
		}
		for _, i := range padded {
			atEdge := (i == 0 || i == lines-1) && (g.withoutMark(mark).writesEmptyCells() || tooMany && !boxed && mark != "-")
			between := tooMany && (lines >= 2*length-1 && len(padded) >= lines-length || lines == 2*length+1 && i == length)
			if atEdge || between {
				return i
			}
		}
	}
	return -1
}

var (
	nonBlank = regexp.MustCompile(`\S+`)
	// twoBoards matches a row whose halves are much further apart than its other cells.
	twoBoards = regexp.MustCompile(`^ *(?:\S+ ){3,}  +(?:\S+ ){2,}\S+ *$`)
)

// isShifted reports whether two rows have gaps as wide as an empty cell, and tiles that are not above each other.
func isShifted(a, b row) bool {
	above, below := nonBlank.FindAllStringIndex(a.text, len(a.cells)), nonBlank.FindAllStringIndex(b.text, len(b.cells))
	return a.separator == "" && a.line != b.line && strings.Contains(a.text+"|"+b.text, "   ") &&
		!slices.EqualFunc(above, below, func(x, y []int) bool { return x[0] <= y[1] && y[0] <= x[1] })
}
