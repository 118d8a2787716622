package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/track"
)

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// finish plays the player's current game to its end.
func finish(t testing.TB, s *Store, playerID int64) *Game {
	g := &seatOf(t, s, playerID).Game
	for !g.Finished() {
		g = play(t, s, g, 1)
	}
	return g
}

// listedPlayer returns a player who has finished a small game.
func listedPlayer(t testing.TB, s *Store, name string) *Game {
	id, _, err := s.CreatePlayer(deal(game.Size{Rows: 2, Cols: 3}))
	check(t, err)
	check(t, s.SetProfile(seatOf(t, s, id), name, true))
	return finish(t, s, id)
}

func TestMovesCanBeReadUndoneAndImported(t *testing.T) {
	s, ctx := open(t, newDatabase(t)), t.Context()
	g := play(t, s, newPlayer(t, s), 2*track.LegMoves+1)
	whole := must(s.Record(ctx, g))
	if legs := must(s.Breakthroughs(ctx, g)); len(whole.Steps) != g.State().Moves || legs[0].First() != 0 {
		t.Errorf("the record has %d moves, and the first breakthrough follows move %d", len(whole.Steps), legs[0].First())
	}

	undone := *g
	undone.Leg, undone.Assisted = must(s.LegWith(ctx, g, 2*track.LegMoves)), true
	check(t, s.Save(g, &undone))
	wantError(t, "confirming the old version", s.Confirm(g), ErrStale)
	if again := play(t, s, &undone, 1); !slices.Equal(must(s.Record(ctx, again)).Steps, whole.Steps) {
		t.Error("undoing a move and playing it again has changed the record")
	}

	full, last, err := track.Split(whole)
	check(t, err)
	imported := NewGame(game.From(whole.Rules, whole.Start), game.Seed{}, Imported)
	imported.Leg = last
	check(t, s.Import(g.PlayerID, &imported, full))
	stored := must(s.GameByKey(ctx, imported.Key))
	check(t, s.SaveReview(&stored, []byte("first")))
	check(t, s.SaveReview(&stored, []byte("second")))
	if !slices.Equal(must(s.Record(ctx, &stored)).Steps, whole.Steps) || string(must(s.Review(ctx, &stored))) != "second" {
		t.Error("the imported game or its review has changed")
	}
}

func TestHistoryAndDeleting(t *testing.T) {
	s, ctx := open(t, newDatabase(t)), t.Context()
	first := listedPlayer(t, s, "Ada")
	id := first.PlayerID
	check(t, s.StartGame(first, deal(roomToPlay)))
	second := play(t, s, &seatOf(t, s, id).Game, 20)

	all := Filter{PlayerID: id}
	if games := must(s.Games(ctx, Filter{PlayerID: id, Rules: "standard", Size: "2x3"}, 0, 9)); len(games) != 1 || games[0].ID != first.ID {
		t.Errorf("the filter lets through %d games", len(games))
	}
	kinds, results := must(s.Kinds(ctx, all, seatOf(t, s, id))), must(s.Results(ctx, all, 9))
	if len(kinds) != 2 || kinds[1].Best != second.State().Score || len(results) != 1 || len(must(s.Tallies(ctx, all))) == 0 {
		t.Errorf("the kinds are %v and the results %v", kinds, results)
	}

	check(t, s.ResumeGame(second, first))
	check(t, s.DeleteGame(&seatOf(t, s, id).Game, first.ID, deal(roomToPlay)))
	for g, err := range s.AllGames(ctx, id) {
		if check(t, err); g.ID == first.ID {
			t.Error("the deleted game is still there")
		}
	}
	check(t, s.DeletePlayer(id))
	_, err := s.GameByID(ctx, second.ID)
	wantError(t, "a deleted player's game", err, ErrNotFound)
}

func TestOnlyIdleVisitorsAreSweptAway(t *testing.T) {
	s := open(t, newDatabase(t))
	visitor, player := newPlayer(t, s), play(t, s, newPlayer(t, s), 1)
	check(t, s.Check())
	if n := must(s.DeleteIdlePlayers(t.Context(), time.Now().Add(time.Hour))); n != 1 {
		t.Errorf("%d were deleted", n)
	}
	wantError(t, "the visitor", s.Confirm(visitor), ErrStale)
	check(t, s.Confirm(player))
}

func TestPublicListsFollowTheProfile(t *testing.T) {
	s, ctx := open(t, newDatabase(t)), t.Context()
	a, b := listedPlayer(t, s, "Ada"), listedPlayer(t, s, "Bo")
	board := BoardOf(ByScore, "standard", "2x3", AllTime, Now())
	check(t, s.Shortlist([]int64{a.PlayerID, b.PlayerID}, nil, Now().Add(time.Hour)))
	check(t, s.DeleteExpired(Now()))
	count := func() [2]int { return [2]int{len(must(s.Leaders(ctx, board, 9))), len(must(s.Shortlisted(ctx)))} }

	leaders := must(s.Leaders(ctx, board, 9))
	if count() != [2]int{2, 2} || leaders[0].Value != max(a.State().Score, b.State().Score) || !must(s.IsRanked(ctx, a)) {
		t.Errorf("the leaders are %v", leaders)
	}
	rank := must(s.StandingOf(ctx, board, seatOf(t, s, a.PlayerID))).Rank
	check(t, s.SetProfile(seatOf(t, s, a.PlayerID), "Ada", false))
	if count() != [2]int{1, 1} || must(s.StandingOf(ctx, board, seatOf(t, s, a.PlayerID))).Rank != rank {
		t.Errorf("after one has opted out, the lists hold %v", count())
	}
	if must(s.RemoveName(ctx, "Bo", "")) != 1 || count() != [2]int{} {
		t.Errorf("after a name is removed, the lists hold %v", count())
	}
	check(t, s.SetProfile(seatOf(t, s, a.PlayerID), "Ada", true))
	if count() != [2]int{1, 1} {
		t.Errorf("after opting in again, the lists hold %v", count())
	}
}

func TestServersShareOneDailySeed(t *testing.T) {
	database := newDatabase(t)
	stores, seeds := []*Store{open(t, database), open(t, database)}, make([]game.Seed, 2)
	var wg sync.WaitGroup
	for i, s := range stores {
		wg.Go(func() { seeds[i] = must(s.TodaysChallenge(t.Context())).Seed })
	}
	wg.Wait()
	s := stores[0]
	challenge, ordinary := must(s.TodaysChallenge(t.Context())), newPlayer(t, s)
	check(t, s.StartAttempt(ordinary, new(challenge.NewGame())))
	attempt := must(s.Attempt(t.Context(), challenge.Key, ordinary.PlayerID))
	if seeds[0] != seeds[1] || attempt.Seed != seeds[0] || seatOf(t, s, ordinary.PlayerID).AsideID != ordinary.ID {
		t.Error("the seeds differ, or the ordinary game is not waiting")
	}
}

func TestARaceOnTwoServersHasOneFieldAndOneEnd(t *testing.T) {
	database, ctx := newDatabase(t), t.Context()
	stores := []*Store{open(t, database), open(t, database)}
	s := stores[0]
	key := must(s.CreateRace(Contest{Size: roomToPlay, Goal: 5, Length: time.Hour}, newPlayer(t, s).PlayerID))
	var wg sync.WaitGroup
	for i := range 12 {
		id := newPlayer(t, s).PlayerID
		wg.Go(func() {
			if err := stores[i%2].JoinRace(key, id); !errors.Is(err, ErrFull) && err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	race, entrants, err := s.RaceByKey(ctx, key)
	if err != nil || len(entrants) != MaxRacers {
		t.Fatalf("the race has %d entrants (%v)", len(entrants), err)
	}
	check(t, s.StartRace(race, Now()))
	check(t, s.QuitRace(key, entrants[0].PlayerID))

	_, entrants, _ = s.RaceByKey(ctx, key)
	for i, e := range entrants[1:] {
		wg.Go(func() {
			var err error
			for g := e.Game; err == nil; {
				next := moved(g)
				g, err = next, stores[i%2].Save(g, next)
			}
			wantError(t, "the end of a racer's game", err, ErrStale)
		})
	}
	wg.Wait()
	race, entrants, _ = s.RaceByKey(ctx, key)
	winners := slices.DeleteFunc(entrants, func(e Entrant) bool { return e.Game.State().Board.Top() < race.Goal })
	if len(winners) != 1 || race.EndsAt > Now() {
		t.Errorf("%d have made the goal, and the race ends at %v", len(winners), race.EndsAt.UTC())
	}
	if must(s.Rematch(ctx, &race)) != must(stores[1].Rematch(ctx, &race)) {
		t.Error("there are two rematches")
	}
}

func TestTransferCopiesASiteOnce(t *testing.T) {
	url, file, ctx := newPostgres(t), newFile(t), t.Context()
	from := open(t, file)
	ranked := listedPlayer(t, from, "阿达")
	id, token, err := from.CreatePlayer(deal(roomToPlay))
	check(t, err)
	g := play(t, from, &seatOf(t, from, id).Game, track.LegMoves+9)
	check(t, from.SaveReview(ranked, []byte("{}")))
	must(from.CreateRace(Contest{Size: roomToPlay, Length: time.Hour}, id))
	check(t, from.Close())
	before := must(os.ReadFile(file))

	var progress strings.Builder
	check(t, Transfer(ctx, file, url, &progress))
	if !bytes.Equal(must(os.ReadFile(file)), before) || !strings.Contains(progress.String(), "games: 2 rows copied and checked") {
		t.Errorf("the file has changed, or the progress is wrong:\n%s", &progress)
	}
	to := open(t, url)
	if to.Site() != from.Site() || must(to.PlayerByToken(ctx, token)) != id || !must(to.IsRanked(ctx, ranked)) {
		t.Error("the cookie or the leaderboard has not come along")
	}
	if got := must(to.Record(ctx, play(t, to, g, 1))); len(got.Steps) != track.LegMoves+10 || newPlayer(t, to).PlayerID <= id {
		t.Error("play does not go on where it was")
	}
	if err := Transfer(ctx, file, url, &progress); err == nil || !strings.Contains(err.Error(), "holds data already") {
		t.Errorf("a second transfer: %v", err)
	}
}

func TestTransferKnowsEveryTable(t *testing.T) {
	s := open(t, newFile(t))
	tables := must(collect(t.Context(), s.readers, scanOne[string],
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('shortlist', 'goose_db_version', 'sqlite_sequence')`))
	if !slices.Equal(slices.Sorted(slices.Values(tables)), slices.Sorted(slices.Values(siteTables))) {
		t.Errorf("the tables are %v, and a transfer copies %v", tables, siteTables)
	}
}

func TestAWrongURLGetsOneLineWithoutItsPassword(t *testing.T) {
	good := newPostgres(t)
	withPassword := func(password string) string { return strings.Replace(good, pgtest.Password, password, 1) }
	for url, cause := range map[string]string{
		withPassword("hunter2"):                                                    "password authentication failed",
		strings.Replace(good, "/postgres?", "/no?", 1):                             "does not exist",
		withPassword("%zzhunter2"):                                                 "cannot be read",
		withPassword("a@hunter2"):                                                  "cannot be read",
		"postgres://me:12/hunter2@127.0.0.1/db":                                    "cannot be read",
		"postgres://127.0.0.1:12/a=hunter2@127.0.0.1/db":                           "cannot be read",
		"host=127.0.0.1 password=hunter2":                                          "cannot be read",
		strings.Replace(good, "disable", "verify-full&sslrootcert=missing.pem", 1): "missing.pem",
		"mysql://me:hunter2@127.0.0.1/db":                                          "cannot be read",
		"postgres:/me:hunter2@127.0.0.1/db":                                        "cannot be read",
	} {
		_, openErr := Open(t.Context(), url)
		for _, err := range []error{openErr, Transfer(t.Context(), "games.db", url, io.Discard)} {
			if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") ||
				strings.Contains(err.Error(), pgtest.Password) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%s: %v", url, err)
			}
		}
	}
}

func TestALongImportKeepsEveryLeg(t *testing.T) {
	s, ctx := open(t, newDatabase(t)), t.Context()
	g := deal(game.Size{Rows: 8, Cols: 8})
	var full []track.Leg
	for len(full) < 35 {
		next := moved(g)
		if next.Leg.First() > g.Leg.First() {
			full = append(full, g.Leg)
		}
		g = next
	}
	check(t, s.Import(newPlayer(t, s).PlayerID, g, full))
	if got := must(s.Record(ctx, new(must(s.GameByKey(ctx, g.Key))))); len(got.Steps) != g.State().Moves {
		t.Errorf("%d moves of %d are stored", len(got.Steps), g.State().Moves)
	}
}
