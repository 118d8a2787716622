package store_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
	"live2048/web/internal/track"
)

// snapshots plays a game of a new player's, and returns it with its record after each of some moves.
func snapshots(s *storetest.Store, moves ...int) (g *play.Game, records []*track.Chain) {
	g = s.NewPlayer(roomy)
	for _, move := range moves {
		g = s.Play(g, move-g.State().Moves)
		records = append(records, s.Chain(g))
	}
	return g, records
}

func wantMoves(t *testing.T, what string, s *storetest.Store, playerID int64, want ...int) {
	t.Helper()
	var got []int
	for g, err := range s.AllGames(t.Context(), playerID) {
		check(t, err)
		got = append(got, g.State().Moves)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s, the games have %v moves, want %v", what, got, want)
	}
}

func TestAnOwnGameIsNeverImported(t *testing.T) {
	s := newStore(t)
	g, records := snapshots(s, 10, 64, 70)
	importAll := func(when string, moves int) {
		for _, chain := range records {
			if key := must(s.Import(g.PlayerID, chain, "", anyQuota)); key != g.Key {
				t.Errorf("%s, its record of %d moves is another game", when, chain.Open.End().Moves)
			}
		}
		wantMoves(t, when, s, g.PlayerID, moves)
	}
	importAll("while it is current", 70)
	s.Switch(g.PlayerID, s.Deal(tiny))
	importAll("once it is left", 70)
	s.Play(s.Switch(g.PlayerID, g), 70)
	s.Switch(g.PlayerID, s.Deal(tiny))
	importAll("once it is played on", 140)
}

func TestALongerRecordTakesThePlaceOfTheShorter(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	_, records := snapshots(s, 10, 70, 140)
	id, quota := s.NewPlayer(tiny).PlayerID, 140+play.GameCost
	key := must(s.Import(id, records[0], "", quota))
	check(t, s.SaveReview(ctx, new(must(s.GameByKey(ctx, key))), []byte("of 10 moves")))
	for _, i := range []int{1, 2, 0, 2, 1} {
		if got := must(s.Import(id, records[i], "", quota)); got != key {
			t.Errorf("record %d has the key %s, want %s", i, got, key)
		}
	}
	wantMoves(t, "in the end", s, id, 140)
	g := must(s.GameByKey(ctx, key))
	wantError(t, "the old review", second(s.Review(ctx, &g)), store.ErrNotFound)
	if moves := len(must(s.Record(ctx, &g)).Steps); moves != 140 {
		t.Errorf("the record has %d moves", moves)
	}
	_, other := snapshots(s, 1)
	wantError(t, "a game past the quota", second(s.Import(id, other[0], "", quota+play.GameCost)), store.ErrQuota)
	must(s.Import(id, other[0], "", quota+play.GameCost+1))
}

func TestImportsAtOnceMakeNoCopies(t *testing.T) {
	servers := twoStores(t)
	s := servers[0]
	_, records := snapshots(s, 10, 70, 140)
	id := s.NewPlayer(tiny).PlayerID
	var all sync.WaitGroup
	for i := range 6 {
		all.Go(func() {
			must(servers[i%2].Import(id, records[i%3], "", anyQuota))
			must(importLong(servers[i%2], id, anyQuota))
		})
	}
	all.Wait()
	check(t, s.Sweep(t.Context()))
	wantRows(t, "after the sweep", s, [3]int{2, 4, 2 + 2 + 600})
}

func TestImportsAtOnceShareOneQuota(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	long, full := longImport()
	_, records := snapshots(s, 1)
	id, quota := s.NewPlayer(tiny).PlayerID, long.ImportCost()+2*(1+play.GameCost)-1
	first, late := s.NewImporter(id, quota), s.NewImporter(id, quota)
	check(t, late.Add(ctx, records[0], "a", s.Now()))
	check(t, late.Add(ctx, records[0], "b", s.Now()))
	check(t, first.Add(ctx, &track.Chain{Full: full, Open: long.Leg}, "", s.Now()))
	wantError(t, "the later import", late.Flush(ctx), store.ErrQuota)
	wantMoves(t, "in the end", s, id, long.State().Moves, 1)
}

func TestALongImportPastTheQuotaLeavesNothing(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	long, full := longImport()
	_, records := snapshots(s, 1)
	id, quota := s.NewPlayer(tiny).PlayerID, long.ImportCost()+1+play.GameCost
	importer := s.NewImporter(id, quota)
	check(t, errors.Join(importer.Add(ctx, records[0], "a", s.Now()), importer.Flush(ctx)))
	other := must(s.Import(id, records[0], "b", quota)) // the importer learns of this one only as it writes
	wantError(t, "the import", importer.Add(ctx, &track.Chain{Full: full, Open: long.Leg}, "", s.Now()), store.ErrQuota)
	check(t, s.Sweep(ctx))
	wantRows(t, "after the refusal", s, [3]int{2, 4, 0})

	check(t, s.DeleteGame(ctx, s.Load(id), new(must(s.GameByKey(ctx, other))), nil))
	must(importLong(s, id, quota))
}

func TestEqualGamesWithKeysOfTheirOwnAllStay(t *testing.T) {
	s := newStore(t)
	_, records := snapshots(s, 1)
	id := s.NewPlayer(tiny).PlayerID
	for range 2 {
		must(s.Import(id, records[0], "", anyQuota))
		for key := range 20 {
			must(s.Import(id, records[0], string(rune('a'+key)), anyQuota))
		}
	}
	wantMoves(t, "in the end", s, id, slices.Repeat([]int{1}, 20)...)
}

func TestADamagedGameDoesNotKeepOutItsRecord(t *testing.T) {
	s := newStore(t)
	g, records := snapshots(s, 70)
	s.Exec(`UPDATE legs SET leg = $1`, []byte{0})
	must(s.Import(g.PlayerID, records[0], g.Key, anyQuota))
	wantMoves(t, "in the end", s, g.PlayerID, 70, 70)
}

func TestAGameThatChangesHandsLeavesNoCopy(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	played, records := snapshots(s, 10, 70)
	imported := func(chain *track.Chain) *play.Game {
		return new(must(s.GameByKey(ctx, must(s.Import(s.NewPlayer(tiny).PlayerID, chain, "", anyQuota)))))
	}
	for name, c := range map[string]struct {
		held, arriving *play.Game
		keep           bool
		left           []int
	}{
		"the original":      {imported(records[1]), played, true, nil},
		"a longer import":   {imported(records[0]), imported(records[1]), true, nil},
		"a shorter import":  {imported(records[1]), imported(records[0]), false, []int{70}},
		"an equal import":   {imported(records[0]), imported(records[0]), false, []int{10}},
		"an original's one": {played, imported(records[1]), false, []int{70}},
		"another game":      {imported(records[0]), s.Play(s.NewPlayer(roomy), 10), true, []int{10}},
	} {
		if keep := must(s.DropCopies(ctx, c.held.PlayerID, c.arriving)); keep != c.keep {
			t.Errorf("%s: keep is %v", name, keep)
		}
		wantMoves(t, "after "+name, s, c.held.PlayerID, c.left...)
	}
}
