package contest

import (
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

func TestTheDailyIsOneUTCDay(t *testing.T) {
	midnight := play.TimeOf(time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC))
	next := midnight.Add(24 * time.Hour)
	for _, now := range []play.Time{midnight, next - 1} {
		if c := Daily(now, game.Seed{}); c.Key != "2026-01-31" || c.StartsAt != midnight || c.EndsAt != next {
			t.Errorf("at %v the challenge is %s, from %v to %v", now.UTC(), c.Key, c.StartsAt.UTC(), c.EndsAt.UTC())
		}
	}
	c := Daily(next, game.Seed{})
	g := c.Deal(next + 5)
	if g.Contest != "2026-02-01" || g.Origin != play.Daily || g.KeptGoing || g.TimeUp(c.EndsAt-1) || !g.TimeUp(c.EndsAt) {
		t.Errorf("the next day's game is %+v", g)
	}
}

func TestGoalsAreFoundByName(t *testing.T) {
	for name, want := range map[string]Goal{
		"128": {7, 30 * time.Minute}, DefaultGoal: {9, 30 * time.Minute}, "2048": {11, 30 * time.Minute},
		"1m": {0, time.Minute}, "10m": {0, 10 * time.Minute},
		"": {}, "64": {}, "4096": {}, "2m": {}, "30m": {},
	} {
		if got, ok := ParseGoal(name); got != want || ok != (want != Goal{}) {
			t.Errorf("%q is %+v (%t), want %+v", name, got, ok, want)
		}
	}
}
