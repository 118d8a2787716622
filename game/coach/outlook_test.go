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

func TestAGoalOutOfReachGivesWayToRisks(t *testing.T) {
	c, b := New(), parse(t, "32,64,8/16,32,0")
	got, _ := c.Advise(game.Standard, b)
	if want, _ := c.AdviseFor(game.Standard, b, game.Empty); got != want || Goal(game.Standard, b) == game.Empty {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEachMoveShowsItsOwnChance(t *testing.T) {
	a, _ := New().Advise(game.Original, parse(t, "1024,2048,4096,8192/512,256,128,64/2,4,8,32/8,8,4,2"))
	if left, right := a.Options[game.Left], a.Options[game.Right]; left.Chance == right.Chance {
		t.Errorf("both have %v", left.Chance)
	}
}

func TestMovesWithinTheNoiseAreAsGood(t *testing.T) {
	o := outlook{goal: 13, leeway: lateLeeway, noise: [4]float64{0.1, 0.1, 0.2, 0.1}}
	for d, chance := range []float64{0.6, 0.65, 0.48, 0.3} {
		o.options[d] = Option{Open: true, Chance: chance}
	}
	for d, option := range o.advice(game.Up, 1).Options {
		if isWorse := game.Direction(d) == game.Right; option.Chance != o.options[d].Chance || (option.Loss > 0) != isWorse {
			t.Errorf("%v is %+v", game.Direction(d), option)
		}
	}
}

func TestAmongMovesThatAreAsGoodTheHintKeepsTheCorner(t *testing.T) {
	for _, position := range []string{
		"64,8,0,0/4,0,2,0/0,0,0,0/0,0,0,0", "0,0,0,0/0,2,0,0/0,0,4,8/0,4,16,256", "16384,8192,4096,4096/0,0,0,0/0,0,0,0/0,0,0,2",
	} {
		b := parse(t, position)
		a, _ := New().Advise(game.Original, b)
		leaves := func(d game.Direction) bool { return a.Options[d].Loss == 0 && !keepsCorner(b, d) }
		if leaves(a.Best) || !slices.ContainsFunc(a.Order(), leaves) {
			t.Errorf("%s: got %+v", position, a)
		}
	}
}

func TestAReviewBlamesOnlyWhatTheAdviceDoes(t *testing.T) {
	c, random, blamed, excused := New(), rand.New(rand.NewPCG(6, 6)), 0, 0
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
				if isMistake != (played.Loss > 0 && gap >= leastFatal) || (played.Loss == 0 && reviewer.chances[i].Cost() != 0) {
					t.Errorf("%v, %v: the review has %+v, and the advice is %+v", g.Board, step.Direction, reviewer.chances[i], a)
				}
				if isMistake {
					blamed++
				} else if gap >= leastFatal {
					excused++
				}
				g, _ = g.Replay(step.Move)
			}
		}
	}
	if blamed == 0 || excused == 0 {
		t.Errorf("%d moves were blamed, and %d excused", blamed, excused)
	}
}

func TestNoChanceExceedsThatOfSurviving(t *testing.T) {
	const top = "16384,8192,4096,2048/128,256,512,1024/64,32,16,8/"
	for _, position := range []string{top + "0,16,8,4", top + "0,2,8,4", top + "0,8,4,2", "1024,2048,4096,8192/512,256,128,64/2,4,8,32/8,8,4,2"} {
		b := parse(t, position)
		a, _ := New().Advise(game.Original, b)
		for _, d := range a.Order() {
			if survival := 1 - Risk(game.Original, b.Slide(d).Board, 1); a.Options[d].Chance > survival+1e-9 {
				t.Errorf("%s, %v: the chance is %v, and that of surviving one tile %v", position, d, a.Options[d].Chance, survival)
			}
		}
	}
}

func TestAFewLostPlayoutsDoNotMakeABoardHopeless(t *testing.T) {
	a, _ := New().Advise(game.Original, parse(t, "64,2,64,0/0,64,8192,8/4096,16,16384,8/64,64,8,4096"))
	if chance := a.Options[a.Best].Chance; chance < 0.1 {
		t.Errorf("the best move has a chance of %v, and following the advice wins about half the time", chance)
	}
}
