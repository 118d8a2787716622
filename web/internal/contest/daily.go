package contest

import (
	"slices"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/play"
)

const day = 24 * time.Hour

// Daily returns the challenge of the UTC day that holds a time. Its key is its date.
func Daily(now play.Time, seed game.Seed) Contest {
	start := play.TimeOf(now.UTC().Truncate(day))
	return Contest{
		Key: start.Day(), Origin: play.Daily, Seed: seed, StartsAt: start, EndsAt: start.Add(day),
		Terms: Terms{Rules: game.Standard, Size: game.Size{Rows: 4, Cols: 4}, Goal: Goal{Length: day}},
	}
}

// Streak returns on how many days in a row a player has played the daily
// challenge, from their days in order. It lasts until a whole day is missed.
func Streak(days []string, now play.Time) (streak int) {
	played := func(at play.Time) bool {
		_, found := slices.BinarySearch(days, at.Day())
		return found
	}
	if !played(now) {
		now = now.Add(-day)
	}
	for ; played(now); now = now.Add(-day) {
		streak++
	}
	return streak
}

// A Yardstick is how far one of the coach's levels gets with a contest's seed.
type Yardstick struct {
	Level rival.Level
	Score int64
	Top   game.Tile
}

// Yardsticks plays every level's game to its end.
func (c *Contest) Yardsticks() (all []Yardstick) {
	for _, level := range rival.Levels() {
		last := game.New(c.Rules, c.Size, c.Seed)
		for _, last = range level.Play(last, c.Seed) { //nolint:revive // only the last game matters
		}
		all = append(all, Yardstick{level, last.Score, last.Board.Top()})
	}
	return all
}
