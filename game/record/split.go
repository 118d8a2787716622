package record

import (
	"regexp"
	"strings"
)

// split cuts text into rows and cells. The grid is empty if text is blank, or
// if its brackets do not make a list of rows.
func split(text string) grid {
	if table := splitTable(text); table != nil {
		return table
	}
	var rows []string
	var separator string
	trimmed := strings.TrimSpace(text)
	if match := matrix.FindStringSubmatch(trimmed); match != nil {
		text = strings.Trim(rowEnd.ReplaceAllString(match[1]+match[2], "\n"), "\n")
		trimmed = text
	}
	if opensList.MatchString(trimmed) {
		rows = bracketedRows(trimmed)
		separator = separatorOf(strings.Join(rows, "\n"))
	} else {
		separator = separatorOf(strings.ReplaceAll(text, "/", "\n"))
		for _, line := range rowLines(text, separator) {
			rows = append(rows, strings.Split(closingSlash.ReplaceAllString(line, ""), "/")...)
		}
	}
	g := make(grid, len(rows))
	for r, row := range rows {
		g[r] = splitRow(row, separator)
	}
	return g
}

var (
	closingSlash = regexp.MustCompile(`/ *$`)
	// matrix matches rows that end with semicolons, as in "[8 0; 16 2]". Without brackets they are on one line.
	matrix = regexp.MustCompile(`^(?:\[(\s*[^\[\];\s,]+[ ,]+[^\[\];\s][^\[\];]*;[^\[\]]*)\]|([^\[\];\s,]+[ ,]+[^\[\];\s][^\[\];\n]*;[^\[\]\n/]*))$`)
	rowEnd = regexp.MustCompile(`\s*;\s*`)
)

// rowLines returns the lines of text, less the blank ones around them and
// those of double spacing. Any other blank line stays, to be refused: it may
// stand for an empty row, or between two boards.
func rowLines(text, separator string) []string {
	lines := strings.Split(text, "\n")
	for len(lines) > 0 && isBlank(lines[0], separator) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1], separator) {
		lines = lines[:len(lines)-1]
	}
	var spaced []string
	for i, line := range lines {
		if i%2 == 0 {
			spaced = append(spaced, line)
		} else if !isBlank(line, separator) {
			return lines
		}
	}
	return spaced
}

// isBlank reports whether row has no cells. A spreadsheet's line of tabs has.
func isBlank(row, separator string) bool {
	return strings.TrimSpace(row) == "" && (separator != "\t" || !strings.Contains(row, "\t"))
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

// separatorOf picks the one separator that splits the cells on all lines.
func separatorOf(rows string) string {
	for _, separator := range separators {
		if separator.sign.MatchString(rows) {
			return separator.text
		}
	}
	return "\t"
}

func splitRow(row, separator string) []string {
	cells := strings.Fields(row)
	if separator != " " && !isBlank(row, separator) {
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
