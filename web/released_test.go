package web_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"live2048/web"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/webtest"
)

// These tests open the databases that releases have written, and compare the present answers with theirs.
// They ask through routes and sockets alone, and compare facts, so that tables and wording are free to change.

// A releasedSite is what a release answered about its database. An older one leaves out what it did not have.
type releasedSite struct {
	Players    []releasedPlayer
	Rankings   map[string][]string       // the rows of leaderboards and daily results, by path
	Reviews    map[string]string         // the stored ones, by the path of the replay
	Verdicts   map[string]releasedReview // their JSON
	Names      []string                  // all that were typed for races, deleted ones too
	Races      []releasedRace
	Waiting    []string // races that never started
	Events     []releasedEvent
	Challenges []releasedChallenge
	Refusals   []releasedRefusal
	Long       releasedLongGame
}

// A releasedRefusal is a request that must not begin to work, such as one with a spent link.
type releasedRefusal struct {
	About, Cookie, Method, Path, Form string
	Status                            int
}

func TestAReleasedSQLiteFileOpensWhole(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	forEachRelease(t, func(t *testing.T, folder string) {
		file := filepath.Join(t.TempDir(), "games.db")
		webtest.Check(t, os.WriteFile(file, unpackReleased(t, filepath.Join(folder, "sqlite.db.gz")), 0o600))
		testReleasedSite(t, file, filepath.Join(folder, "sqlite.json"))
	})
}

func TestAReleasedPostgreSQLDatabaseOpensWhole(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	t.Cleanup(instance.Remove)
	forEachRelease(t, func(t *testing.T, folder string) {
		database := instance.NewDatabase(t)
		conn, err := pgx.Connect(t.Context(), database)
		webtest.Check(t, err)
		_, err = conn.Exec(t.Context(), string(unpackReleased(t, filepath.Join(folder, "postgres.sql.gz"))))
		webtest.Check(t, err)
		webtest.Check(t, conn.Close(t.Context()))
		testReleasedSite(t, database, filepath.Join(folder, "postgres.json"))
	})
}

func forEachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	for _, schema := range []string{"schema5", "schema9"} {
		t.Run(schema, func(t *testing.T) {
			t.Parallel()
			test(t, filepath.Join("testdata", schema))
		})
	}
}

func unpackReleased(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.Open(path)
	webtest.Check(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	webtest.Check(t, err)
	data, err := io.ReadAll(unpacked)
	webtest.Check(t, err)
	return data
}

func testReleasedSite(t *testing.T, database, answers string) {
	data, err := os.ReadFile(answers)
	webtest.Check(t, err)
	want := webtest.Decoded[releasedSite](t, webtest.Markup(data))

	s := webtest.Start(t, func(c *web.Config) { c.DB, c.Unlimited = database, true })
	want.compare(t, s)
	s.Restart() // the first start may have migrated
	want.compare(t, s)
	want.compareReviews(t, s)

	for _, p := range want.Players {
		p.recoverByCode(t, s)
		p.playOn(t, s)
		p.reuseGames(t, s)
	}
	want.resumeAndUndo(t, s)
	want.meetANewcomer(t, s)
	want.compareRaces(t, s)
	for _, challenge := range want.Challenges {
		want.tryAgain(t, s, challenge)
	}
	for _, event := range want.Events {
		want.raceAnotherRound(t, s, event)
	}
}

// compare changes nothing.
func (want releasedSite) compare(t *testing.T, s *webtest.Site) {
	reader := s.Visitor()
	for _, race := range want.Waiting {
		webtest.Eventually(t, race+" is cleared away", func() bool { return reader.Get(race).Status == http.StatusNotFound })
	}
	want.compareRaces(t, s)
	for _, challenge := range want.Challenges {
		want.compareTries(t, s, challenge)
	}
	for _, p := range want.Players {
		p.compareSeat(t, s)
		p.compareGames(t, s)
		compareRankings(t, p.Name, p.devices(s)[0], p.Rankings)
	}
	compareRankings(t, "a stranger", reader, want.Rankings)
	for _, r := range want.Refusals {
		v := s.Visitor()
		v.Header.Set("Cookie", r.Cookie)
		answer := v.Do(r.Method, r.Path, "application/x-www-form-urlencoded", strings.NewReader(r.Form))
		webtest.WantEqual(t, "the answer to "+r.About, answer.Status, r.Status)
	}
}

// as returns a visitor who is the player of that name, or without a name a stranger.
func (want releasedSite) as(s *webtest.Site, name string) *webtest.Visitor {
	if name == "" {
		return s.Visitor()
	}
	return want.Players[slices.IndexFunc(want.Players, func(p releasedPlayer) bool { return p.Name == name })].devices(s)[0]
}

// meetANewcomer adds a player, games and entries beside the old ones.
func (want releasedSite) meetANewcomer(t *testing.T, s *webtest.Site) {
	old, newcomer := want.Players[0].devices(s)[0], s.Player()
	for _, v := range []*webtest.Visitor{old, newcomer} {
		v.Post("/daily").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the moves of today's attempt", v.Get("/").Data("moves"), "0")
	}
	race := old.Post("/races").Location()
	newcomer.Post(race + "/join").Want(http.StatusSeeOther)
	old.Post(race + "/start").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the phase of a new race", newcomer.Standings(race).Phase, "running")

	for _, race := range want.Races {
		if race.Rematch != "" {
			webtest.WantEqual(t, "the rematch of the race "+race.About, newcomer.Post(race.Path+"/rematch").Location(), race.Rematch)
		}
	}
}

func compareRankings(t *testing.T, reader string, v *webtest.Visitor, want map[string][]string) {
	for path, rows := range want {
		// These releases did not rank the scores of unfinished games, which are added.
		got := slices.DeleteFunc(rankingAt(v, path), func(row string) bool {
			return strings.HasPrefix(path, "/leaderboard") && !strings.Contains(row, ":") && !slices.Contains(rows, row)
		})
		webtest.WantEqual(t, path+" for "+reader, strings.Join(got, "; "), strings.Join(rows, "; "))
	}
}

func rankingAt(v *webtest.Visitor, path string) []string {
	rows := []string{}
	for _, row := range v.Get(path).Rows() {
		rows = append(rows, strings.Join([]string{row.Rank, row.Name, row.Value, row.Replay}, " | "))
	}
	return rows
}

// jsonOf makes values with slices comparable, and readable in a failure.
func jsonOf(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	webtest.Check(t, err)
	return string(text)
}
