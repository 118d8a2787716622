package coach

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"live2048/game"
)

func TestASmallBoardIsSolved(t *testing.T) {
	for position, moves := range map[string][2]game.Direction{
		"32,4,2,2/2,128,16,4": {game.Left, game.Right}, "32,2/4,128/2,16/2,4": {game.Up, game.Down},
	} {
		a, err := New().Advise(game.Original, parse(t, position))
		better, worse := a.Options[moves[0]].Chance, a.Options[moves[1]].Chance
		if err != nil || a.Goal.Value() != 256 || a.Best != moves[0] || math.Abs(better-0.631) > 0.0005 || math.Abs(worse-0.322) > 0.0005 {
			t.Errorf("%s: got %+v, %v", position, a, err)
		}
	}
}

func TestACertainWinOnASolvedBoardIsJustBelowOne(t *testing.T) {
	a, _ := New().AdviseFor(game.Original, parse(t, "2,0,0,0/0,0,0,2"), 4)
	if chance := a.Options[a.Best].Chance; chance < 1-1e-6 || chance >= 1 {
		t.Errorf("the chance of 16 is %v", chance)
	}
}

func TestEveryOfferedGoalGetsAdviceAndNoOtherDoes(t *testing.T) {
	for position, want := range map[string][]game.Tile{
		"2,0/0,0": {2, 3, 4, 5}, "16,2/0,0/0,0": {5, 6, 7}, "32,0/0,0": nil, "1099511627776,2,0,0/0,0,0,0": nil,
		"2,0,0/0,0,0/0,0,0": {8}, "2048,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0": {12}, "2,0,0,0,0/0,0,0,0,0": nil,
	} {
		c, b := New(), parse(t, position)
		if got := Goals(game.Standard, b); !slices.Equal(got, want) || Goals(game.Roomy, b) != nil {
			t.Errorf("%s has the goals %v, want %v", position, got, want)
		}
		for goal := range game.MaxStartTile + 2 {
			a, err := c.AdviseFor(game.Standard, b, goal)
			if known := goal == game.Empty || slices.Contains(want, goal); errors.Is(err, ErrUnknownGoal) == known || (known && a.Goal != goal) {
				t.Errorf("%s, for %d: got %+v, %v", position, goal.Value(), a, err)
			}
		}
	}
}

func TestWithNoChanceLeftTheHintLastsLongest(t *testing.T) {
	b := parse(t, "512,2,128,2/4,32,256,32/2,16,64,16/0,8,4,8")
	a, _ := New().Advise(game.Standard, b)
	if order := a.Order(); a.Options[a.Best].Chance != 0 || Risk(game.Standard, b.Slide(a.Best).Board, 1) == 1 || a.Options[order[1]].Loss < 0.5 {
		t.Errorf("got %+v", a)
	}
}

// Right makes the goal in about 2% of games, by moves that the network thinks little of.
func TestOnlyACertainLossHasNoChance(t *testing.T) {
	if a, _ := New().Advise(game.Standard, parse(t, "8192,4096,4,2/64,256,1024,4/8,16,128,512/2,32,8,0")); a.Options[game.Right].Chance == 0 {
		t.Errorf("got %+v", a)
	}
}

func TestPointsDoNotOutweighAFarHigherRisk(t *testing.T) {
	if a, _ := New().Advise(game.Standard, parse(t, "256,8,32,8,4/64,2,16,0,2")); a.Options[a.Best].Risk > 0.1 || a.Options[game.Down].Loss < 0.7 {
		t.Errorf("got %+v", a)
	}
}

func TestMirroredMovesAreJudgedAlike(t *testing.T) {
	c, random := New(), rand.New(rand.NewPCG(7, 7))
	for _, size := range []game.Size{{Rows: 2, Cols: 3}, three, {Rows: 2, Cols: 5}} {
		for range 150 {
			b := crowded(random, size, 7)
			for cell := range size.Cells() {
				b = b.With(cell, b.At(cell+size.Cols-1-2*(cell%size.Cols)))
			}
			a, _ := c.Advise(game.Standard, b)
			left, right := a.Options[game.Left], a.Options[game.Right]
			isEstimated := size == three && left.Chance > 0 // and depends on how Quick breaks ties
			if left.AsGood != right.AsGood && !isEstimated {
				t.Errorf("%v: got %+v", b, a)
			}
		}
	}
}

func TestNeitherTheCornerNorPointsAreWorthMuchOfASmallChance(t *testing.T) {
	for position, want := range map[string]game.Direction{
		"128,4,4/4,16,32/2,8,4":                              game.Right, // left loses for certain
		"2,2,256/4,32,64/2,16,32":                            game.Left,  // right loses at once four times in five
		"2,4,32,2/32,512,256,4/4,2048,32,16/8192,16,4,4":     game.Right,
		"2,4096,128,8192/4,16,64,1024/8,32,512,8/2,32,128,2": game.Down, // the search for points prefers up
	} {
		a, _ := New().Advise(game.Standard, parse(t, position))
		if order := a.Order(); a.Best != want || a.Options[order[len(order)-1]].AsGood {
			t.Errorf("%s: got %+v", position, a)
		}
	}
}

func TestOnASolvedBoardOnlyANearTieIsAsGood(t *testing.T) {
	for position, want := range map[string]bool{"2,16,4/4,4,8": true, "2,8,16,32/4,2,2,64": false} {
		a, _ := New().Advise(game.Standard, parse(t, position))
		left, right := a.Options[game.Left], a.Options[game.Right]
		if math.Abs(left.Lead(right)) > Margin || (left.AsGood && right.AsGood) != want {
			t.Errorf("%s: got %+v", position, a)
		}
	}
}

func TestARiskierMoveIsNotAsGood(t *testing.T) {
	b := parse(t, "64,8,0,0/4,0,0,0/2,0,0,0/2,4,0,0")
	for risk, want := range map[float64]game.Direction{0: game.Up, 0.001: game.Down} {
		a := Advice{Options: [4]Option{game.Up: {Open: true, Value: 100, Risk: risk}, game.Down: {Open: true, Value: 100}}}
		if a.choose(b, []game.Direction{game.Down, game.Up}, nearTie); a.Best != want {
			t.Errorf("with a risk of %v in the corner: got %+v", risk, a)
		}
	}
}

// Following the advice makes the goal in 250 of 250 games after left, and in 222 after right.
func TestEachMoveShowsItsOwnChance(t *testing.T) {
	a, _ := New().Advise(game.Original, parse(t, "1024,2048,4096,8192/512,256,128,64/2,4,8,32/8,8,4,2"))
	if a.Best != game.Left || a.Options[game.Left].Chance < 0.95 || math.Abs(a.Options[game.Right].Chance-0.89) > 0.05 {
		t.Errorf("got %+v", a)
	}
}

func TestAmongMovesThatAreAsGoodTheHintKeepsTheCorner(t *testing.T) {
	for _, position := range []string{
		"64,8,0,0/4,0,2,0/0,0,0,0/0,0,0,0", "0,0,0,0/0,2,0,0/0,0,4,8/0,4,16,256", "4096,256,8,0/16,0,2,0/0,0,0,0/0,0,0,0",
		"16384,8192,4096,2/128,256,512,2048/2,64,64,1024/0,2,8,2", // the search for points prefers down
		"32,8,4/64,2,32/64,32,8", "16,64,64,64,256/8,4,8,4,16",    // both are lost
		"512,256,128,2,16/0,0,0,4,8/0,0,0,8,4/0,0,0,4,4/0,0,0,0,2", // the formula just prefers down
		"0,64,8,0/0,2,0,0/0,0,0,0/0,0,0,0",                         // left brings it there
	} {
		b := parse(t, position)
		a, _ := New().Advise(game.Original, b)
		leaves := func(d game.Direction) bool { return a.Options[d].AsGood && !keepsCorner(b, d) }
		if leaves(a.Best) || !slices.ContainsFunc(a.Order(), leaves) {
			t.Errorf("%s: got %+v", position, a)
		}
	}
}

func TestTheCornerDecidesOnlyBetweenMovesThatAreAsGood(t *testing.T) {
	const corner = "64,8,0,0/4,0,0,0/2,0,0,0/2,4,0,0"
	for _, test := range []struct {
		position string
		chances  [4]float64
		want     game.Direction
	}{
		{corner, [4]float64{game.Up: 0.485, game.Down: 0.5, game.Right: 0.1}, game.Up},
		{corner, [4]float64{game.Up: 0.475, game.Down: 0.5, game.Right: 0.1}, game.Down},
		{"1024,0,0,0/0,4,0,0/2,0,1024,1024/0,0,0,0", [4]float64{game.Up: 1, game.Down: 1}, game.Left}, // making the goal comes first
	} {
		a := ByChances(parse(t, test.position), game.WinningTile, func(d game.Direction) float64 { return test.chances[d] })
		if a.Best != test.want {
			t.Errorf("%s, with the chances %v: got %+v", test.position, test.chances, a)
		}
	}
}

func TestAReviewBlamesOnlyWhatTheAdviceDoes(t *testing.T) {
	c, random, blamed := New(), rand.New(rand.NewPCG(6, 6)), 0
	for _, position := range []string{
		"4096,2048,1024,512/32,64,128,256/16,8,2,4/2,4,0,2", "2048,1024,512,256/16,32,64,128/8,2,4,2/2,0,2,4",
		"1024,2048,4096,8192/512,256,128,64/2,4,8,32/8,8,4,2", "2048,512,64,8/4,16,32,2/2,8,4,0/4,2,0,0", "32,4,2,2/2,128,16,4",
	} {
		for seed := range byte(6) {
			g := game.From(game.Original, parse(t, position))
			r, _ := play(t, g, game.Seed{seed}, randomPlayer(random.Uint64()), 8)
			reviewer := NewReviewer(r)
			for i, step := range r.Steps {
				a, _ := c.Advise(g.Rules, g.Board)
				before, played := len(reviewer.mistakes), a.Options[step.Direction]
				reviewer.Next(c)
				isMistake, gap := len(reviewer.mistakes) > before, a.Options[a.Best].Chance-played.Chance
				if isMistake != (!played.AsGood && gap > 0) || reviewer.chances[i].Cost() != max(gap, 0) {
					t.Errorf("%v, %v: the review has %+v, and the advice is %+v", g.Board, step.Direction, reviewer.chances[i], a)
				}
				if isMistake {
					blamed++
				}
				g, _ = g.Replay(step.Move)
			}
		}
	}
	if blamed == 0 {
		t.Error("no move was blamed")
	}
}

func TestNoChanceExceedsThatOfSurviving(t *testing.T) {
	const top = "16384,8192,4096,2048/128,256,512,1024/64,32,16,8/"
	for _, position := range []string{top + "0,16,8,4", top + "0,2,8,4", top + "0,8,4,2", "1024,2048,4096,8192/512,256,128,64/2,4,8,32/8,8,4,2"} {
		b := parse(t, position)
		a, _ := New().Advise(game.Original, b)
		for _, d := range a.Order() {
			if survival := 1 - Risk(game.Original, b.Slide(d).Board, 1); a.Options[d].Chance > survival+1e-6 {
				t.Errorf("%s, %v: the chance is %v, and that of surviving one tile %v", position, d, a.Options[d].Chance, survival)
			}
		}
	}
}

// The tool in the folder measure does this thoroughly.
func TestLateChancesAreThoseOfTheAdvice(t *testing.T) {
	c := New()
	for _, position := range []string{
		"4096,2,1024,512/4,2048,256,8/2,8,128,0/2,4,2,0",          // Quick makes 8192 in under 10%
		"2,4096,2048,1024/4,128,256,512/8192,64,16,16/2,2,32,4",   // it looks broken, but merges
		"8192,2,4096,4/8,1024,16,2048/512,32,0,0/4096,256,0,8192", // it has tiles to spare, but they cannot meet
		"16384,8192,8192,0/2,0,0,0/0,0,0,0/0,0,0,2",
	} {
		b := parse(t, position)
		a, _ := c.Advise(game.Original, b)
		if stated, found := a.Options[a.Best].Chance, playedOut(following(c), game.Original, b, a.Best, a.Goal, 20); math.Abs(stated-found) > 0.25 {
			t.Errorf("%v: the chance is said to be %.2f, and found to be %.2f", b, stated, found)
		}
	}
}

func TestLateChancesDoNotDependOnEarlierQuestions(t *testing.T) {
	used := New()
	for _, position := range []string{"4096,2048,1024,1024/2,8,16,4/0,2,4,8/0,0,0,2", "8192,2,0,0/2,8,16,4/0,2,4,8/0,0,0,2", "4096,4096,0,0/2,8,16,4/0,2,4,8/0,0,0,2"} {
		for _, rules := range []game.Rules{game.Original, game.Standard} {
			got, _ := used.Advise(rules, parse(t, position))
			if want, _ := New().Advise(rules, parse(t, position)); got != want {
				t.Errorf("%s, %v: got %+v, want %+v", position, rules, got, want)
			}
		}
	}
}
