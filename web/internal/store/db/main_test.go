package db

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"testing"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.RunOnBoth(m) }

func open(t *testing.T, database string) *DB {
	t.Helper()
	db, err := Open(t.Context(), database, fault.NewLog(nil))
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

// newGame stores a player with a game at version 0, and returns the game's id.
func newGame(t *testing.T, db *DB) (id int64) {
	t.Helper()
	check(t, db.Write(t.Context(), "make a game", func(tx *Tx) error {
		player, err := One(tx, Value[int64], `INSERT INTO players (link, program) SELECT 'link' || count(*), FALSE FROM players RETURNING id`)
		if err != nil {
			return err
		}
		id, err = One(tx, Value[int64], `
			INSERT INTO games (version, played_at, leg, key, player_id, seed, origin, started_at, kept_going, assisted, program,
				rules, size, counts, finished, top, score)
			VALUES (0, 0, $1, $2, $3, $1, 'dealt', 0, FALSE, FALSE, FALSE, 'standard', '4x4', TRUE, FALSE, 1, 0) RETURNING id`,
			[]byte{0}, fmt.Sprint("key", player), player)
		return err
	}))
	return id
}

// firstMove follows version 0 of a game.
func firstMove(gameID int64) Move { return Move{GameID: gameID, PlayedAt: 1, Leg: []byte{1}} }

// raise adds 1 to a game's version, so that the version counts how often it is kept.
func raise(gameID int64) func(*Tx) error {
	return func(tx *Tx) error { return tx.Exec(`UPDATE games SET version = version + 1 WHERE id = $1`, gameID) }
}

func versionOf(t *testing.T, db *DB, gameID int64) int64 {
	return must(One(db.Read(t.Context(), "read a version"), Value[int64], `SELECT version FROM games WHERE id = $1`, gameID))
}

// inOneBatch commits some writes together, and leaves each with its outcome.
func inOneBatch(t *testing.T, db *DB, jobs ...*write) {
	t.Helper()
	busy := make(chan struct{})
	var blocker sync.WaitGroup
	blocker.Go(func() {
		_ = db.Write(t.Context(), "hold up the writer", func(*Tx) error {
			busy <- struct{}{}
			<-busy
			return nil
		})
	})
	<-busy
	for _, job := range jobs {
		job.ctx = cmp.Or(job.ctx, t.Context())
		job.done.Add(1)
		db.writer.queue <- job
	}
	close(busy)
	blocker.Wait()
	for _, job := range jobs {
		job.done.Wait()
	}
}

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

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
