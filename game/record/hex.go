package record

import (
	"regexp"
	"strconv"
	"strings"

	"live2048/game"
)

// link matches a URL, which may lack its scheme if its host has a domain.
var link = regexp.MustCompile(`(?i)^(https?://|[a-z0-9.-]+\.[a-z]{2,}(:[0-9]+)?[/?#])\S*$`)

// hexSizes gives the board that each number of hex digits stands for.
var hexSizes = map[int]game.Size{
	8:  {Rows: 2, Cols: 4},
	9:  {Rows: 3, Cols: 3},
	12: {Rows: 3, Cols: 4},
	16: {Rows: 4, Cols: 4},
	25: {Rows: 5, Cols: 5},
}

// parseHex reads one digit per cell, alone or as the last part of a link. The digits go on past f
// as far as play can on that board, but no further, as any word would then be a position.
func parseHex(text string) (game.Board, bool) {
	if link.MatchString(text) {
		text = strings.TrimSuffix(text, "/")
		text = text[strings.LastIndexAny(text, "/?#=")+1:]
	}
	digits := strings.TrimPrefix(text, "0x")
	size, ok := hexSizes[len(digits)]
	if !ok {
		return game.Board{}, false
	}
	board := game.NewBoard(size)
	for cell := range size.Cells() {
		exponent, err := strconv.ParseUint(digits[cell:cell+1], max(16, size.Cells()+2), 8)
		if err != nil {
			return game.Board{}, false
		}
		board = board.With(cell, game.Tile(exponent))
	}
	return board, true
}
