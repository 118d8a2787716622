package record

import (
	"regexp"
	"strings"
)

// split cuts text into rows and cells. The grid is empty if text is blank, or
// if its brackets do not make a list of rows.
func split(text string) grid {
	rows := plainRows(text)
	if trimmed := strings.TrimSpace(text); opensList.MatchString(trimmed) {
		rows = bracketedRows(trimmed)
	}
	separator := separatorOf(rows)
	var g grid
	for _, row := range rows {
		// A blank line is no row, but a line of tabs from a spreadsheet is.
		if strings.TrimSpace(row) == "" && (separator != "\t" || !strings.Contains(row, "\t")) {
			continue
		}
		g = append(g, splitRow(row, separator))
	}
	return g
}

func plainRows(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '/' })
}

var (
	opensList  = regexp.MustCompile(`^([A-Za-z.]+\(|[\[({])`)
	arrayCall  = regexp.MustCompile(`(?s)^[A-Za-z.]+\((.*?)(?:,\s*dtype=[\w.]+)?\)$`)
	innerList  = regexp.MustCompile(`\[[^\[\]]*\]`)
	listOfRows = regexp.MustCompile(`^(\[( *\[\] *,?)+ *\]|( *\[\] *,?)+)$`)

	toSquareOnOneLine = strings.NewReplacer("(", "[", "{", "[", ")", "]", "}", "]", "\n", " ", "\t", " ")
)

// bracketedRows returns what is inside each row of "[[2, 0], [0, 4]]". The
// outer brackets may be missing, or wrapped in a call such as "array(...)".
// It returns nil for any other text.
func bracketedRows(text string) []string {
	text = strings.TrimSpace(toSquareOnOneLine.Replace(arrayCall.ReplaceAllString(text, "$1")))
	if !listOfRows.MatchString(innerList.ReplaceAllString(text, "[]")) {
		return nil
	}
	rows := innerList.FindAllString(text, -1)
	for i, row := range rows {
		rows[i] = strings.TrimSuffix(strings.Trim(row, "[] "), ",")
	}
	return rows
}

// separators lists what may split cells, each with the sign that it is in use.
// Commas rank below blank space between two values, so that "1,024 2" keeps
// its first cell whole. Tabs that only pad other separators do not count.
var separators = []struct {
	text string
	sign *regexp.Regexp
}{
	{"\t", regexp.MustCompile(`[^\s,;] *\t[\t ]*[^\s,;]`)},
	{";", regexp.MustCompile(`;`)},
	{" ", regexp.MustCompile(`[^\s,] +[^\s,]`)},
	{",", regexp.MustCompile(`,`)},
}

// separatorOf picks the one separator that splits the cells of all rows.
func separatorOf(rows []string) string {
	text := strings.Join(rows, "\n")
	for _, separator := range separators {
		if separator.sign.MatchString(text) {
			return separator.text
		}
	}
	return "\t"
}

func splitRow(row, separator string) []string {
	cells := strings.Fields(row)
	if separator != " " {
		cells = strings.Split(row, separator)
	}
	for i, cell := range cells {
		cells[i] = unquote(strings.TrimSpace(cell))
	}
	return cells
}

func unquote(cell string) string {
	last := len(cell) - 1
	if last > 0 && cell[0] == cell[last] && (cell[0] == '"' || cell[0] == '\'') {
		return cell[1:last]
	}
	return cell
}
