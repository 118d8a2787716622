package store_test

import (
	"errors"
	"reflect"
	"slices"
	"sync"
	"testing"

	"live2048/game"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
	"live2048/web/internal/track"
)

func TestGamesOutliveTheProcess(t *testing.T) {
	database := pgtest.Database(t)
	s := storetest.Open(t, database)
	g := s.Play(s.NewPlayer(roomy), 2*track.LegMoves+5)
	check(t, s.DB.Close())

	got := storetest.Open(t, database).Load(g.PlayerID).Game
	if *got.Leg.End() != *g.Leg.End() || got.Seed != g.Seed || got.Version != g.Version {
		t.Errorf("got %+v, want %+v", got, g)
	}
}

func TestOnlyOneWriteFollowsAVersion(t *testing.T) {
	stores := twoStores(t)
	g := stores[0].NewPlayer(roomy)

	for range 3 { // a first move, and plain ones
		errs := make([]error, 8)
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() { errs[i] = stores[i%2].Save(t.Context(), g, storetest.Moved(g)) })
		}
		wg.Wait()
		won := 0
		for _, err := range errs {
			if err == nil {
				won++
			} else if !errors.Is(err, store.ErrStale) {
				t.Fatal(err)
			}
		}
		if won != 1 {
			t.Fatalf("%d writes followed version %d", won, g.Version)
		}
		g = &stores[1].Load(g.PlayerID).Game
	}
}

func TestAStaleCopyChangesNothing(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	for name, change := range map[string]func(*play.Game) error{
		"a move":    func(g *play.Game) error { return s.Save(ctx, g, storetest.Moved(g)) },
		"new links": func(g *play.Game) error { return s.ReplaceLinks(ctx, g.PlayerID) },
		"a profile": func(g *play.Game) error { return s.SetProfile(ctx, g.PlayerID, "Ada", false) },
	} {
		stale := s.Load(s.NewPlayer(roomy).PlayerID)
		check(t, change(&stale.Game))
		before := s.Load(stale.ID)

		wantError(t, "a move after "+name, s.Save(ctx, &stale.Game, storetest.Moved(&stale.Game)), store.ErrStale)
		wantError(t, "a new game after "+name, s.SwitchGame(ctx, stale, s.Deal(roomy)), store.ErrStale)
		wantError(t, "a deletion after "+name, s.DeleteGame(ctx, stale, &stale.Game, s.Deal(roomy)), store.ErrStale)
		if !reflect.DeepEqual(s.Load(stale.ID), before) {
			t.Errorf("after %s, a stale write has changed the player", name)
		}
	}
}

func TestMovesCanBeReadUndoneAndImported(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	g := s.Play(s.NewPlayer(roomy), 2*track.LegMoves+1)
	whole := must(s.Record(ctx, g))
	if legs := must(s.Breakthroughs(ctx, g)); len(whole.Steps) != g.State().Moves || legs[0].First() != 0 {
		t.Errorf("the record has %d moves, and the first breakthrough follows move %d", len(whole.Steps), legs[0].First())
	}

	undone := *g
	undone.Leg, undone.Assisted = must(s.LegWith(ctx, g, 2*track.LegMoves)), true
	check(t, s.Save(ctx, g, &undone))
	if must(s.IsCurrent(ctx, g)) {
		t.Error("the version before the undo is still current")
	}
	if again := s.Play(&undone, 1); !slices.Equal(must(s.Record(ctx, again)).Steps, whole.Steps) {
		t.Error("undoing a move and playing it again has changed the record")
	}

	var chain track.Chain
	whole.Tell(&chain)
	stored := must(s.GameByKey(ctx, must(s.Import(s.NewPlayer(tiny).PlayerID, &chain, "", anyQuota))))
	check(t, s.SaveReview(ctx, &stored, []byte("first")))
	check(t, s.SaveReview(ctx, &stored, []byte("second")))
	if !slices.Equal(must(s.Record(ctx, &stored)).Steps, whole.Steps) || string(must(s.Review(ctx, &stored))) != "second" {
		t.Error("the imported game or its review has changed")
	}
}

func TestHistoryAndDeleting(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	first := s.ListedPlayer("Ada")
	id := first.PlayerID
	second := s.Play(s.Switch(id, s.Deal(roomy)), 20)

	all := store.Filter{Player: s.Load(id)}
	games := must(s.Games(ctx, store.Filter{Player: all.Player, Rules: "standard", Size: "2x3"}, 0, 9))
	if len(games) != 1 || games[0].ID != first.ID {
		t.Errorf("the filter lets through %d games", len(games))
	}
	bests, finals, tallies := must(s.Bests(ctx, all.Player)), must(s.FinalScores(ctx, all, 9)), must(s.Tallies(ctx, all))
	if len(bests) != 2 || bests[1].Score != second.State().Score || len(finals) != 1 || len(tallies) != 2 {
		t.Errorf("the bests are %v, the final scores %v and the tallies %v", bests, finals, tallies)
	}

	s.Switch(id, first)
	check(t, s.DeleteGame(ctx, s.Load(id), first, s.Deal(roomy)))
	if left := allGames(t, s, id); !slices.Equal(left, []int64{second.ID}) {
		t.Errorf("the games %v are left, want only %d", left, second.ID)
	}
	check(t, s.DeletePlayer(ctx, id))
	_, err := s.GameByID(ctx, second.ID)
	wantError(t, "a deleted player's game", err, store.ErrNotFound)
}

// allGames returns the ids of a player's games.
func allGames(t *testing.T, s *storetest.Store, playerID int64) (ids []int64) {
	t.Helper()
	for g, err := range s.AllGames(t.Context(), playerID) {
		check(t, err)
		ids = append(ids, g.ID)
	}
	return ids
}

func TestBestIsPerRulesAndSizeAndNeverPractice(t *testing.T) {
	s := newStore(t)
	first := s.Play(s.NewPlayer(roomy), 30)
	id, best := first.PlayerID, first.State().Score

	practice := s.Deal(roomy)
	practice.Origin = play.Practice
	s.Play(s.Switch(id, practice), 150)
	if got := s.Load(id).Best(); got != best || best == 0 {
		t.Errorf("during practice the best is %d, want %d", got, best)
	}
	s.Switch(id, s.Deal(game.Size{Rows: 3, Cols: 3}))
	if got := s.Load(id).Best(); got != 0 {
		t.Errorf("another size has the best %d", got)
	}
	s.Switch(id, s.Deal(roomy))
	if got := s.Load(id).Best(); got != best {
		t.Errorf("after practice the best is %d, want %d", got, best)
	}
}
