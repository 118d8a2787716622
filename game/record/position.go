package record

import (
	"regexp"
	"slices"
	"strings"

	"live2048/game"
)

// MaxPositionBytes is the length of the longest text that ParsePosition reads.
const MaxPositionBytes = 4096

// ParsePosition reads a board as people type it and programs print it. It finds
// the one rectangle of cells in the text, whatever stands between and around
// them: brackets, bars, frames, labels, titles and scores. It also reads one
// digit for each cell's exponent, alone or in a link, and a game that the
// original has saved.
//
// No row of cells is left out: text that could mean two boards is refused.
// Every error is an [*Error].
func ParsePosition(text string) (game.Board, error) {
	if len(text) > MaxPositionBytes {
		return game.Board{}, &Error{Code: PositionTooLong, Got: len(text), Want: MaxPositionBytes}
	}
	text = plainText(text)
	if saved := savedByOriginal(text); saved != nil {
		return saved.board()
	}
	found := findRows(withoutSyntax(withoutGNOME(text))).withoutLabels().withoutPadding()
	if board, ok := findHex(text); ok && found.width() < 2 {
		return board, nil
	}
	switch trimmed := strings.TrimSpace(text); {
	case len(found) < 2 && trimmed == "":
		return game.Board{}, &Error{Code: PositionEmpty}
	case len(found) < 2 && found.width() < 2, hasBrokenList(text):
		return game.Board{}, &Error{Code: PositionFormat, Text: excerpt(trimmed)}
	}
	board, err := found.folded().board()
	if err != nil || found.width() == 1 {
		return board, err
	}
	if err := found.doubt(); err != nil {
		return game.Board{}, err
	}
	return board, nil
}

var (
	listOfLists = regexp.MustCompile(`[\[({]\s*[\[({]`)
	lostRow     = regexp.MustCompile(`[\[,]\s*\[\s*\]\s*[,\]]|\d */ */ *\d|[\[,]\s*\{[^\[\]]*\bvalue\b`)
)

// hasBrokenList reports whether a list of rows is cut off, or has a row of nothing, or of objects.
func hasBrokenList(text string) bool {
	open := func(pair string) bool { return strings.Count(text, pair[:1]) > strings.Count(text, pair[1:]) }
	return lostRow.MatchString(text) || listOfLists.MatchString(text) && (open("[]") || open("()") || open("{}"))
}

// A row is a run of cells, with no word between them.
type row struct {
	cells      []string
	all        []string // the cells and words of the part that it is in
	text       string   // that part
	separator  string
	line, part int  // where it is: slashes and brackets cut a line into parts
	ruled      bool // a rule is drawn right above it
}

// A grid is rows from the top. They may differ in length.
type grid []row

func (g grid) width() (widest int) {
	for _, r := range g {
		widest = max(widest, len(r.cells))
	}
	return widest
}

func (g grid) cells() (all []string) {
	for _, r := range g {
		all = append(all, r.cells...)
	}
	return all
}

// column returns nil if the rows differ in length.
func (g grid) column(c int) (cells []string) {
	for _, r := range g {
		if len(r.cells) != len(g[0].cells) || c < 0 || c >= len(r.cells) {
			return nil
		}
		cells = append(cells, r.cells[c])
	}
	return cells
}

// isSquare reports whether g is a square from 3x3 up, which is too common a board to come about by chance.
func (g grid) isSquare() bool { return len(g) >= 3 && len(g) == g.width() && g.column(0) != nil }

// folded returns one row or column of cells as the square that they fill, if they do.
func (g grid) folded() grid {
	cells := g.cells()
	for side := 3; side <= game.MaxSide; side++ {
		if len(cells) == side*side && (len(g) == 1 || g.width() == 1) {
			g = nil
			for chunk := range slices.Chunk(cells, side) {
				g = append(g, row{cells: chunk})
			}
		}
	}
	return g
}

// board checks the cells before the shape, because a bad cell is often the reason for a bad shape.
func (g grid) board() (game.Board, error) {
	var tiles []game.Tile
	for r := range g {
		for c, cell := range g[r].cells {
			tile, ok := parseTile(cell)
			if !ok {
				return game.Board{}, &Error{Code: PositionTile, Row: r + 1, Cell: c + 1, Text: excerpt(cell)}
			}
			tiles = append(tiles, tile)
		}
	}
	size := game.Size{Rows: len(g), Cols: g.width()}
	for r := range g {
		if got, want := len(g[r].cells), len(g[0].cells); got != want {
			return game.Board{}, &Error{Code: PositionRagged, Row: r + 1, Got: got, Want: want}
		}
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
