package record

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A word ends a run of cells. What is neither, such as "3" or "?", stays in the run, to be refused.
	word = regexp.MustCompile(`\pL{3}|^\pL\pL\pP?$|\p{Han}|[:=+~<>←-⇿]$|^[+=<]`)
	// glued matches text that may hold a cell at one end, such as "2</p>" or "row4". As a word, it would take that cell with it.
	glued = regexp.MustCompile(`^\d+(?:[^\w:.-]|\pL{3})|[^\d:+]\d+$`)
	// padded matches a number with its padding or emphasis, or a comma that only follows a cell.
	padded = regexp.MustCompile(`[_*]*(\d+)[_*]*|,\s*$`)
	// slip matches a row that has lost its separators.
	slip = regexp.MustCompile(`^[.,_x*-]*[0248][0248.,_x*-]+$`)
	// rule matches a line that is drawn between rows, up to any note beside it.
	rule = regexp.MustCompile(`^([-=+~_|:. ]*(?:\+|--|==|~~|__|:-|-:)[-=+~_|:. ]*)(?:$|note:)`)
	// filler matches dashes or an underscore that pad a number, or are the empty cell beside one.
	filler = regexp.MustCompile(`(?m)\d[ |]*(-+|_)_*(?:[ |]|$)|(?:^|[ |])(-+|_)_*[ |]*\d`)
)

// A row is a run of cells, with no word between them.
type row struct {
	cells      []string
	all        []string // the cells and words of the part that it is in
	text       string   // that part
	separator  string
	line, part int  // where it is: slashes and brackets cut a line into parts
	ruled      bool // a rule is drawn right above it
}

// findRows returns every run of cells in text that is a row, or may be one.
func findRows(text string) (g grid) {
	var sure, all grid
	ruled, fillers := false, filler.FindAllStringSubmatch(text, -1)
	for n, line := range strings.Split(text, "\n") {
		if isRule(line, fillers) {
			ruled = true
			continue
		}
		for _, r := range runsOf(line) {
			r.line, r.ruled, ruled = n, ruled, false
			if all = append(all, r); r.isSure() {
				sure = append(sure, r)
			}
		}
	}
	for _, r := range all {
		if sure.lacks(r) {
			r.cells = r.all
		}
		if sure.lacks(r) || r.isSure() || sure.fits(r) {
			g = append(g, r)
		}
	}
	return g
}

// isRule reports whether line is drawn, and is no row of empty cells as the other rows fill them.
func isRule(line string, fillers [][]string) bool {
	match := rule.FindStringSubmatch(line)
	return match != nil && !slices.ContainsFunc(fillers, func(filler []string) bool {
		marks, fill := strings.Fields(strings.ReplaceAll(match[1], "|", " ")), filler[1]+filler[2]
		return len(marks) > 1 && (allAre(marks, fill) || fill == "_" && marks[0][0] == '_')
	})
}

// runsOf returns the runs of cells on a line, less one that is the label of the other.
func runsOf(line string) (runs grid) {
	for n, part := range strings.Split(line, "/") {
		runs = append(runs, row{text: part, part: n}.runs()...)
	}
	if len(runs) == 2 && len(runs[0].cells) == 1 && (runs[0].separator == "" || runs[0].part == runs[1].part) {
		return runs[1:]
	}
	return runs
}

// runs splits the text of r by its strongest separator. One with several cells on a side parts rows, not cells.
func (r row) runs() (runs grid) {
	fields := []string{r.text}
	for _, separator := range []string{",", ";", "\t", "&", "|"} {
		if strings.Contains(r.text, separator) {
			r.separator, fields = separator, strings.Split(r.text, separator)
		}
	}
	for i, field := range fields {
		if besideTable := r.separator == "|" && i > 2 && i == len(fields)-1 && strings.TrimSpace(fields[0]) == ""; r.separator != "" && !besideTable {
			runs = append(runs, row{text: field, part: r.part}.runs()...)
		}
		r.all = append(r.all, tokens(field, r.separator, i > 0, i < len(fields)-1)...)
	}
	if slices.ContainsFunc(runs, func(in row) bool { return count(in.cells, isWritten) > 1 || count(in.cells, isCell) > 2 }) {
		return runs
	}
	runs = nil
	for rest := r.all; len(rest) > 0; {
		end := slices.IndexFunc(append(slices.Clip(rest), "word"), isWord)
		if r.cells, rest = rest[:end], rest[min(end+1, len(rest)):]; end > 0 {
			runs = append(runs, r)
		}
	}
	return runs
}

// tokens splits a field into cells and words. A word beside a bar leaves the blank that would be there without it.
func tokens(field, separator string, hasBefore, hasAfter bool) []string {
	all := strings.Fields(padded.ReplaceAllString(field, "$1"))
	if separator == "|" && hasBefore && len(all) > 0 && isWord(all[0]) {
		all = slices.Insert(all, 0, "")
	}
	if separator != "" && len(all) == 0 || separator == "|" && hasAfter && isWord(all[len(all)-1]) {
		all = append(all, "")
	}
	return all
}

// isSure reports whether a run must be part of the board: it has several cells, or a cell with no word beside it.
// Dashes and stars count for less, as they may be punctuation.
func (r row) isSure() bool {
	plain := count(r.cells, func(cell string) bool { return isWritten(cell) && strings.Trim(cell, "-*#") != "" })
	written, alone := count(r.cells, isWritten), len(r.cells) == len(r.all)
	return plain > 1 || written > 2 || plain == 1 && (alone || slices.Contains(r.cells, "")) ||
		alone && len(r.cells) > 1 && (written > 1 || strings.ContainsAny(r.text, "0123456789"))
}

// fits reports whether a run that may be stray marks or separators is a row, as it is laid out like those of g.
func (g grid) fits(r row) bool {
	blank, alone := allAre(r.cells, ""), len(r.cells) == len(r.all)
	switch {
	case len(r.cells) < 2:
		return false
	case g == nil:
		return blank && alone
	case r.separator != g[len(g)/2].separator: // a blank line in a frame may be a missing row
		return blank && alone && r.separator == "|" && len(r.cells) > 2 && len(g) < g.width() && !g.writesEmptyCells()
	case blank && r.separator == "|": // a word between bars leaves blanks too
		return len(r.cells) > 3 || len(r.cells) >= g.width() && (alone || len(r.cells) > 2)
	case blank: // those after a title are the rest of its line in a spreadsheet
		return r.all[0] == "" || len(r.cells) >= g.width()
	}
	return len(r.cells) >= g.width() && (allAre(r.cells[1:], r.cells[1]) || count(r.cells, is("")) > 2 || slices.ContainsFunc(r.cells, isWritten))
}

// lacks reports whether the text of r is more likely a row with a slip of the hand than a caption.
func (g grid) lacks(r row) bool {
	short, cells := len(g) < g.width(), count(r.all, isWritten)
	if len(r.all) == 1 {
		return short && cells == 0 && slip.MatchString(r.all[0]) && len(g) > 1
	}
	// Captions seldom begin with a cell other than the game's name, or share a separator with the rows.
	alike := isWritten(r.all[0]) && r.all[0] != "2048" || g != nil && r.separator != "" && r.separator == g[0].separator
	return (len(r.all) == g.width() || g == nil) && !strings.ContainsAny(r.text, ":=") && ((short || alike) && cells > 0 || 2*cells > len(r.all))
}

func is(mark string) func(string) bool { return func(cell string) bool { return cell == mark } }

func isWritten(cell string) bool { return cell != "" && isCell(cell) }

func isWord(text string) bool {
	return !isCell(text) && word.MatchString(text) && !glued.MatchString(text)
}

func allAre(cells []string, mark string) bool {
	return len(cells) > 0 && count(cells, is(mark)) == len(cells)
}

func count(cells []string, is func(string) bool) int {
	return len(cells) - len(slices.DeleteFunc(slices.Clone(cells), is))
}
