package coach

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"live2048/game"
)

// playedOut returns the share of games in which a player makes a goal after a move.
func playedOut(player func(game.Rules, game.Board) (game.Direction, error), rules game.Rules, b game.Board, d game.Direction, goal game.Tile, games int) float64 {
	made := 0
	for i := range games {
		seed := game.Seed{byte(i), byte(i >> 8)}
		g, _, err := game.From(rules, b).Play(d, seed)
		for err == nil && g.Board.Top() < goal {
			var next game.Direction
			if next, err = player(rules, g.Board); err == nil {
				g, _, err = g.Continue().Play(next, seed)
			}
		}
		if err == nil {
			made++
		}
	}
	return float64(made) / float64(games)
}

func following(c *Coach) func(game.Rules, game.Board) (game.Direction, error) {
	return func(rules game.Rules, b game.Board) (game.Direction, error) {
		a, err := c.Advise(rules, b)
		return a.Best, err
	}
}

// The tool in the folder measure does this thoroughly. Here it shows that the files belong together.
func TestChancesAreThoseOfQuick(t *testing.T) {
	for _, position := range []string{
		"128,64,8/4,16,32/2,0,2", "2,64,4/8,16,2/256,4,0",
		"256,128,8,2/4,64,16,4/2,0,8,2", "256,4,2/128,64,0/8,16,8/2,4,2",
		"1024,512,256,4/2,16,128,32/4,8,2,16/0,2,4,2", "2048,1024,512,256/4,16,64,128/2,8,32,4/0,4,2,8",
	} {
		b := parse(t, position)
		advice, _ := New().Advise(game.Standard, b)
		stated, found := advice.Options[advice.Best].Chance, playedOut(Quick, game.Standard, b, advice.Best, advice.Goal, 200)
		if math.Abs(stated-found) > 0.15 {
			t.Errorf("%v: the chance of %d is said to be %.2f, and found to be %.2f", b, advice.Goal.Value(), stated, found)
		}
	}
}

func TestGoals(t *testing.T) {
	for position, want := range map[string]int64{
		"2,0,0/0,0,0/0,0,0": 256, "256,0,0/0,0,0/0,0,0": 512, "512,0,0/0,0,0/0,0,0": 0,
		"2,0,0,0/0,0,0,0/0,0,0,0": 512, "512,0,0/0,0,0/0,0,0/0,0,0": 1024, "1024,0,0,0/0,0,0,0/0,0,0,0": 0,
		"2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0": 2048, "2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0": 4096,
		"8192,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0": 16384, "16384,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0": 32768,
		"32768,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0": 0,
		"2,0/0,0":                             16, "16,0/0,0": 32, "32,0/0,0": 0, "2,0/0,0/0,0": 64, "2,0,0,0/0,0,0,0": 256, "256,0,0,0/0,0,0,0": 512, "2,0,0,0,0/0,0,0,0,0": 0,
	} {
		if b := parse(t, position); Goal(game.Original, b).Value() != want || Goal(game.Roomy, b) != game.Empty {
			t.Errorf("%s has the goal %d, want %d", position, Goal(game.Original, b).Value(), want)
		}
	}
}

func TestAMoveThatIsAsGoodHasAboutTheBestChanceOrMore(t *testing.T) {
	c, random := New(), rand.New(rand.NewPCG(3, 3))
	for _, size := range []game.Size{three, four, {Rows: 3, Cols: 4}, {Rows: 4, Cols: 3}, {Rows: 3, Cols: 2}} {
		for top := range game.Tile(60) {
			b := crowded(random, size, 4+top%10)
			checkAdvice(t, c, game.Standard, b)
			advice, _ := c.Advise(game.Standard, b)
			best := advice.Options[advice.Best].Chance
			for _, d := range advice.Order() {
				o, makesGoal := advice.Options[d], advice.Goal != game.Empty && b.Slide(d).Board.Top() >= advice.Goal
				isBelow := o.Chance < best-Margin || o.Chance < 0.9*best || (best == 1 && !makesGoal)
				if (isBelow && o.AsGood) || (o.Chance > best && !o.AsGood) || o.Chance < 0 || (o.Chance == 1) != makesGoal {
					t.Errorf("%v: %+v", b, advice)
				}
			}
		}
	}
}

func TestQuickMakesAnOpenMoveOnAnyBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 3000 {
		b := crowded(random, game.Size{Rows: 2 + random.IntN(4), Cols: 2 + random.IntN(4)}, game.Tile(3+random.IntN(15)))
		if d, err := Quick(game.RuleSets()[random.IntN(3)], b); errors.Is(err, game.ErrOver) != b.Stuck() || (err == nil && !b.Slide(d).Moved) {
			t.Fatalf("%v: %v, %v", b, d, err)
		}
	}
}

// exactRisk is risk without its short cuts.
func exactRisk(rules game.Rules, after game.Board, n int) (total float64) {
	cells, fourChance := rules.SpawnCells(after), 1/float64(rules.FourOdds())
	for cell := range after.Size().Cells() {
		for tile, chance := range map[game.Tile]float64{1: 1 - fourChance, 2: fourChance} {
			least := 1.0
			for _, d := range game.Directions() {
				if s := after.With(cell, tile).Slide(d); cells.Has(cell) && s.Moved && n == 1 {
					least = 0
				} else if cells.Has(cell) && s.Moved {
					least = min(least, exactRisk(rules, s.Board, n-1))
				}
			}
			if cells.Has(cell) {
				total += chance * least / float64(cells.Len())
			}
		}
	}
	return total
}

func TestRiskIsExact(t *testing.T) {
	c, random, risky := New(), rand.New(rand.NewPCG(5, 5)), 0
	for i := range 30 {
		rules, b := game.RuleSets()[i%3], crowded(random, game.Size{Rows: 2, Cols: 3}, 5)
		advice, _ := c.AdviseFor(rules, b, game.Empty)
		for _, d := range advice.Order() {
			want := exactRisk(rules, b.Slide(d).Board, RiskMoves)
			if math.Abs(advice.Options[d].Risk-want) > 1e-9 {
				t.Errorf("%v, %v: the risk of %v is %v, want %v", rules, b, d, advice.Options[d].Risk, want)
			}
			if want > 0 && want < 1 {
				risky++
			}
		}
	}
	if risky == 0 {
		t.Error("no move was a gamble")
	}
}

// A published table has up winning for certain, and left 79% of the time.
func TestAKnownEndgame(t *testing.T) {
	b := parse(t, "0,2,2,8/4,64,128,256/16,512,16384,2048/32,1024,8192,4096")
	advice, _ := New().Advise(game.Original, b)
	if up, left := advice.Options[game.Up], advice.Options[game.Left]; advice.Best != game.Up || up.Chance < 0.8 || math.Abs(left.Chance-0.79) > 0.1 {
		t.Errorf("got %+v", advice)
	}
}

func TestAllWeightsFitInSixteenMegabytes(t *testing.T) {
	files, _ := fs.Glob(weights, "weights/*")
	var total int64
	for _, name := range append(files, "rival/levels.weights") {
		info, err := os.Stat(name)
		if err != nil {
			t.Fatal(err)
		}
		total += info.Size()
	}
	if len(files) == 0 || total > 16_000_000 {
		t.Errorf("they have %d bytes", total)
	}
}

// BenchmarkUntidyHint advises on the boards of casual games.
func BenchmarkUntidyHint(b *testing.B) {
	var boards []game.Board
	for seed := range byte(5) {
		deal(b, four, seed, func(g game.Game) []game.Direction {
			boards = append(boards, g.Board)
			return cornerPlayer(g)
		}, 1000)
	}
	c := New()
	var slowest time.Duration
	_, _ = c.Advise(game.Standard, boards[0]) // which loads the networks
	for i := 0; b.Loop(); i++ {
		asked := time.Now()
		_, _ = c.Advise(game.Standard, boards[i%len(boards)])
		slowest = max(slowest, time.Since(asked))
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}

func TestAGoalThatIsAtHandIsSeenAndTaken(t *testing.T) {
	for _, position := range []string{
		"4096,2048,1024,512/32,64,128,256/16,8,4,4/0,0,0,2", "8192,4096,2048,2048/2,4,8,16/0,0,0,2/0,0,0,0",
		"1024,1024,1024,1024/0,0,0,0/0,0,0,0/0,0,0,2048",
	} {
		b := parse(t, position)
		advice, _ := New().Advise(game.Standard, b)
		if stated, found := advice.Options[advice.Best].Chance, playedOut(following(New()), game.Standard, b, advice.Best, advice.Goal, 20); min(stated, found) < 0.9 {
			t.Errorf("%s: %v has %.2f, and playouts find %.2f", position, advice.Best, stated, found)
		}
	}
	if advice, _ := New().Advise(game.Standard, parse(t, "8192,8192,0,0/0,0,0,0/0,0,0,0/0,0,0,2")); advice.Options[advice.Best].Chance != 1 {
		t.Errorf("the goal is not made: %+v", advice)
	}
}

func TestQuickAvoidsACertainLoss(t *testing.T) {
	if d, _ := Quick(game.Standard, parse(t, "256,16,64,16/64,2,16,8/2,32,8,4/2,8,4,2")); d != game.Up {
		t.Errorf("it plays %v", d)
	}
}
