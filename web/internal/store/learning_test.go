package store_test

import (
	"testing"
	"time"

	"live2048/game"
	"live2048/game/puzzle"
	"live2048/web/internal/learning"
	"live2048/web/internal/study"
)

func TestRepeatsAreBoundedAndLeaveWithTheirGame(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	g := s.Finish(s.NewPlayer(tiny))
	for _, failed := range puzzle.All()[:learning.MaxRepeats] {
		check(t, s.AddPuzzleTry(ctx, g.PlayerID, failed, false))
	}
	s.SetClock(s.Now().Add(time.Second))
	mistake := learning.MistakeRepeat(g.Key, 3, study.Mistake{Rules: g.State().Rules, Board: g.State().Board, Level: "easy", Goal: 9})
	for range 2 {
		check(t, s.SaveReview(ctx, g, []byte("{}"), mistake))
	}
	all := must(s.Repeats(ctx, g.PlayerID))
	if kept := all.Named(mistake.Name); len(all) != learning.MaxRepeats || kept == nil || kept.Mistake != mistake.Mistake {
		t.Fatalf("there are %d repeats, and the mistake is %+v", len(all), kept)
	}
	check(t, s.DeleteGame(ctx, s.Load(g.PlayerID), g, s.Deal(tiny)))
	if all := must(s.Repeats(ctx, g.PlayerID)); len(all) != learning.MaxRepeats-1 || all.Named(mistake.Name) != nil {
		t.Errorf("after the deletion there are %d repeats", len(all))
	}
}

func TestWhatIsLearntFollowsAMergeAndGoesWithThePlayer(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	from, to := newBrowser(t, s, 0), newBrowser(t, s, 0)
	const many = 300 // more than one step moves
	for i, p := range puzzle.All()[:many] {
		check(t, s.AddPuzzleTry(ctx, from.id, p, i > 1))
	}
	s.SetClock(s.Now().Add(time.Second))
	check(t, s.AddPuzzleTry(ctx, to.id, puzzle.All()[0], true))
	check(t, s.AddPuzzleTry(ctx, to.id, puzzle.All()[1], false))
	for _, id := range []int64{from.id, to.id} {
		check(t, s.FinishLesson(ctx, id, "corner"))
	}
	from.beginMerge(t, s, to.id)
	check(t, s.FinishMerge(ctx, from.id))
	check(t, s.FinishLesson(ctx, from.id, "row")) // from a request that was under way

	l := must(s.Learner(ctx, to.id, 1))
	if len(l.Tries) != many || l.Tries.Of(1).Solved || len(l.Repeats) != 2 || len(l.Finished) != 2 {
		t.Errorf("got %d tries, of which the first is %+v, %d repeats and the lessons %v", len(l.Tries), l.Tries.Of(1), len(l.Repeats), l.Finished)
	}
	check(t, s.DeletePlayer(ctx, to.id))
	check(t, s.Sweep(ctx))
	for _, id := range []int64{from.id, to.id} {
		if l := must(s.Learner(ctx, id, 1)); len(l.Tries)+len(l.Repeats)+len(l.Finished) > 0 {
			t.Errorf("this is left: %+v", l)
		}
	}
}

func TestAWonGameHasAResultOnlyWhileItIsLeft(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	g := s.Play(s.NewPlayer(game.Size{Rows: 4, Cols: 4}), 3)
	s.Exec(`UPDATE games SET won_at = 1 WHERE id = $1`, g.ID)
	for round := range 2 {
		s.Switch(g.PlayerID, s.Deal(tiny))
		left := must(s.Unsummarised(ctx))
		check(t, s.SaveSummary(ctx, &left, learning.Summary{Level: "hard"}))
		if results := must(s.Results(ctx, g.PlayerID, 9)); len(results) != 1 || results[0].Level != "hard" {
			t.Errorf("round %d: the results are %+v", round, results)
		}
		s.Switch(g.PlayerID, &left)
		if results := must(s.Results(ctx, g.PlayerID, 9)); len(results) != 0 {
			t.Errorf("round %d: in play, it has the result %+v", round, results)
		}
	}
}
