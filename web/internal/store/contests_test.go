package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
)

var anHour = contest.Goal{Length: time.Hour}

func TestServersShareOneDailySeed(t *testing.T) {
	stores, ctx := twoStores(t), t.Context()
	var seeds [2]game.Seed
	var wg sync.WaitGroup
	for i, s := range stores {
		wg.Go(func() { seeds[i] = must(s.TodaysDaily(ctx)).Seed })
	}
	wg.Wait()
	s := stores[0]
	challenge, ordinary := must(s.TodaysDaily(ctx)), s.NewPlayer(roomy)
	s.Switch(ordinary.PlayerID, new(challenge.Deal(s.Now())))
	attempt := must(s.Attempt(ctx, challenge.Key, ordinary.PlayerID))
	if seeds[0] != seeds[1] || attempt.Seed != seeds[0] || s.Load(ordinary.PlayerID).WaitingID != ordinary.ID {
		t.Error("the seeds differ, or the ordinary game is not waiting")
	}
}

func TestARaceOnTwoServersHasOneFieldAndOneEnd(t *testing.T) {
	stores, ctx := twoStores(t), t.Context()
	s := stores[0]
	host := s.NewPlayer(roomy).PlayerID
	key := must(s.CreateRace(ctx, contest.Plan{Terms: contest.Terms{Size: roomy, Goal: contest.Goal{Tile: 5, Length: time.Hour}}, Places: contest.UsualPlaces}, contest.Draw{Seed: s.NewSeed()}, host, "Ada"))
	var wg sync.WaitGroup
	for i := range 12 {
		id := s.NewPlayer(roomy).PlayerID
		wg.Go(func() {
			if err := stores[i%2].JoinRace(ctx, key, contest.Newcomer{PlayerID: id, Name: "Bo"}); !errors.Is(err, contest.FullError{Places: contest.UsualPlaces}) && err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if n := len(s.LoadRace(key).Entrants); n != contest.UsualPlaces {
		t.Fatalf("the race has %d entrants", n)
	}
	check(t, s.StartRace(key, host))
	check(t, s.ChangeRace(ctx, key, func(r *contest.Race, now play.Time) error { r.Leave(host, now); return nil }))

	race := s.LoadRace(key)
	now := race.StartsAt.Add(time.Minute)
	stores[0].SetClock(now)
	stores[1].SetClock(now)
	for i, e := range race.Entrants[1:] {
		wg.Go(func() {
			var err error
			for g := e.Game; err == nil; {
				next := storetest.Moved(g)
				g, err = next, stores[i%2].Save(ctx, g, next)
			}
			wantError(t, "the end of a racer's game", err, store.ErrStale)
		})
	}
	wg.Wait()
	race = s.LoadRace(key)
	winners := slices.DeleteFunc(slices.Clone(race.Entrants), func(e contest.Entrant) bool { return !race.Goal.MadeIn(e.Game) })
	if len(winners) != 1 || !winners[0].Won() || race.Ending != contest.GoalMade || race.EndsAt != now {
		t.Fatalf("%d have made the goal, and the race ends at %v by %q", len(winners), race.EndsAt.UTC(), race.Ending)
	}
	if must(s.Rematch(ctx, &race, race.Terms, contest.Draw{Seed: s.NewSeed()}, contest.Newcomer{PlayerID: host, Name: "Ada"})) != must(stores[1].Rematch(ctx, &race, race.Terms, contest.Draw{Seed: s.NewSeed()}, contest.Newcomer{PlayerID: winners[0].PlayerID, Name: "Bo"})) {
		t.Error("there are two rematches")
	}
}

// lanes tells each lane's name, and whether it has a board and has left.
func lanes(race contest.Race) string {
	var all []string
	for _, e := range race.Entrants {
		lane := fmt.Sprintf("%q", race.MemberAt(e.Member).Name)
		if e.Game != nil {
			lane += " board"
		}
		if e.Left {
			lane += " left"
		}
		all = append(all, lane)
	}
	return strings.Join(all, ", ")
}

func TestAResultSurvivesDeletions(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	race := s.RunningRace(roomy, anHour, "Ada", "Bo")
	winner, loser := s.Play(race.Entrants[0].Game, 30), race.Entrants[1].Game
	s.SetClock(race.EndsAt)
	check(t, s.MeetDeadline(ctx, race.Key))
	result := []contest.Standing{{Place: 1, Score: winner.State().Score}, {Place: 2}}

	stands := func(when, want string) {
		t.Helper()
		got := s.LoadRace(race.Key)
		if !slices.Equal(got.Standings(), result) || got.Ending != contest.TimeUp || got.EndsAt != race.EndsAt || lanes(got) != want {
			t.Errorf("%s: got %v by %q with %s; want %v with %s", when, got.Standings(), got.Ending, lanes(got), result, want)
		}
		s.SetClock(s.Now().Add(time.Minute))
	}
	stands("at the end", `"Ada" board, "Bo" board`)
	check(t, s.DeleteGame(ctx, s.Load(winner.PlayerID), winner, nil))
	stands("without the winner's game", `"Ada", "Bo" board`)
	check(t, s.DeletePlayer(ctx, winner.PlayerID))
	stands("without the winner", `"", "Bo" board`)
	must(s.Rematch(ctx, new(s.LoadRace(race.Key)), race.Terms, contest.Draw{Seed: s.NewSeed()}, contest.Newcomer{PlayerID: loser.PlayerID, Name: "Bo"}))
	check(t, s.MeetDeadline(ctx, race.Key))
	stands("after further writes", `"", "Bo" board`)
	check(t, s.DeletePlayer(ctx, loser.PlayerID))
	stands("without anyone", `"", ""`)
}

func TestADeletionInMidRaceCountsAsLeaving(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	race := s.RunningRace(roomy, anHour, "Ada", "Bo", "Cy")
	ada, bo := s.Play(race.Entrants[0].Game, 30), s.Play(race.Entrants[1].Game, 30)

	check(t, s.DeletePlayer(ctx, ada.PlayerID))
	race = s.LoadRace(race.Key)
	if race.Phase() != contest.Running || lanes(race) != `"" left, "Bo" board, "Cy" board` || race.Entrants[1].Game.ID != bo.ID {
		t.Fatalf("without the first player, the lanes are %s and the ending %q", lanes(race), race.Ending)
	}
	check(t, s.DeleteGame(ctx, s.Load(bo.PlayerID), bo, nil))
	race = s.LoadRace(race.Key)
	if race.Ending != contest.Walkover || lanes(race) != `"" left, "Bo" left, "Cy" board` || !race.Entrants[2].Won() {
		t.Errorf("without the second game, the lanes are %s and the result %v by %q", lanes(race), race.Standings(), race.Ending)
	}
}
