package web

import (
	"database/sql"
	"testing"
)

func openSQL(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(20000)")
	check(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func execute(b *testing.B, db *sql.DB, query string, args ...any) {
	b.Helper()
	_, err := db.Exec(query, args...)
	check(b, err)
}

// siteWithGames returns a site that stores that many games, ten to a player,
// and a player who holds one in a hundred of them.
func siteWithGames(b *testing.B, games int) (*site, *visitor) {
	b.Helper()
	s := startSite(b, withoutLimits)
	player := s.player()
	socket := player.dial("/ws")
	socket.playUntil(`data-moves="30"`)
	check(b, socket.conn.Close())
	s.stop()

	db := openSQL(b, s.config.DB)
	execute(b, db, `PRAGMA cache_size = -1000000`)
	const numbers = `WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < $1) `
	execute(b, db, numbers+`INSERT INTO players (id, link, program) SELECT n, hex(randomblob(13)), FALSE FROM numbers`, games/10)
	execute(b, db, `INSERT INTO tokens (hash, player_id) SELECT randomblob(32), id FROM players WHERE id > 1`)
	execute(b, db, numbers+`
		INSERT INTO games (key, player_id, score, version, played_at, leg, seed, origin, started_at,
			kept_going, assisted, program, rules, size, counts, finished, top)
		SELECT hex(randomblob(8)), iif(n % 100 = 0, 1, (n + 9) / 10), n * 4 % 20000, version, played_at, leg, seed, origin, started_at,
			kept_going, assisted, program, rules, size, counts, finished, top
		FROM numbers, (SELECT * FROM games LIMIT 1)`, games)
	execute(b, db, `UPDATE players SET game_id = (SELECT max(id) FROM games WHERE player_id = players.id) WHERE id > 1`)
	var stored int
	check(b, db.QueryRow(`SELECT count(*) FROM games`).Scan(&stored))
	wantEqual(b, "the number of games", stored, games)
	check(b, db.Close())
	s.start()
	return s, player
}
