package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"live2048/game"
)

// MaxPositionBytes is the length of the longest text that ParsePosition reads.
const MaxPositionBytes = 4096

// ParsePosition reads a board as people type or paste it:
//
//   - rows on lines or split by "/", with cells split by spaces, tabs, commas
//     or semicolons, and empty cells as 0, a dot or a blank;
//   - rows in brackets, as JSON, Python and NumPy print them;
//   - one hex digit for each cell's exponent, alone or at the end of a link.
//
// Full-width characters count as their ASCII forms. Every error is an [*Error].
func ParsePosition(text string) (game.Board, error) {
	if len(text) > MaxPositionBytes {
		return game.Board{}, &Error{Code: PositionTooLong, Got: len(text), Want: MaxPositionBytes}
	}
	text = strings.Map(plainRune, strings.ReplaceAll(text, "\r\n", "\n"))
	text = codeFence.ReplaceAllString(text, "$1")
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
	return cells.board()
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
	return r
}

// lookalikes holds what Chinese input methods type for ASCII punctuation.
var lookalikes = map[rune]rune{'、': ',', '。': '.', '·': '.', '【': '[', '】': ']'}

// A grid holds the text of each cell, row by row. Rows may differ in length.
type grid [][]string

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

// wholeNumber also matches "2.", "2.0" and "2.00". Leading zeros and a third
// decimal are left out, because they hint at a thousands separator.
var wholeNumber = regexp.MustCompile(`^(0|[1-9][0-9]*)(?:\.0{0,2})?$`)

func parseTile(cell string) (game.Tile, bool) {
	switch cell {
	case "", ".", "null", "None":
		return game.Empty, true
	}
	match := wholeNumber.FindStringSubmatch(cell)
	if match == nil {
		return game.Empty, false
	}
	value, err := strconv.ParseInt(match[1], 10, 64)
	tile, ok := game.TileOf(value)
	return tile, err == nil && ok && tile <= game.MaxStartTile
}
