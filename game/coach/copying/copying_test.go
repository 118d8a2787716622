package copying

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/record"
)

func TestTooFastLooksAtEveryStretch(t *testing.T) {
	steps := func(n int, took time.Duration) []record.Step { return slices.Repeat([]record.Step{{Took: took}}, n) }
	for name, test := range map[string]struct {
		steps []record.Step
		want  bool
	}{
		"at the limit":           {steps(1000, 40*time.Millisecond), false},
		"just above":             {steps(PaceMoves+1, 39*time.Millisecond), true},
		"a short burst":          {steps(PaceMoves, 0), false},
		"between slow stretches": {slices.Concat(steps(500, time.Second), steps(PaceMoves, 30*time.Millisecond), steps(500, time.Second)), true},
	} {
		if TooFast(test.steps) != test.want {
			t.Errorf("%s: want %v", name, test.want)
		}
	}
}

func TestBeginsTooFastLooksAtTheOpening(t *testing.T) {
	fast, slow := slices.Repeat([]record.Step{{Took: 39 * time.Millisecond}}, 101), slices.Repeat([]record.Step{{Took: time.Second}}, 10)
	if !BeginsTooFast(fast[:60]) || !BeginsTooFast(slices.Concat(fast, slow)) || BeginsTooFast(slices.Concat(slow, fast)) || BeginsTooFast(nil) {
		t.Error("only the games that begin with fast moves should be found")
	}
}

// played returns a game of up to so many moves.
func played(size game.Size, moves int, choose func(game.Game) game.Direction) (r record.Record) {
	g := game.New(game.Standard, size, game.Seed{1})
	for r.Begin(g.Rules, g.Board); g.Moves < moves && !g.Board.Stuck(); {
		next, move, _ := g.Continue().Play(choose(g), game.Seed{1})
		r.Add(record.Step{Move: move})
		g = next
	}
	return r
}

func checked(r record.Record, earlier Evidence) *Evidence {
	check := NewCheck(r, earlier)
	for c := coach.New(); check.Next(c); { //nolint:revive // Next does the work
	}
	return &check.Evidence
}

func TestOnlyCopiesOfTheAdviceAreFound(t *testing.T) {
	c, random, four := coach.New(), rand.New(rand.NewPCG(1, 2)), game.Size{Rows: 4, Cols: 4}
	byCoach := func(g game.Game) game.Direction {
		advice, _ := c.Advise(g.Rules, g.Board)
		return advice.Best
	}
	byHard := func(g game.Game) game.Direction { return rival.Hard.Choose(g.Rules, g.Board, random) }
	byHardsAdvice := func(g game.Game) game.Direction {
		advice, _ := rival.Hard.Advise(g.Rules, g.Board, rival.Hard.UsualGoal(g.Board))
		return advice.Best
	}
	for name, test := range map[string]struct {
		record record.Record
		want   bool
	}{
		"the coach":        {played(four, 100, byCoach), true},
		"a level's advice": {played(four, 100, byHardsAdvice), true},
		"a level":          {played(four, 300, byHard), false},
		"a small board":    {played(game.Size{Rows: 3, Cols: 3}, 100, byCoach), false},
	} {
		if got := checked(test.record, Evidence{}); got.Copied() != test.want {
			t.Errorf("%s: the evidence is %+v", name, got)
		}
	}

	whole := played(four, 200, byHard)
	half := whole
	half.Steps = half.Steps[:100]
	if inSteps, atOnce := checked(whole, *checked(half, Evidence{})), checked(whole, Evidence{}); *inSteps != *atOnce {
		t.Errorf("two checks find %+v, and one finds %+v", inSteps, atOnce)
	}
}
