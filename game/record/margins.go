package record

import (
	"regexp"
	"slices"
	"strings"
)

// withoutLabels drops the game's name, a box of bars, and the labels of rows and columns.
func (g grid) withoutLabels() grid {
	if len(g) > 2 && g.width() > 1 && slices.Equal(g[:1].withoutMark("").cells(), []string{"2048"}) &&
		(len(g[0].cells) == 1 || strings.Count(g[0].text, "|") == 2 && g.width() > 4 || g[1:].isSquare() && g.writesEmptyCells()) {
		g = g[1:]
	}
	// Numbers that complete a square may be exponents, unless they count along both sides.
	doubtful := g.isSquare() && (!counts(g[0].cells) || !counts(g.column(0)))
	isLabels := func(cells []string) bool { return !doubtful && counts(cells) }
	if len(g) > 1 && isLabels(g[0].cells) {
		g = g[1:]
	}
	if len(g) > 1 && isLabels(g[len(g)-1].cells) {
		g = g[:len(g)-1]
	}
	isSide := func(c int) bool { return allAre(g.column(c), "") || counts(g.column(c)) }
	last := g.width() - 1
	boxed := last > 0 && g[0].separator == "|" && isSide(0) && isSide(last) && !g.hasCellOutsideBars()
	return g.without(func(c int, _ string) bool { return (c == 0 || c == last) && (boxed || isLabels(g.column(c))) })
}

// hasCellOutsideBars reports whether the blank before the first bar, or after the last, is as wide as a cell.
// If a square lies between those bars, the blank is only an indent.
func (g grid) hasCellOutsideBars() bool {
	fields := strings.Split(g[0].text, "|")
	isCellWide := func(field string) bool {
		return field != "" && strings.TrimSpace(field) == "" && slices.Contains([]int{0, 1}, len(fields[1])-len(field))
	}
	return len(fields) > 2 && g.width() != len(g)+2 && (isCellWide(fields[0]) || isCellWide(fields[len(fields)-1]))
}

var label = regexp.MustCompile(`^(?:\pL*\W?(\d)|(\pL))\W?$`)

// counts reports whether cells are labels such as "a b c", "3 2 1" or "row1 row2 row3". Blank ones make no difference.
func counts(cells []string) bool {
	var keys []byte
	for _, cell := range cells {
		if match := label.FindStringSubmatch(cell); match != nil {
			keys = append(keys, (match[1] + match[2])[0])
		} else if cell != "" {
			return false
		}
	}
	if len(keys) > 0 && keys[0] > keys[len(keys)-1] {
		slices.Reverse(keys)
	}
	begins := func(sequence string) bool { return strings.HasPrefix(sequence, strings.ToLower(string(keys))) }
	return len(keys) > 2 && (begins("012345678") || begins("12345678")) || len(keys) > 1 && begins("abcdefgh")
}

// paddings may be empty cells, but also stray separators, bullets or a frame.
var paddings = []string{"", "-", "*", "#"}

func (g grid) withoutMark(mark string) grid {
	return g.without(func(_ int, cell string) bool { return cell == mark })
}

// withoutPadding drops the blank lines of tall cells, a Markdown table's blank heading, and
// a mark that stands among the cells of a square whose empty cells are written another way.
func (g grid) withoutPadding() grid {
	if tall := g.tallRows(); tall != nil {
		return tall
	}
	if len(g) > 2 && allAre(g[0].cells, "") && !g[0].ruled && g[1].ruled && !g[2].ruled && len(g)-1 == g.width() {
		return g[1:]
	}
	for _, mark := range paddings {
		if inner := g.withoutMark(mark); !g.isSquare() && inner.isSquare() && inner.writesEmptyCells() {
			return inner
		}
	}
	return g
}

// tallRows returns one row for the lines between every two rules, if they are as many each time, and blank but for one.
func (g grid) tallRows() (rows grid) {
	height := 1 + slices.IndexFunc(g[min(1, len(g)):], func(r row) bool { return r.ruled })
	if height < 2 || len(g)%height != 0 {
		return nil
	}
	for lines := range slices.Chunk(g, height) {
		written := slices.DeleteFunc(slices.Clone(lines), func(r row) bool { return allAre(r.cells, "") })
		if len(written) > 1 || rows != nil && !lines[0].ruled {
			return nil
		}
		rows = append(rows, row{cells: append(written, lines[0])[0].cells, text: lines[0].text, separator: "|"})
	}
	return rows
}
