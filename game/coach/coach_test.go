package coach

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"live2048/game"
)

var three = game.Size{Rows: 3, Cols: 3}

// crowded returns a board with few empty cells, and tiles up to top.
func crowded(random *rand.Rand, size game.Size, top game.Tile) game.Board {
	b := game.NewBoard(size)
	for cell := range size.Cells() {
		b = b.With(cell, game.Tile(1+random.IntN(int(top))))
	}
	for range random.IntN(3) {
		b = b.With(random.IntN(size.Cells()), game.Empty)
	}
	return b
}

func checkAdvice(t *testing.T, c *Coach, rules game.Rules, b game.Board) {
	t.Helper()
	advice, err := c.Advise(rules, b)
	if b.Stuck() {
		if !errors.Is(err, game.ErrOver) {
			t.Errorf("%v is stuck, but the error is %v", b, err)
		}
		return
	}
	best := advice.Options[advice.Best]
	if err != nil || !best.Open || !best.AsGood || best.Loss != 0 {
		t.Fatalf("%v, %v: got %+v, %v", rules, b, advice, err)
	}
	for d, o := range advice.Options {
		sound := o.Value >= 0 && o.Value <= best.Value && !math.IsInf(o.Value, 0) && o.Loss >= 0 && o.Loss <= 1
		if !sound || o.Open != b.Slide(game.Direction(d)).Moved {
			t.Errorf("%v, %v: %v is %+v", rules, b, game.Direction(d), o)
		}
		if o.AsGood && keepsCorner(b, game.Direction(d)) && !keepsCorner(b, advice.Best) {
			t.Errorf("%v, %v: %v is as good and keeps the corner, but the advice is %+v", rules, b, game.Direction(d), advice)
		}
	}
}

func TestNoBlockedMoveOnAnySize(t *testing.T) {
	c, random := New(), rand.New(rand.NewPCG(1, 1))
	for rows := game.MinSide; rows <= game.MaxSide; rows++ {
		for cols := game.MinSide; cols <= game.MaxSide; cols++ {
			for _, rules := range game.RuleSets() {
				checkAdvice(t, c, rules, crowded(random, game.Size{Rows: rows, Cols: cols}, 9))
			}
		}
	}
}

func TestNoBlockedMoveWithHugeTiles(t *testing.T) {
	c, random := New(), rand.New(rand.NewPCG(2, 2))
	for _, size := range []game.Size{three, four, {Rows: 5, Cols: 5}} {
		for top := game.Tile(10); top <= game.MaxStartTile; top++ {
			checkAdvice(t, c, game.Standard, crowded(random, size, top))
		}
	}
}

func TestOnlyMergeIsOfHugeTiles(t *testing.T) {
	for _, text := range []string{
		"32768,32768,2,4/2,4,8,16/4,8,16,32/8,16,32,64",
		"32768,32768,16384,8192/512,1024,2048,4096/256,128,64,32/2,4,8,16",
		"131072,65536,32768,16384/1024,2048,4096,8192/512,256,128,64/8,8,16,32",
	} {
		checkAdvice(t, New(), game.Original, parse(t, text))
	}
}

func TestAdviceDoesNotDependOnEarlierQuestions(t *testing.T) {
	used := New()
	for _, size := range []game.Size{three, four, {Rows: 3, Cols: 4}, {Rows: 4, Cols: 3}} {
		deal(t, size, 1, func(g game.Game) []game.Direction {
			rules := game.RuleSets()[g.Moves%3]
			got, _ := used.Advise(rules, g.Board)
			if want, _ := New().Advise(rules, g.Board); got != want {
				t.Errorf("%v: got %+v, but a new coach says %+v", g.Board, got, want)
			}
			return cornerPlayer(g)
		}, 15)
	}
}

// A 2x2 game ends so soon that the search sees all of it.
func TestValueFollowsTheOdds(t *testing.T) {
	b := parse(t, "0,64/32,2")
	for _, rules := range game.RuleSets() {
		advice, _ := New().Advise(rules, b)
		want := exactValue(rules, b.Slide(game.Left).Board)
		if got := advice.Options[game.Left].Value; want == 0 || math.Abs(got-want) > 0.01*want {
			t.Errorf("%v: left is worth %v, want %v", rules, got, want)
		}
	}
}

// exactValue plays out every line from a board after a slide.
func exactValue(rules game.Rules, after game.Board) (value float64) {
	cells, fourChance := rules.SpawnCells(after), 1/float64(rules.FourOdds())
	for cell := range after.Size().Cells() {
		for tile, chance := range map[game.Tile]float64{1: 1 - fourChance, 2: fourChance} {
			var best float64
			for _, d := range game.Directions() {
				if s := after.With(cell, tile).Slide(d); cells.Has(cell) && s.Moved {
					best = max(best, float64(s.Gain)+exactValue(rules, s.Board))
				}
			}
			value += chance * best / float64(cells.Len())
		}
	}
	return value
}

func TestNearTiesAreAsGood(t *testing.T) {
	a := compare([4]Option{{}, {Open: true, Value: 9999}, {Open: true, Value: 10000}, {Open: true, Value: 7500}})
	a.setBest(a.Best, nearTie)
	if a.Best != game.Left || !a.Options[game.Down].AsGood || a.Options[game.Right].AsGood || a.Options[game.Right].Loss != 0.25 {
		t.Errorf("got %+v", a)
	}
}

func TestWorkIsBoundedOnTheLargestBoard(t *testing.T) {
	size := game.Size{Rows: game.MaxSide, Cols: game.MaxSide}
	_, g := deal(t, size, 1, randomPlayer(1), 200)
	if _, work := New().think(g.Rules, g.Board, pace{enough: ampleWork}); work > maxWork {
		t.Errorf("the work was %d", work)
	}
}

func BenchmarkAdvise(b *testing.B) {
	r, g := deal(b, four, 1, coachPlayer(b), 1000)
	c := New()
	for b.Loop() {
		if g.Moves == len(r.Steps) {
			g = game.From(r.Rules, r.Start)
		}
		_, _ = c.Advise(g.Rules, g.Board)
		g, _ = g.Replay(r.Steps[g.Moves].Move)
	}
}
