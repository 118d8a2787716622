package record

import (
	"regexp"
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
	board, err := found.board()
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
