package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/track"
)

var roomToPlay = game.Size{Rows: 6, Cols: 6}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The suite runs twice: on SQLite, and on one PostgreSQL instance.
var postgresRun struct {
	on       bool
	instance *pgtest.Instance
	err      error
}

func TestMain(m *testing.M) {
	if code := m.Run(); code != 0 {
		os.Exit(code)
	}
	postgresRun.on = true
	if postgresRun.instance, postgresRun.err = pgtest.Launch(); postgresRun.err == nil {
		defer postgresRun.instance.Remove()
	}
	fmt.Println("Again, on PostgreSQL:")
	m.Run()
}

// newDatabase returns an empty database of the kind that this run is about.
func newDatabase(t testing.TB) string {
	if postgresRun.on {
		return newPostgres(t)
	}
	return newFile(t)
}

func newFile(t testing.TB) string { return filepath.Join(t.TempDir(), "odd #?% name", "games.db") }

// newPostgres skips the test in the run on SQLite.
func newPostgres(t testing.TB) string {
	if !postgresRun.on {
		t.Skip("it runs on PostgreSQL")
	}
	pgtest.Require(t, postgresRun.err)
	return postgresRun.instance.NewDatabase(t)
}

func open(t testing.TB, database string) *Store {
	t.Helper()
	s, err := Open(t.Context(), database)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func deal(size game.Size) *Game {
	seed := game.NewSeed()
	g := NewGame(game.New(game.Standard, size, seed), seed, Dealt)
	return &g
}

// seatOf returns the player's seat as it is stored.
func seatOf(t testing.TB, s *Store, playerID int64) *Seat {
	t.Helper()
	seat, err := s.Seat(t.Context(), playerID)
	check(t, err)
	return &seat
}

func newPlayer(t testing.TB, s *Store) *Game {
	t.Helper()
	id, _, err := s.CreatePlayer(deal(roomToPlay))
	check(t, err)
	return &seatOf(t, s, id).Game
}

// moved returns g after one more move, which is not stored.
func moved(g *Game) *Game {
	for i := range 4 {
		if _, move, err := g.State().Continue().Play(game.Direction((g.State().Moves+i)%4), g.Seed); err == nil {
			next := *g
			next.Leg = must(g.Leg.Append(record.Step{Move: move, Took: time.Second}))
			return &next
		}
	}
	panic("the game is over")
}

func play(t testing.TB, s *Store, g *Game, moves int) *Game {
	t.Helper()
	for range moves {
		next := moved(g)
		check(t, s.Save(g, next))
		g = next
	}
	return g
}

func TestGamesOutliveTheProcess(t *testing.T) {
	database := newDatabase(t)
	s := open(t, database)
	g := play(t, s, newPlayer(t, s), 2*track.LegMoves+5)
	check(t, s.Close())

	got := seatOf(t, open(t, database), g.PlayerID).Game
	if *got.Leg.End() != *g.Leg.End() || got.Seed != g.Seed || got.Version != g.Version {
		t.Errorf("got %+v, want %+v", got, g)
	}
}

func TestOnlyOneWriteFollowsAVersion(t *testing.T) {
	database := newDatabase(t)
	stores := []*Store{open(t, database), open(t, database)}
	g := newPlayer(t, stores[0])

	for range 3 { // a first move, and plain ones
		errs := make([]error, 8)
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() { errs[i] = stores[i%2].Save(g, moved(g)) })
		}
		wg.Wait()
		won := 0
		for _, err := range errs {
			if err == nil {
				won++
			} else if !errors.Is(err, ErrStale) {
				t.Fatal(err)
			}
		}
		if won != 1 {
			t.Fatalf("%d writes followed version %d", won, g.Version)
		}
		g = &seatOf(t, stores[1], g.PlayerID).Game
	}
}

func TestEveryChangeToAPlayerChecksTheVersion(t *testing.T) {
	s := open(t, newDatabase(t))
	stale := newPlayer(t, s)
	play(t, s, stale, 1)
	before := seatOf(t, s, stale.PlayerID)

	for name, err := range map[string]error{
		"StartGame":   s.StartGame(stale, deal(roomToPlay)),
		"ReplaceLink": s.ReplaceLink(stale),
	} {
		if !errors.Is(err, ErrStale) {
			t.Errorf("%s: got %v, want ErrStale", name, err)
		}
	}
	if after := seatOf(t, s, stale.PlayerID); after.Link != before.Link || after.Game.ID != before.Game.ID {
		t.Error("a stale write changed the player")
	}
}

func TestBestIsPerRulesAndSizeAndNeverPractice(t *testing.T) {
	s := open(t, newDatabase(t))
	first := play(t, s, newPlayer(t, s), 30)
	best := first.State().Score
	start := func(next *Game) *Seat {
		check(t, s.StartGame(&seatOf(t, s, first.PlayerID).Game, next))
		return seatOf(t, s, first.PlayerID)
	}

	practice := deal(roomToPlay)
	practice.Origin = Practice
	play(t, s, &start(practice).Game, 150)
	if got := seatOf(t, s, first.PlayerID).Best(); got != best || best == 0 {
		t.Errorf("during practice the best is %d, want %d", got, best)
	}
	if got := start(deal(game.Size{Rows: 3, Cols: 3})).Best(); got != 0 {
		t.Errorf("another size has the best %d", got)
	}
	if got := start(deal(roomToPlay)).Best(); got != best {
		t.Errorf("after practice the best is %d, want %d", got, best)
	}
}

func TestTokensAndLinksFindTheirPlayer(t *testing.T) {
	s := open(t, newDatabase(t))
	id, token, err := s.CreatePlayer(deal(roomToPlay))
	check(t, err)
	seat := seatOf(t, s, id)
	if must(s.PlayerByToken(t.Context(), token)) != id || must(s.PlayerByLink(t.Context(), seat.Link)) != id {
		t.Error("the token or the link finds someone else")
	}
	if _, err := s.PlayerByToken(t.Context(), seat.Link); !errors.Is(err, ErrNotFound) {
		t.Errorf("the link as a token: %v", err)
	}
	check(t, s.ReplaceLink(&seat.Game))
	if _, err := s.PlayerByLink(t.Context(), seat.Link); !errors.Is(err, ErrNotFound) {
		t.Errorf("a replaced link: %v", err)
	}
}

func TestTokensAreNotStored(t *testing.T) {
	database := newFile(t)
	s := open(t, database)
	id, token, err := s.CreatePlayer(deal(roomToPlay))
	check(t, err)
	link := seatOf(t, s, id).Link
	check(t, s.Close())
	file := must(os.ReadFile(database))
	if bytes.Contains(file, []byte(token)) || !bytes.Contains(file, []byte(link)) {
		t.Error("the file should hold the link, and not the token")
	}
}

func TestCommitsAreSynced(t *testing.T) {
	s := open(t, newFile(t))
	check(t, s.writer.do(func(tx *tx) error {
		const full = 2
		if level := must(tx.number(`PRAGMA synchronous`)); level != full {
			t.Errorf("synchronous is %d", level)
		}
		if must(tx.number(`SELECT journal_mode = 'wal' FROM pragma_journal_mode`)) != 1 {
			t.Error("the journal is not a WAL")
		}
		return nil
	}))
}

func TestSchemaVersionIsTheLastMigration(t *testing.T) {
	if files := must(fs.Glob(migrations, "migrations/*.sql")); len(files) != schemaVersion {
		t.Errorf("schemaVersion is %d, but the migrations are %v", schemaVersion, files)
	}
}

func TestProcessesMayStartTogether(t *testing.T) {
	database := newDatabase(t)
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			s, err := Open(t.Context(), database)
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestAHandoverExpires(t *testing.T) {
	s := open(t, newDatabase(t))
	expires := time.Now()
	code := must(s.CreateHandover(newPlayer(t, s).PlayerID, expires))
	if _, err := s.UseHandover(code, expires); !errors.Is(err, ErrNotFound) {
		t.Errorf("at its end: %v", err)
	}
	must(s.UseHandover(code, expires.Add(-time.Second)))
}
