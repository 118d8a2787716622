package db

import (
	"slices"
	"strings"
	"testing"

	"live2048/web/internal/pgtest"
)

func TestRacesThatEndedEarlyWithoutAResultGetOne(t *testing.T) {
	type racer struct {
		top, score, playedAt    int
		finished, quit, deleted bool
	}
	for ending, race := range map[string]struct {
		racers []racer
		places []int
	}{
		"goal":     {[]racer{{top: 6, score: 900}, {top: 7, score: 800, playedAt: 5}, {top: 7, score: 700, playedAt: 4}}, []int{3, 2, 1}},
		"walkover": {[]racer{{score: 900, quit: true}, {score: 4}, {deleted: true}}, []int{2, 1, 2}},
		"moves":    {[]racer{{score: 8, finished: true}, {score: 8, finished: true}, {score: 4, finished: true}}, []int{1, 1, 3}},
		"early":    {[]racer{{deleted: true}, {score: 4}, {score: 8}}, []int{3, 2, 1}},
		"":         {[]racer{{score: 4}, {score: 8}}, []int{0, 0}}, // still running
	} {
		t.Run(ending, func(t *testing.T) {
			db := open(t, pgtest.Database(t))
			exec := func(query string, args ...any) {
				check(t, db.Write(t.Context(), "set up", func(tx *Tx) error { return tx.Exec(query, args...) }))
			}
			exec(`INSERT INTO contests (key, origin, seed, rules, size, goal, length, created_at, starts_at, ends_at, rematch)
				VALUES ('race', 'race', $1, 'standard', '4x4', 7, 100, 0, 1, 10, '')`, []byte{0})
			if ending == "" {
				exec(`UPDATE contests SET ends_at = 101`)
			}
			for i, r := range race.racers {
				id := newGame(t, db)
				exec(`UPDATE games SET top = $1, score = $2, played_at = $3, finished = $4 WHERE id = $5`, r.top, r.score, r.playedAt, r.finished, id)
				exec(`INSERT INTO entrants VALUES ('race', $1, NULL, FALSE, '', 0, $2, $3, 0, 0, 0, FALSE, 0, FALSE, FALSE)`, i+1, id, r.quit)
				if r.deleted {
					exec(`DELETE FROM games WHERE id = $1`, id)
				}
			}
			for statement := range strings.SplitSeq(strings.TrimSuffix(string(must(migrations.ReadFile("migrations/00013_early_endings.sql"))), ";\n"), ";\n") {
				exec(statement)
			}

			read := db.Read(t.Context(), "read the result")
			got := must(One(read, Value[string], `SELECT ending FROM contests`))
			places := must(All(read, Value[int], `SELECT final_place FROM entrants ORDER BY ticket`))
			if got != ending || !slices.Equal(places, race.places) {
				t.Errorf("got the ending %q and the places %v, want %v", got, places, race.places)
			}
		})
	}
}

func TestACommandDoesNotUpdateTheTablesUnderAnOlderServer(t *testing.T) {
	database, ctx, versions := pgtest.Database(t), t.Context(), "goose_db_version"
	if IsURL(database) {
		versions = versionTable
	}
	server := open(t, database)
	check(t, CheckNoOlderServer(ctx, database))
	check(t, server.Write(ctx, "grow old", func(tx *Tx) error { return tx.Exec(`DELETE FROM ` + versions + ` WHERE version_id > 9`) }))
	if err := CheckNoOlderServer(ctx, database); err == nil || !strings.Contains(err.Error(), "older live2048 (schema 9") {
		t.Errorf("beside an older server, the check gives %v", err)
	}
	check(t, server.Close())
	eventually(t, func() error { return CheckNoOlderServer(ctx, database) })
}
