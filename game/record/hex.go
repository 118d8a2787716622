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
}

// parseHex reads one hex digit per cell, alone or as the last part of a link.
func parseHex(text string) (game.Board, bool) {
	if link.MatchString(text) {
		text = strings.TrimSuffix(text, "/")
		text = text[strings.LastIndexAny(text, "/?#=")+1:]
	}
	digits := strings.TrimPrefix(text, "0x")
	size, ok := hexSizes[len(digits)]
	exponents, err := strconv.ParseUint(digits, 16, 64)
	if !ok || err != nil {
		return game.Board{}, false
	}
	board := game.NewBoard(size)
	for cell := size.Cells() - 1; cell >= 0; cell-- {
		board = board.With(cell, game.Tile(exponents&0xf))
		exponents >>= 4
	}
	return board, true
}
