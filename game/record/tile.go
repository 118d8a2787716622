package record

import (
	"regexp"
	"strconv"
	"strings"

	"live2048/game"
)

var (
	emptyCell = regexp.MustCompile(`^(?i:|0(\.0*)?|\.{1,6}|-+|_+|[ox*#空]|null|none|nil|nan?|undefined|empty)$`)
	// number matches "2", "2.0", "2e+00" and "32k". Leading zeros and exactly three decimals hint at a thousands separator.
	number = regexp.MustCompile(`^(?i:[1-9]\d*(?:\.0{0,2}|\.0{4,})?|\d(?:\.\d*)?e\+?\d{1,3}|[1-9]\d{0,2}k)$`)
)

// parseTile reads the text of one cell. People shorten 65536 to both 64k and 65k.
func parseTile(cell string) (game.Tile, bool) {
	digits, inThousands := strings.CutSuffix(strings.ToLower(cell), "k")
	n, _ := strconv.ParseFloat(digits, 64)
	for tile := range game.MaxStartTile + 1 {
		if v := tile.Value(); !inThousands && n == float64(v) || inThousands && (n == float64(v/1024) || n == float64(v/1000)) {
			if number.MatchString(cell) {
				return tile, true
			}
			break
		}
	}
	return game.Empty, emptyCell.MatchString(cell)
}

func isCell(text string) bool {
	_, ok := parseTile(text)
	return ok
}
