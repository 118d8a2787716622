package rival

import (
	"math/rand/v2"
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/record"
)

var classic = game.Size{Rows: 4, Cols: 4}

// played returns a level's first steps, and the game after them.
func played(l Level, start game.Game, seed game.Seed, most int) (steps []record.Step, last game.Game) {
	for step, g := range l.Play(start, seed) {
		if steps, last = append(steps, step), g; len(steps) == most {
			break
		}
	}
	return steps, last
}

func TestARivalHasEveryonesLuckAndAlwaysTheSameGame(t *testing.T) {
	seed := game.Seed{7}
	for _, size := range []game.Size{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 5}, classic, {Rows: 8, Cols: 8}} {
		for _, level := range Levels() {
			g := game.New(game.Standard, size, seed)
			steps, _ := played(level, g, seed, 150)
			if again, _ := played(level, g, seed, 150); !slices.Equal(steps, again) || len(steps) == 0 {
				t.Fatalf("%s on %v: two games of %d and %d steps differ", level, size, len(steps), len(again))
			}
			for i, step := range steps {
				next, move, err := g.Play(step.Direction, seed)
				if g = next; err != nil || move != step.Move || step.Took <= 0 || step.Took > LongestPause {
					t.Fatalf("%s on %v: step %d is %+v, and a player gets %+v (%v)", level, size, i, step, move, err)
				}
			}
		}
	}
}

func TestEachLevelIsStrongerAndQuickerThanTheLast(t *testing.T) {
	const games = 24
	var lastScore int64
	lastPace := 0.0
	for _, level := range Levels() {
		var score int64
		var moves, seconds float64
		for i := range byte(games) {
			seed := game.Seed{i, 1}
			steps, end := played(level, game.New(game.Standard, classic, seed), seed, -1)
			score, moves = score+end.Score, moves+float64(len(steps))
			for _, step := range steps {
				seconds += step.Took.Seconds()
			}
		}
		if pace := moves / seconds; score <= lastScore || pace <= lastPace || pace < 1 || pace > 4 {
			t.Errorf("%s scores %d at %.1f moves a second, after %d at %.1f", level, score/games, pace, lastScore/games, lastPace)
		}
		lastScore, lastPace = score, moves/seconds
	}
}

func TestEachLevelEndsWhereItsDescriptionSays(t *testing.T) {
	const games = 100
	for level, want := range map[Level]struct {
		lowest, highest game.Tile
		least, most     float64
	}{Easy: {8, 9, 70, 100}, Medium: {9, 10, 70, 100}, Hard: {11, 11, 38, 65}, Expert: {11, 11, 82, 97}} {
		random := rand.New(rand.NewPCG(uint64(level.rank()), 1))
		var ended float64
		for i := range byte(games) {
			seed := game.Seed{i, 4}
			g := game.New(game.RuleSets()[i%2], classic, seed)
			for g.Status() == game.Playing {
				g, _, _ = g.Play(level.Choose(g.Rules, g.Board, random), seed)
			}
			if top := g.Board.Top(); want.lowest <= top && top <= want.highest {
				ended++
			}
		}
		if ended < want.least || ended > want.most {
			t.Errorf("%s did so in %v of %d games", level, ended, games)
		}
	}
}
