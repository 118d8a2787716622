package store_test

import (
	"sync"
	"testing"
	"time"

	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
)

// A browser is a player with their token.
type browser struct {
	id    int64
	token string
}

func newBrowser(t *testing.T, s *storetest.Store, games int) browser {
	id, token, err := s.CreatePlayer(t.Context(), s.Deal(roomy))
	check(t, err)
	for range games {
		s.Play(s.Switch(id, s.Deal(roomy)), 1)
	}
	return browser{id, token}
}

func linkOf(t *testing.T, s *storetest.Store, playerID int64) string {
	return must(s.CreateDeviceLink(t.Context(), playerID, s.Now().Add(time.Hour)))
}

// beginMerge takes the first step alone, as a server does that stops right after it.
func (b browser) beginMerge(t *testing.T, s *storetest.Store, into int64) {
	must(s.UseDeviceLink(t.Context(), linkOf(t, s, into), store.Browser{Token: b.token, Bring: store.BringGames}))
}

func gamesOf(t *testing.T, s *storetest.Store, playerID int64) []play.Game {
	return must(s.Games(t.Context(), store.Filter{Player: s.Load(playerID)}, 0, 1000))
}

func TestAnyServerFinishesAChainOfMerges(t *testing.T) {
	servers, ctx := twoStores(t), t.Context()
	s := servers[0]
	a, b, c := newBrowser(t, s, 40), newBrowser(t, s, 1), newBrowser(t, s, 1)
	oldest := gamesOf(t, s, a.id)[39]
	a.beginMerge(t, s, b.id)
	b.beginMerge(t, s, c.id)
	_, err := s.Player(ctx, a.id)
	wantError(t, "the merged player", err, store.ErrNotFound)
	if _, err := s.GameByKey(ctx, oldest.Key); err != nil || !must(s.Merging(ctx, c.id)) {
		t.Errorf("a game that is on its way is not found (%v), or has arrived already", err)
	}

	check(t, servers[1].Sweep(ctx))
	if n := len(gamesOf(t, s, c.id)); n != 42 || must(s.Merging(ctx, c.id)) {
		t.Errorf("%d games have arrived, want 42", n)
	}
	s.SetClock(s.Now().Add(48 * time.Hour))
	check(t, s.Sweep(ctx))
	if n := len(gamesOf(t, s, c.id)); n != 42 {
		t.Errorf("%d games are left once the merged players are swept away", n)
	}
}

func TestDeletingAPlayerDeletesWhatIsOnItsWay(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	a, b := newBrowser(t, s, 40), newBrowser(t, s, 0)
	games := gamesOf(t, s, a.id)
	a.beginMerge(t, s, b.id)
	check(t, s.DeletePlayer(ctx, b.id))
	for _, g := range games {
		_, err := s.GameByKey(ctx, g.Key)
		wantError(t, "a game", err, store.ErrNotFound)
	}
}

func TestOfTwoMergesInOppositeDirectionsOneHappens(t *testing.T) {
	servers, ctx := twoStores(t), t.Context()
	for range 5 {
		pair := [2]browser{newBrowser(t, servers[0], 2), newBrowser(t, servers[0], 2)}
		links := [2]string{linkOf(t, servers[0], pair[1].id), linkOf(t, servers[0], pair[0].id)}
		var errs [2]error
		var both sync.WaitGroup
		for i, s := range servers {
			both.Go(func() {
				_, errs[i] = s.UseDeviceLink(ctx, links[i], store.Browser{Token: pair[i].token, Bring: store.BringGames})
			})
		}
		both.Wait()
		stays := 0
		if errs[0] == nil {
			stays = 1
		}
		check(t, errs[1-stays])
		wantError(t, "the later merge", errs[stays], store.ErrNotFound)
		if n := len(gamesOf(t, servers[0], pair[stays].id)); n != 4 {
			t.Fatalf("the player has %d games, want 4", n)
		}
	}
}

func TestAMergeBringsTheTrueScoresAndRanks(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	a, listed := newBrowser(t, s, 0), s.NewPlayer(roomy).PlayerID
	check(t, s.SetProfile(ctx, listed, "Ada", true))
	finished := s.Finish(s.Switch(a.id, s.Deal(tiny)))
	current := s.Play(s.Switch(a.id, s.Deal(roomy)), 30)
	a.beginMerge(t, s, listed)

	if got, want := s.Load(listed).Best(), current.State().Score; got != want {
		t.Errorf("the best is %d, want %d", got, want)
	}
	leaders := must(s.Leaders(ctx, ranking.Of(ranking.ByScore, "standard", tiny.String(), ranking.AllTime, s.Now())))
	if len(leaders) != 1 || leaders[0].GameKey != finished.Key || leaders[0].Name != "Ada" {
		t.Errorf("the leaders are %+v", leaders)
	}
	wantError(t, "a key that was on its way", s.Save(ctx, current, storetest.Moved(current)), store.ErrStale)
}

func TestABrowserThatWasNotAskedLosesNoGame(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	a, link := newBrowser(t, s, 1), linkOf(t, s, s.NewPlayer(roomy).PlayerID)
	_, err := s.UseDeviceLink(ctx, link, store.Browser{Token: a.token, Bring: store.NotAsked})
	wantError(t, "signing in", err, store.ErrHasGames)
	if must(s.PlayerByToken(ctx, a.token)) != a.id || must(s.PlayerByDeviceLink(ctx, link)) == 0 {
		t.Error("the refusal has changed something")
	}
}

func TestAnImportUnderWayFollowsAMerge(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	from, to := newBrowser(t, s, 0), newBrowser(t, s, 0)
	importer := s.NewImporter(from.id, anyQuota)
	for i := range 60 {
		if i == 30 {
			from.beginMerge(t, s, to.id)
			check(t, s.FinishMerge(ctx, from.id))
		}
		_, records := snapshots(s, 20)
		check(t, importer.Add(ctx, records[0], "", s.Now()))
	}
	check(t, importer.Flush(ctx))
	if n := len(gamesOf(t, s, to.id)); n != 60 {
		t.Errorf("%d games have arrived, want 60", n)
	}
}

func TestAMergeInEitherDirectionListsAGameOnce(t *testing.T) {
	for _, importerStays := range []bool{true, false} {
		s := newStore(t)
		player, importer := newBrowser(t, s, 0), newBrowser(t, s, 0)
		g := s.Play(s.Switch(player.id, s.Deal(roomy)), 20)
		must(s.Import(importer.id, s.Chain(g), "", anyQuota))
		s.Play(g, 10)
		from, to := importer, player
		if importerStays {
			from, to = player, importer
		}
		from.beginMerge(t, s, to.id)
		check(t, s.FinishMerge(t.Context(), from.id))
		wantMoves(t, "after the merge", s, to.id, 30)
		must(s.Import(to.id, s.Chain(g), "", anyQuota))
		wantMoves(t, "after another import", s, to.id, 30)
	}
}
