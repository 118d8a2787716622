package store_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
	"live2048/web/internal/store/storetest"
	"live2048/web/internal/track"
)

const anyQuota = math.MaxInt32

// longImport is a game that takes three steps to store or to delete.
var longImport = sync.OnceValues(func() (play.Game, []track.Leg) {
	g := new(play.Setup{Size: game.Size{Rows: 8, Cols: 8}}.Begin(game.Seed{}, storetest.Start))
	var full []track.Leg
	for len(full) < 600 {
		next := storetest.Moved(g)
		if next.Leg.First() > g.Leg.First() {
			full = append(full, g.Leg)
		}
		g = next
	}
	g.Origin = play.Imported
	return *g, full
})

func importLong(s *storetest.Store, playerID int64, quota int) (string, error) {
	g, full := longImport()
	return s.Import(playerID, &track.Chain{Full: full, Open: g.Leg}, "", quota)
}

// rowsKept counts the players, games and legs.
func rowsKept(s *storetest.Store) (counts [3]int) {
	for i, table := range []string{"players", "games", "legs"} {
		counts[i] = must(db.One(s.DB.Read(context.Background(), "count"), db.Value[int], `SELECT count(*) FROM `+table))
	}
	return counts
}

func wantRows(t *testing.T, when string, s *storetest.Store, want [3]int) {
	t.Helper()
	if got := rowsKept(s); got != want {
		t.Errorf("%s there are %v players, games and legs, want %v", when, got, want)
	}
}

func TestALongGameComesAndGoesInSteps(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id, commits := s.NewPlayer(roomy).PlayerID, s.DB.Stats().Commits
	g := must(s.GameByKey(ctx, must(importLong(s, id, anyQuota))))
	if got, steps := len(must(s.Record(ctx, &g)).Steps), s.DB.Stats().Commits-commits; got != g.State().Moves || steps != 4 {
		t.Errorf("%d moves of %d are stored, in %d steps", got, g.State().Moves, steps)
	}
	wantRows(t, "after the import", s, [3]int{1, 2, 600})

	check(t, s.DeleteGame(ctx, s.Load(id), &g, nil))
	_, err := s.GameByKey(ctx, g.Key)
	wantError(t, "the deleted game", err, store.ErrNotFound)
	if games := must(s.Games(ctx, store.Filter{Player: s.Load(id)}, 0, 10)); len(games) > 0 {
		t.Error("the deleted game is listed")
	}
	wantRows(t, "before the sweep", s, [3]int{2, 2, 600})
	<-s.Discarded()
	check(t, s.Sweep(ctx))
	wantRows(t, "after the sweep", s, [3]int{1, 1, 0})
}

func TestADeletedPlayerIsGoneAtOnceHoweverMuchTheyHad(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	id, token, err := s.CreatePlayer(ctx, s.Deal(tiny))
	check(t, err)
	check(t, s.SetProfile(ctx, id, "Ada", true))
	ranked, key, p := s.Finish(&s.Load(id).Game), must(importLong(s, id, anyQuota)), s.Load(id)
	rival := s.NewPlayer(tiny).PlayerID
	var races []string
	for range 10 {
		race := must(s.CreateRace(ctx, contest.Plan{Terms: contest.Terms{Size: tiny, Goal: contest.Goal{Length: time.Minute}}, Places: contest.UsualPlaces}, contest.Draw{Seed: s.NewSeed()}, id, "Ada"))
		check(t, errors.Join(s.JoinRace(ctx, race, contest.Newcomer{PlayerID: rival, Name: "Bo"}), s.StartRace(race, id)))
		races = append(races, race)
	}

	check(t, s.DeletePlayer(ctx, id))
	if rowsKept(s)[2] == 0 {
		t.Fatal("all was deleted in one go")
	}
	for what, err := range map[string]error{
		"the player": second(s.Player(ctx, id)), "the token": second(s.PlayerByToken(ctx, token)),
		"the link": second(s.PlayerByLink(ctx, p.Link)), "the public link": second(s.PlayerByLink(ctx, p.PublicLink)),
		"the import": second(s.GameByKey(ctx, key)), "the ranked game": second(s.GameByKey(ctx, ranked.Key)),
		"a late import": second(s.Import(id, &track.Chain{Open: s.Deal(roomy).Leg}, "", anyQuota)), "a late device link": second(s.CreateDeviceLink(ctx, id, s.Now()+1)),
		"a late race": second(s.CreateRace(ctx, contest.Plan{Terms: contest.Terms{Size: tiny}, Places: contest.UsualPlaces}, contest.Draw{Seed: s.NewSeed()}, id, "")), "late links": s.ReplaceLinks(ctx, id),
	} {
		wantError(t, what, err, store.ErrNotFound)
	}
	for _, key := range races {
		if race := s.LoadRace(key); race.Ending != contest.Walkover || race.Members[0].Name != "" || race.Entrants[0].Game != nil {
			t.Errorf("a race has ended as %q, with %+v", race.Ending, race.Entrants[0])
		}
	}
	check(t, s.Sweep(ctx))
	wantRows(t, "after the sweep", s, [3]int{1, 11, 0})
}

func second[T any](_ T, err error) error { return err }

func TestAnImportThatACrashHasCutOffIsSweptLater(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	s.Exec(`INSERT INTO players (link, program, sweep_at) VALUES ('x', FALSE, $1)`, s.Now().Add(time.Minute))
	check(t, s.Sweep(ctx))
	wantRows(t, "while it may be under way", s, [3]int{1, 0, 0})
	s.SetClock(s.Now().Add(time.Minute))
	check(t, s.Sweep(ctx))
	wantRows(t, "later", s, [3]int{})
}

func TestMoreHasExpiredThanOneStepTakes(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	ids := slices.Collect(slices.Chunk(make([]byte, 2*300), 2))
	var all sync.WaitGroup
	for i, id := range ids {
		id[0], id[1] = byte(i), byte(i>>8)
		all.Go(func() { check(t, s.OpenReceipt(ctx, id, s.Now()-play.Time(min(i, 1)))) })
	}
	all.Wait()
	check(t, s.DeleteExpired(ctx, 0))
	if left := must(db.One(s.DB.Read(ctx, "count"), db.Value[int], `SELECT count(*) FROM receipts`)); left != 1 {
		t.Errorf("%d receipts are left, want the one that has not expired", left)
	}
}
