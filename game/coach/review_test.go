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
	if want := []Mistake{{Move: 1, Played: game.Left, Better: game.Down, Loss: 1}}; !slices.Equal(got.Mistakes, want) {
		t.Errorf("the mistakes are %+v, want %+v", got.Mistakes, want)
	}
	if got.Judged != 1 || got.Agreed != 0 || got.Accuracy > 1 || got.Outlook[0] <= 0 || got.Outlook[1] != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestForcedMovesAreNotJudged(t *testing.T) {
	r, _ := play(t, game.From(game.Standard, parse(t, "2,4,8/0,0,0/0,0,0")), game.Seed{}, cornerPlayer, 1)
	if got := review(New(), r); got.Judged != 0 || got.Accuracy != 100 || len(got.Outlook) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAccuracySeparatesPlayers(t *testing.T) {
	accuracy := func(p player) float64 {
		r, _ := deal(t, four, 1, p, 80)
		return review(New(), r).Accuracy
	}
	random, corner, own := accuracy(randomPlayer(1)), accuracy(cornerPlayer), accuracy(coachPlayer(t))
	if random+10 > corner || corner+10 > own || own != 100 {
		t.Errorf("random play has %.0f, a corner strategy %.0f and the coach %.0f", random, corner, own)
	}
}

func TestReviewerGoesMoveByMove(t *testing.T) {
	r, end := deal(t, three, 1, randomPlayer(1), 1000)
	c, reviewer := New(), NewReviewer(r)
	for done := 1; done <= len(r.Steps); done++ {
		if more := reviewer.Next(c); reviewer.Done() != done || more != (done < len(r.Steps)) {
			t.Fatalf("after %d of %d calls: done %d, more %v", done, len(r.Steps), reviewer.Done(), more)
		}
	}
	if reviewer.Next(c) {
		t.Error("there is more after the end")
	}
	outlook := reviewer.Review().Outlook
	if len(outlook) != len(r.Steps)+1 || outlook[len(r.Steps)] != float64(end.Score) {
		t.Errorf("%d moves scored %d, but the outlook is %v", len(r.Steps), end.Score, outlook)
	}
}

func TestReviewEndsBeforeARefusedMove(t *testing.T) {
	for _, good := range []int{0, 2} {
		r, _ := deal(t, three, 1, cornerPlayer, good)
		r.Steps = append(r.Steps, record.Step{}, record.Step{})
		if got := review(New(), r).Outlook; len(got) != good+1 {
			t.Errorf("after %d good moves the outlook is %v", good, got)
		}
	}
}

func TestGravestMistakesComeFromDifferentEpisodes(t *testing.T) {
	var all []costlyMistake
	for _, m := range [][2]int{{5, 30}, {50, 80}, {52, 90}, {60, 85}, {100, 10}, {150, 40}, {200, 20}, {250, 70}} {
		all = append(all, costlyMistake{Mistake{Move: m[0]}, float64(m[1])})
	}
	want := []Mistake{{Move: 5}, {Move: 52}, {Move: 150}, {Move: 200}, {Move: 250}}
	if got := gravest(all); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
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
