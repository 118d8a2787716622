package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"live2048/game"
)

// MaxPositionBytes is the length of the longest text that ParsePosition reads.
const MaxPositionBytes = 4096

// ParsePosition reads a board as people type or paste it:
//
//   - rows on lines or split by "/", with cells split by spaces, tabs, commas
//     or semicolons, and empty cells as 0, a dot, a dash or a blank;
//   - rows in brackets, as JSON, Python, NumPy and MATLAB print them;
//   - a table of bars and rules, or one list of a square board's cells;
//   - one digit for each cell's exponent, alone or at the end of a link;
//   - a game that the original or GNOME 2048 has saved.
//
// Titles and scores around it are left out, and full-width characters count as
// their ASCII forms. Every error is an [*Error].
func ParsePosition(text string) (game.Board, error) {
	if len(text) > MaxPositionBytes {
		return game.Board{}, &Error{Code: PositionTooLong, Got: len(text), Want: MaxPositionBytes}
	}
	text = strings.Map(plainRune, strings.ReplaceAll(text, "\r\n", "\n"))
	text = codeFence.ReplaceAllString(text, "$1")
	for _, splitSaved := range []func(string) grid{splitOriginal, splitGNOME} {
		if cells := splitSaved(text); cells != nil {
			return cells.board()
		}
	}
	text = withoutCaptions(withoutCode(text))
	trimmed := strings.TrimSpace(text)
	if board, ok := parseHex(trimmed); ok {
		return board, nil
	}
	cells := split(text)
	switch {
	case len(cells) < 2 && trimmed == "":
		return game.Board{}, &Error{Code: PositionEmpty}
	case len(cells) == 0, len(cells) == 1 && len(cells[0]) == 1, link.MatchString(trimmed):
		return game.Board{}, &Error{Code: PositionFormat, Text: excerpt(trimmed)}
	}
	return cells.folded().board()
}

// codeFence matches a Markdown code block, as copied from a chat.
var codeFence = regexp.MustCompile("(?s)^\\s*```[a-z]*\n(.*)```\\s*$")

// plainRune maps what keyboards and clipboards produce to ASCII, and drops
// invisible marks such as the byte order mark.
func plainRune(r rune) rune {
	switch {
	case r == '\t':
		return r
	case r == '\n', r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	}
	if plain, ok := lookalikes[r]; ok {
		return plain
	}
	return plainLine(r)
}

// lookalikes holds what Chinese input methods type for ASCII punctuation.
var lookalikes = map[rune]rune{'、': ',', '。': '.', '·': '.', '【': '[', '】': ']', '–': '-', '—': '-', '×': 'x'}

// A grid holds the text of each cell, row by row. Rows may differ in length.
type grid [][]string

// folded returns one row or column of cells as the square board that they fill, from 3x3 up.
func (g grid) folded() grid {
	cells := slices.Concat(g...)
	for side := 3; side <= game.MaxSide; side++ {
		if len(cells) == side*side && (len(g) == 1 || !slices.ContainsFunc(g, func(row []string) bool { return len(row) != 1 })) {
			return slices.Collect(slices.Chunk(cells, side))
		}
	}
	return g
}

// board checks the cells before the shape, because a bad cell such as "2,048"
// is often the reason for a bad shape.
func (g grid) board() (game.Board, error) {
	var tiles []game.Tile
	for r, row := range g {
		for c, cell := range row {
			tile, ok := parseTile(cell)
			if !ok {
				return game.Board{}, &Error{Code: PositionTile, Row: r + 1, Cell: c + 1, Text: excerpt(cell)}
			}
			tiles = append(tiles, tile)
		}
	}
	size := game.Size{Rows: len(g), Cols: len(g[0])}
	for r, row := range g {
		if len(row) != size.Cols {
			return game.Board{}, &Error{Code: PositionRagged, Row: r + 1, Got: len(row), Want: size.Cols}
		}
	}
	if row, col, found := g.blankEdge(); found && g.spellsEmptyCells() {
		return game.Board{}, &Error{Code: PositionBlankEdge, Row: row + 1, Cell: col + 1}
	}
	if !size.Valid() {
		return game.Board{}, &Error{Code: PositionSize, Text: size.String()}
	}
	board := game.NewBoard(size)
	for cell, tile := range tiles {
		board = board.With(cell, tile)
	}
	return board, nil
}

// blankEdge finds an outer row or column of a rectangular grid in which
// nothing is written, and returns its first cell.
func (g grid) blankEdge() (row, col int, found bool) {
	for _, r := range []int{0, len(g) - 1} {
		if strings.Join(g[r], "") == "" {
			return r, 0, true
		}
	}
	for _, c := range []int{0, len(g[0]) - 1} {
		if !slices.ContainsFunc(g, func(cells []string) bool { return cells[c] != "" }) {
			return 0, c, true
		}
	}
	return 0, 0, false
}

// spellsEmptyCells reports whether some empty cell is written out, not blank.
func (g grid) spellsEmptyCells() bool {
	return slices.ContainsFunc(slices.Concat(g...), func(cell string) bool {
		tile, _ := parseTile(cell)
		return tile == game.Empty && cell != ""
	})
}
