package games

import (
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/templates/i18n"
)

func TestOnlyAMoveThatTheCoachCannotFaultIsGradedAsGood(t *testing.T) {
	var j Judgement
	j.Judged.Advice = coach.Advice{Best: game.Up, Goal: 8, Options: [4]coach.Option{
		game.Up: {Open: true, AsGood: true, Chance: 0.6}, game.Down: {Open: true, AsGood: true, Chance: 0.6},
		game.Left: {Open: true, Chance: 0.59, Loss: 0.017}, game.Right: {Open: true, Chance: 0.5, Loss: 0.17},
	}}
	for d, want := range [...]string{game.Up: "Best", game.Down: "As good", game.Left: "Almost as good", game.Right: "Up was better"} {
		j.Played = game.Direction(d)
		if got := j.grade(i18n.Match("en")); got != want {
			t.Errorf("%v is graded %q, want %q", j.Played, got, want)
		}
	}
}
