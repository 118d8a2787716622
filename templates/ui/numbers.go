package ui

import (
	"fmt"
	"strconv"
	"time"

	"live2048/game"
)

// Decimal writes a number for an attribute or an address.
func Decimal[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// SizeName writes a size for people: "3×4".
func SizeName(size game.Size) string {
	return strconv.Itoa(size.Rows) + "×" + strconv.Itoa(size.Cols)
}

// Every move draws a board, so the texts of tiles are made once.
var (
	TilePowers = Tabulate(63, strconv.Itoa)
	TileValues = Tabulate(63, func(power int) string { return strconv.FormatInt(game.Tile(power).Value(), 10) })
)

// Tabulate returns the values of a function from 0 up to n.
func Tabulate[T any](n int, text func(int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = text(i)
	}
	return all
}

// Clock writes a span of play as 4:05 or 1:04:05.
func Clock(d time.Duration) string {
	seconds := int64(d / time.Second)
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// Hundredth is the precision of Stopwatch.
const Hundredth = 10 * time.Millisecond

// Stopwatch is Clock to a hundredth of a second.
func Stopwatch(d time.Duration) string { return fmt.Sprintf("%s.%02d", Clock(d), d/Hundredth%100) }

// Day writes the date in UTC.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Percentage writes a fraction of a picture's width.
func Percentage(fraction float64) string { return fmt.Sprintf("%.2f%%", 100*fraction) }
