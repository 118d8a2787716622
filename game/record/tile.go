package record

import (
	"regexp"
	"strconv"
	"strings"

	"live2048/game"
)

var (
	emptyCell = regexp.MustCompile(`^(?i:|0(\.0*)?|\.{1,6}|-+|_+|[ox*#空]|null|none|nil|nan?|undefined|empty)$`)
	// wholeNumber also matches "2.", "2.0" and "2.0000". Leading zeros and exactly
	// three decimals are left out, because they hint at a thousands separator.
	wholeNumber = regexp.MustCompile(`^(0|[1-9][0-9]*)(?:\.0{0,2}|\.0{4,})?$`)
	scientific  = regexp.MustCompile(`^[0-9](\.[0-9]*)?[eE]\+?[0-9]{1,3}$`)
	thousands   = regexp.MustCompile(`^([1-9][0-9]{0,2})[kK]$`)
)

func isCell(text string) bool {
	_, ok := parseTile(text)
	return ok
}

// parseTile reads the text of one cell.
func parseTile(cell string) (game.Tile, bool) {
	if emptyCell.MatchString(cell) {
		return game.Empty, true
	}
	if match := thousands.FindStringSubmatch(cell); match != nil {
		return tileInThousands(match[1])
	}
	if !wholeNumber.MatchString(cell) && !scientific.MatchString(cell) {
		return game.Empty, false
	}
	value, err := strconv.ParseFloat(strings.TrimSuffix(cell, "."), 64)
	if err != nil || value > float64(game.MaxStartTile.Value()) || value != float64(int64(value)) {
		return game.Empty, false
	}
	return game.TileOf(int64(value))
}

// tileInThousands takes both ways in which people shorten 65536: to 64k and to 65k.
func tileInThousands(digits string) (game.Tile, bool) {
	n, _ := strconv.ParseInt(digits, 10, 64) // three digits at most
	for tile := game.Tile(10); tile.Value() < 1e6; tile++ {
		if n == tile.Value()/1024 || n == tile.Value()/1000 {
			return tile, true
		}
	}
	return game.Empty, false
}
