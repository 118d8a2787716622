package record

import (
	"cmp"
	"regexp"
	"strconv"

	"live2048/game"
)

var (
	// hexCode matches digits that may be a board. Fewer than 16 could be a date or a score, so they
	// must have a line to themselves, or be in a link, at its end or before a size.
	hexCode  = regexp.MustCompile(`(?m)\b(?:0x)?(\w{16,})|(?:^ *|[/?#=])(?:0x)?(\w{8,12})(?:/? *$|/\S*\dx\d)`)
	sizeName = regexp.MustCompile(`\b[2-8]x[2-8]\b`)
)

// hexSizes gives the board that each number of hex digits stands for.
var hexSizes = map[int]string{8: "2x4", 9: "3x3", 12: "3x4", 16: "4x4", 25: "5x5"}

// findHex returns the board that text holds as one digit per cell, unless it holds two.
// Digits go past f as far as play can go on that board, but no further, as any word would then be a position.
func findHex(text string) (found game.Board, ok bool) {
	boards := map[game.Board]bool{}
	for _, match := range hexCode.FindAllStringSubmatch(text, -1) {
		digits := match[1] + match[2]
		size, err := game.ParseSize(cmp.Or(sizeName.FindString(text), hexSizes[len(digits)]))
		if err != nil || len(digits) != size.Cells() {
			continue
		}
		board := game.NewBoard(size)
		for cell := 0; cell < len(digits) && err == nil; cell++ {
			var exponent uint64
			exponent, err = strconv.ParseUint(digits[cell:cell+1], min(max(16, len(digits)+2), 36), 8)
			board = board.With(cell, game.Tile(exponent))
		}
		if err == nil {
			found, boards[board] = board, true
		}
	}
	return found, len(boards) == 1
}
