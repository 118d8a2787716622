package coach

import (
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/record"
)

func TestReviewFindsTheBlunder(t *testing.T) {
	// Left leaves the board stuck whatever tile comes. Down sets up merges.
	start := parse(t, "512,256,128,64/4,8,16,32/16,4,64,8/0,32,8,16")
	left := func(game.Game) []game.Direction { return []game.Direction{game.Left} }
	r, end := play(t, game.From(game.Original, start), game.Seed{}, left, 1)
	if !end.Board.Stuck() {
		t.Fatalf("%v is not stuck", end.Board)
	}
	got := review(New(), r)
	if len(got.Mistakes) != 1 || got.Ending != Thrown || got.FatalMove != 1 {
		t.Fatalf("got %+v", got)
	}
	m := got.Mistakes[0]
	if want := (Mistake{Move: 1, Played: game.Left, Better: game.Down, Loss: 1, Goal: 11, BetterChance: m.BetterChance}); m != want {
		t.Errorf("the mistake is %+v, want %+v", m, want)
	}
	if got.Judged != 1 || got.Agreed != 0 || got.Accuracy > 60 || !slices.Equal(got.Cliffs, []Cliff{{Move: 1, From: m.BetterChance}}) {
		t.Errorf("got %+v", got)
	}
}

func TestWhoeverFollowsEveryHintMakesNoMistake(t *testing.T) {
	for _, size := range []game.Size{three, {Rows: 3, Cols: 4}, {Rows: 4, Cols: 3}, {Rows: 2, Cols: 4}, {Rows: 2, Cols: 5}} {
		r, _ := deal(t, size, 1, coachPlayer(t), 150)
		if got := review(New(), r); len(got.Mistakes) > 0 || got.Ending == Thrown || got.Ending == Slipped || (got.Chances != nil && got.Accuracy != 100) {
			t.Errorf("%v: %+v, an accuracy of %v and the ending %q", size, got.Mistakes, got.Accuracy, got.Ending)
		}
	}
}

func TestAReviewNeverBlamesAMoveThatIsAsGood(t *testing.T) {
	c, givenUp := New(), 0.0
	lowestAsGood := func(g game.Game) []game.Direction {
		a, _ := c.Advise(g.Rules, g.Board)
		moves := slices.DeleteFunc(a.Order(), func(d game.Direction) bool { return !a.Options[d].AsGood })
		givenUp += a.Options[a.Best].Lead(a.Options[moves[len(moves)-1]])
		return moves[len(moves)-1:]
	}
	for seed := range byte(16) {
		r, _ := play(t, game.From(game.Standard, parse(t, "256,64,16/2,4,8/0,0,2")), game.Seed{seed}, lowestAsGood, 90)
		if got := review(c, r); got.Accuracy != 100 || got.Agreed != got.Judged || got.Ending == Thrown || got.Ending == Slipped {
			t.Errorf("seed %d: %d of %d moves agree, the accuracy is %v and the ending %q", seed, got.Agreed, got.Judged, got.Accuracy, got.Ending)
		}
	}
	if givenUp < 1 {
		t.Errorf("the games gave up only %v in all", givenUp)
	}
}

func TestAnEndingTellsAMoveFromLuck(t *testing.T) {
	for name, test := range map[string]struct {
		chances [][2]float64 // of the best move, and of the one played
		why     Ending
		fatal   int
	}{
		"a blunder":                       {[][2]float64{{0.9, 0.9}, {0.9, 0.3}, {0.2, 0.2}}, Thrown, 2},
		"a small risk that came true":     {[][2]float64{{0.9, 0.9}, {0.9, 0.82}}, Thrown, 2},
		"a blunder that was got over":     {[][2]float64{{0.9, 0.2}, {0.88, 0.88}, {0.3, 0.3}}, Unlucky, 0},
		"a slip that came back in part":   {[][2]float64{{0.94, 0.71}, {0.83, 0.83}, {0.77, 0.77}}, Unlucky, 0},
		"slips":                           {[][2]float64{{0.9, 0.87}, {0.7, 0.67}, {0.4, 0.38}}, Slipped, 0},
		"a position that was lost anyway": {[][2]float64{{0.01, 0}}, Unexplained, 0},
	} {
		r := &Reviewer{game: game.Game{Board: parse(t, "2,4/4,2"), Moves: len(test.chances)}}
		for i, c := range test.chances {
			r.chances, r.standings = append(r.chances, Chances{Goal: 11, Best: c[0], Played: c[1]}), append(r.standings, standing{11, c[0]})
			if m := (Mistake{Move: i + 1, BetterChance: c[0], PlayedChance: c[1]}); m.Cost() > 0 {
				r.mistakes = append(r.mistakes, m)
			}
		}
		got := r.Review()
		listed := slices.ContainsFunc(got.Mistakes, func(m Mistake) bool { return m.Move == test.fatal })
		if got.Ending != test.why || got.FatalMove != test.fatal || listed != (test.fatal != 0) {
			t.Errorf("%s: %q at move %d, with %+v", name, got.Ending, got.FatalMove, got.Mistakes)
		}
	}
}

func TestAGambleThatCameOffHasNotLostTheGame(t *testing.T) {
	r := &Reviewer{
		game: game.Game{Board: parse(t, "2,4/4,2"), Moves: 4}, standings: slices.Repeat([]standing{{chance: 1}}, 4),
		mistakes: []Mistake{{Move: 1, PlayedRisk: 0.6}, {Move: 4, PlayedRisk: 0.5}},
	}
	if got := r.Review(); got.FatalMove != 4 || len(got.Mistakes) != 1 || got.Mistakes[0].Move != 4 {
		t.Errorf("move %d is blamed, with %+v", got.FatalMove, got.Mistakes)
	}
}

func TestForcedMovesAreNotJudged(t *testing.T) {
	r, _ := play(t, game.From(game.Standard, parse(t, "2,4,8/0,0,0/0,0,0")), game.Seed{}, cornerPlayer, 1)
	if got := review(New(), r); got.Judged != 0 || got.Decisive || got.Accuracy != 100 {
		t.Errorf("got %+v", got)
	}
}

func TestAccuracySeparatesPlayers(t *testing.T) {
	accuracy := func(p player) float64 {
		r, _ := deal(t, four, 1, p, 250)
		return review(New(), r).Accuracy
	}
	random, corner, own := accuracy(randomPlayer(1)), accuracy(cornerPlayer), accuracy(coachPlayer(t))
	if random+10 > corner || corner+10 > own || own != 100 {
		t.Errorf("random play has %.0f, a corner strategy %.0f and the coach %.0f", random, corner, own)
	}
}

func TestReviewerGoesMoveByMove(t *testing.T) {
	r, _ := deal(t, three, 1, randomPlayer(1), 1000)
	c, reviewer := New(), NewReviewer(r)
	for done := 1; done <= len(r.Steps); done++ {
		if more := reviewer.Next(c); reviewer.Done() != done || more != (done < len(r.Steps)) {
			t.Fatalf("after %d of %d calls: done %d, more %v", done, len(r.Steps), reviewer.Done(), more)
		}
	}
	if reviewer.Next(c) {
		t.Error("there is more after the end")
	}
}

func TestReviewEndsBeforeARefusedMove(t *testing.T) {
	for _, good := range []int{0, 2} {
		r, _ := deal(t, three, 1, cornerPlayer, good)
		r.Steps = append(r.Steps, record.Step{}, record.Step{})
		c, reviewer := New(), NewReviewer(r)
		for more := true; more; {
			more = reviewer.Next(c)
		}
		if reviewer.Done() != good {
			t.Errorf("the review has gone through %d moves, want %d", reviewer.Done(), good)
		}
	}
}

func TestGravestMistakesComeFromDifferentEpisodes(t *testing.T) {
	var all []Mistake
	for _, m := range [][2]int{{5, 30}, {50, 80}, {52, 90}, {57, 85}, {100, 11}, {150, 40}, {200, 20}, {250, 70}, {300, 6}} {
		all = append(all, Mistake{Move: m[0], BetterChance: float64(m[1]) / 100})
	}
	var got []int
	for _, m := range gravest(all, 300) {
		got = append(got, m.Move)
	}
	if want := []int{5, 52, 150, 250, 300}; !slices.Equal(got, want) {
		t.Errorf("got the moves %v, want %v", got, want)
	}
}

// BenchmarkReview reviews 1,000 moves of the coach's, with a corner strategy
// taking one in four while there is room.
func BenchmarkReview(b *testing.B) {
	const moves = 1000
	coach := coachPlayer(b)
	mixed := func(g game.Game) []game.Direction {
		if g.Moves%4 == 0 && game.Original.SpawnCells(g.Board).Len() > 3 {
			return cornerPlayer(g)
		}
		return coach(g)
	}
	var r record.Record
	for seed := byte(0); len(r.Steps) < moves; seed++ {
		r, _ = deal(b, four, seed, mixed, moves)
	}
	for b.Loop() {
		review(New(), r)
	}
}
