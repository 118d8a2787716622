package webtest

import (
	"database/sql"
	"testing"
)

// OpenSQL opens a site's SQLite file until the test ends.
func OpenSQL(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(20000)")
	Check(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// Execute runs a statement that must succeed.
func Execute(b *testing.B, db *sql.DB, query string, args ...any) {
	b.Helper()
	_, err := db.Exec(query, args...)
	Check(b, err)
}

// SiteWithGames returns a site that stores that many games, ten to a player,
// and a player who holds one in a hundred of them.
func SiteWithGames(b *testing.B, games int) (*Site, *Visitor) {
	b.Helper()
	s := Start(b, WithoutLimits)
	player := s.Player()
	socket := player.Dial("/ws")
	socket.PlayUntil(`data-moves="30"`)
	Check(b, socket.Conn.Close())
	s.Stop()

	db := OpenSQL(b, s.Config.DB)
	Execute(b, db, `PRAGMA cache_size = -1000000`)
	const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1) `
	Execute(b, db, numbers+`INSERT INTO players (id, link, program) SELECT n, hex(randomblob(13)), FALSE FROM numbers`, games/10)
	Execute(b, db, `INSERT INTO tokens (hash, player_id) SELECT randomblob(32), id FROM players WHERE id > 1`)
	Execute(b, db, numbers+`
		INSERT INTO games (key, player_id, score, version, played_at, leg, seed, origin, started_at,
			kept_going, assisted, program, rules, size, counts, finished, top)
		SELECT hex(randomblob(8)), iif(n % 100 = 0, 1, (n + 9) / 10), n * 4 % 20000, version, played_at, leg, seed, origin, started_at,
			kept_going, assisted, program, rules, size, counts, finished, top
		FROM numbers, (SELECT * FROM games LIMIT 1)`, games)
	Execute(b, db, `UPDATE players SET game_id = (SELECT max(id) FROM games WHERE player_id = players.id) WHERE id > 1`)
	var stored int
	Check(b, db.QueryRow(`SELECT count(*) FROM games`).Scan(&stored))
	WantEqual(b, "the number of games", stored, games)
	Check(b, db.Close())
	s.Start()
	return s, player
}
