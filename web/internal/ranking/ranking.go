// Package ranking holds the rules of the leaderboards: which there are, and
// what a game enters on each. It reads no clock and stores nothing.
package ranking

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"live2048/game"
	"live2048/web/internal/play"
)

// A Measure is what a leaderboard ranks by.
type Measure string

// ByScore is the measure of the highest scores.
const ByScore Measure = "score"

// BySpeed returns the measure of the fastest runs to a tile.
func BySpeed(tile game.Tile) Measure {
	if tile == game.WinningTile {
		return "speed"
	}
	return Measure("speed" + strconv.FormatInt(tile.Value(), 10))
}

// SpeedTiles returns those that have fastest runs on a size, smallest first. The smallest sizes have none.
func SpeedTiles(size game.Size) (tiles []game.Tile) {
	const tile128, tile256, tile512, tile4096, tile8192, tile32768 = 7, 8, 9, 12, 13, 15
	var first, last game.Tile
	switch cells := size.Cells(); {
	case cells < 8:
		first, last = tile128, tile128
	case cells < 10:
		first, last = tile256, game.WinningTile
	case cells < 14:
		first, last = tile512, tile4096
	case cells <= 16:
		first, last = tile512, tile8192
	default:
		first, last = game.WinningTile, tile32768
	}
	for tile := first; tile <= last && size.HasRoomFor(tile); tile++ {
		tiles = append(tiles, tile)
	}
	return tiles
}

// UsualSpeedTile returns the one of them to show first, or game.Empty.
func UsualSpeedTile(size game.Size) game.Tile {
	for _, tile := range [...]game.Tile{game.WinningTile, 9, 7} { // or else 512, or 128
		if slices.Contains(SpeedTiles(size), tile) {
			return tile
		}
	}
	return game.Empty
}

// A Period is the span of a leaderboard. Days are UTC days, and weeks start on Monday.
type Period string

// The periods.
const (
	Today   Period = "today"
	Week    Period = "week"
	AllTime Period = "all"
)

// Periods returns every period, the shortest first.
func Periods() []Period { return []Period{Today, Week, AllTime} }

// A Leaderboard is the stored name of one ranking.
type Leaderboard string

// Of returns the leaderboard of the period that holds a time.
func Of(measure Measure, rules, size string, period Period, at play.Time) Leaderboard {
	span := "all"
	switch period {
	case Today:
		span = at.Day()
	case Week:
		year, week := at.UTC().ISOWeek()
		span = fmt.Sprintf("%d-W%02d", year, week)
	case AllTime:
	}
	return Leaderboard(string(measure) + "/" + rules + "/" + size + "/" + span)
}

// OfDaily returns the leaderboard of a day's challenge.
func OfDaily(day string) Leaderboard { return Leaderboard("daily/" + day) }

// A Subject is what a leaderboard ranks: a day's challenge, or else a rule set and a size.
type Subject struct {
	Day, Rules, Size string
	Tile             game.Tile // of a fastest run; game.Empty for a score
}

// PeriodAt returns the leaderboard's period, or false if that does not hold a time. A daily's results last.
func (on Leaderboard) PeriodAt(at play.Time) (Period, bool) {
	s := on.Subject()
	measure, _, _ := strings.Cut(string(on), "/")
	for _, period := range slices.Backward(Periods()) {
		if s.Day != "" || on == Of(Measure(measure), s.Rules, s.Size, period, at) {
			return period, true
		}
	}
	return "", false
}

// Subject reads it from the name.
func (on Leaderboard) Subject() Subject {
	parts := strings.Split(string(on), "/")
	if len(parts) < 3 {
		return Subject{Day: parts[len(parts)-1]}
	}
	s := Subject{Rules: parts[1], Size: parts[2]}
	if digits, isSpeed := strings.CutPrefix(parts[0], "speed"); isSpeed {
		value, _ := strconv.ParseInt(cmp.Or(digits, "2048"), 10, 64) // BySpeed has written it
		s.Tile, _ = game.TileOf(value)
	}
	return s
}
