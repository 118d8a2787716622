package rival

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/internal/players"
	"live2048/game/internal/layout"
	"live2048/game/internal/packed"
)

func board(t *testing.T, text string) game.Board {
	t.Helper()
	b, err := game.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// untidyBoards returns those of a game that keeps no corner, and slips.
func untidyBoards(random *rand.Rand) (boards []game.Board) {
	for _, b := range players.Walk(nil, players.Slipping(players.Tidy, 0.05), packed.Four(), game.Standard, 0x11, 450, random) {
		boards = append(boards, packed.Four().Unpack(b))
	}
	return boards
}

func TestChancesAgreeWithPlayouts(t *testing.T) {
	const cases = 16
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range Levels() {
		var miss float64
		for i := range cases {
			boards, rules := untidyBoards(random), game.RuleSets()[i%2]
			b := boards[len(boards)-1-i*len(boards)/2/cases] // from the later half
			goal, found := max(b.Top()+1, 8), 0.0
			playouts := []int{1000, 500, 200, 100}[level.rank()] // the better levels' take longer
			for range playouts {
				found += level.PlayOut(rules, b, goal, math.MaxInt, random) / float64(playouts)
			}
			miss += math.Abs(level.Chance(rules, b, goal)-found) / cases
		}
		if miss > 0.05 {
			t.Errorf("%s is off by %.1f points", level, 100*miss)
		}
	}
}

func TestOnlyAGoalThatIsMadeIsCertain(t *testing.T) {
	stuck, ready := board(t, "512,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2"), board(t, "256,256,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
	random := rand.New(rand.NewPCG(1, 1))
	for _, level := range Levels() {
		for goal, want := range map[game.Tile]float64{8: 1, 9: 1, 10: 0} {
			if chance, played := level.Chance(game.Standard, stuck, goal), level.PlayOut(game.Standard, stuck, goal, 5, random); chance != want || played != want {
				t.Errorf("%s, stuck with 512: the chance of %d is %v, and a playout gives %v", level, goal.Value(), chance, played)
			}
		}
		chance := level.Chance(game.Standard, ready, 9)
		if cutOff := level.PlayOut(game.Standard, ready, 9, 0, random); chance < 0.95 || chance >= 1 || cutOff != chance {
			t.Errorf("%s, a move from the goal: the chance is %v, and a playout without moves gives %v", level, chance, cutOff)
		}
		if a, err := level.Advise(game.Standard, ready, 9); err != nil || a.Options[a.Best].Chance != 1 || a.Options[game.Down].Chance >= 1 || a.Best != game.Left {
			t.Errorf("%s, a move from the goal: the advice is %+v (%v)", level, a, err)
		}
	}
	if _, err := Hard.Advise(game.Standard, stuck, 10); !errors.Is(err, game.ErrOver) {
		t.Errorf("advice on a stuck board: %v", err)
	}
	if _, err := Hard.Advise(game.Roomy, ready, 10); !errors.Is(err, ErrNoChances) {
		t.Errorf("advice under the roomy rules: %v", err)
	}
}

func TestAdviceKeepsTheCornerAmongMovesThatAreAsGood(t *testing.T) {
	gaveWay := 0
	for _, b := range untidyBoards(rand.New(rand.NewPCG(2, 1))) {
		a, _ := Hard.Advise(game.Original, b, 11)
		_, had := layout.Corner(b)
		keeps := func(d game.Direction) bool {
			after := b.Slide(d).Board
			return slices.ContainsFunc([]int{0, 3, 12, 15}, func(cell int) bool { return after.At(cell) == after.Top() && (!had || b.At(cell) == b.Top()) })
		}
		for _, d := range game.Directions() {
			o := a.Options[d]
			lead := o.Lead(a.Options[a.Best])
			if o.Open != b.Slide(d).Moved || lead > coach.Margin || (lead > 0 && !o.AsGood) || (lead < -coach.Margin && o.AsGood) ||
				((lead > 0 || (o.AsGood && keeps(d))) && !keeps(a.Best)) {
				t.Fatalf("%v: %v does not fit the advice %+v", b, d, a)
			}
			if lead > 0 {
				gaveWay++
			}
		}
	}
	if gaveWay == 0 {
		t.Error("the corner never decided")
	}
}

func BenchmarkChance(b *testing.B) {
	boards := untidyBoards(rand.New(rand.NewPCG(3, 1)))
	for _, level := range Levels() {
		b.Run(string(level), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				level.Chance(game.Standard, boards[i%len(boards)], 11)
			}
		})
	}
}
