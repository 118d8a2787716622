package web_test

import (
	"database/sql"
	"net/http"
	"strconv"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/track"
	"live2048/web/internal/webtest"
)

// Each benchmark here times a small and a large case in turn, so that whatever
// else the machine does falls on both, and reports their ratio.
func compare(b *testing.B, small, large func() time.Duration) {
	b.Helper()
	var smallTime, largeTime time.Duration
	for b.Loop() {
		smallTime += small()
		largeTime += large()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(smallTime.Microseconds())/float64(b.N), "small-µs")
	b.ReportMetric(float64(largeTime.Microseconds())/float64(b.N), "large-µs")
	b.ReportMetric(float64(largeTime)/float64(smallTime), "ratio")
}

// legsOf returns the legs of a game that makes the given moves.
func legsOf(b *testing.B, start game.Game, moves []game.Move) []track.Leg {
	b.Helper()
	legs := []track.Leg{track.Start(start)}
	for _, move := range moves {
		open := &legs[len(legs)-1]
		next, err := open.Append(record.Step{Move: move, Took: time.Second / 4})
		webtest.Check(b, err)
		if next.First() == open.First() {
			*open = next
		} else {
			legs = append(legs, next)
		}
	}
	return legs
}

// seatAt returns a new player whose game is made of legs.
func seatAt(b *testing.B, s *webtest.Site, db *sql.DB, legs []track.Leg) *webtest.Visitor {
	b.Helper()
	player := s.Player("size", "8")
	key, open := player.Get("/").Data("game"), &legs[len(legs)-1]
	webtest.Execute(b, db, `BEGIN IMMEDIATE`)
	webtest.Execute(b, db, `UPDATE games SET leg = $1, top = $2, score = $3, kept_going = TRUE WHERE key = $4`,
		open.Bytes(), int(open.End().Board.Top()), open.End().Score, key)
	for _, leg := range legs[:len(legs)-1] {
		webtest.Execute(b, db, `INSERT INTO legs (game_id, first_move, top, leg) SELECT id, $1, $2, $3 FROM games WHERE key = $4`,
			leg.First(), int(leg.End().Board.Top()), leg.Bytes(), key)
	}
	webtest.Execute(b, db, `COMMIT`)
	webtest.WantEqual(b, "the stored game's moves", player.Get("/").Data("moves"), strconv.Itoa(open.End().Moves))
	return player
}

// BenchmarkLongGame compares an 8x8 game at move 100,000 with one at move 100:
// with its own beginning, which has fewer tiles to draw, and with a short game
// that has the same board.
func BenchmarkLongGame(b *testing.B) {
	const short, long = 100, 100_000
	var seed game.Seed
	start := game.New(game.Standard, game.Size{Rows: 8, Cols: 8}, seed)
	var moves []game.Move
	var nearTheEnd game.Board
	for g, key := start, 0; g.Moves < long; key++ {
		if g.Moves == long-short {
			nearTheEnd = g.Board
		}
		next, move, err := g.Continue().Play([]game.Direction{game.Left, game.Down, game.Right, game.Up}[key%4], seed)
		if err == nil {
			g, moves = next, append(moves, move)
		} else if g.Board.Stuck() {
			b.Fatalf("the game is over after %d moves", g.Moves)
		}
	}
	longGame := legsOf(b, start, moves)

	for _, against := range []struct {
		name string
		legs []track.Leg
	}{
		{"beginning", legsOf(b, start, moves[:short])},
		{"same-board", legsOf(b, game.From(game.Standard, nearTheEnd), moves[long-short:])},
	} {
		for _, work := range []struct {
			name  string
			timer func(*testing.B, *webtest.Site, *sql.DB, []track.Leg) func() time.Duration
		}{{"move", moveTimer}, {"resume", resumeTimer}} {
			b.Run(work.name+"/"+against.name, func(b *testing.B) {
				s := webtest.Start(b, webtest.WithoutLimits)
				db := webtest.OpenSQL(b, s.Config.DB)
				compare(b, work.timer(b, s, db, against.legs), work.timer(b, s, db, longGame))
			})
		}
	}
}

// moveTimer times a key that moves, up to its frame. After a leg's worth of
// moves it starts again, so that the short game stays short.
func moveTimer(b *testing.B, s *webtest.Site, db *sql.DB, legs []track.Leg) func() time.Duration {
	var socket *webtest.Socket
	return func() time.Duration {
		if socket == nil || socket.Sent >= track.LegMoves {
			socket = seatAt(b, s, db, legs).Dial("/ws")
			socket.Ask("ping")
		}
		for {
			var frame webtest.Markup
			var err error
			took := webtest.Timed(func() {
				socket.Send([]string{"left", "down", "right", "up"}[socket.Sent%4])
				frame, err = socket.Read()
			})
			webtest.Check(b, err)
			webtest.WantEqual(b, "the notice", frame.Text("notice"), "")
			if !frame.Has("Blocked.") {
				return took
			}
		}
	}
}

// resumeTimer times the opening of a socket to a game that is not in memory, up to its first frame.
func resumeTimer(b *testing.B, s *webtest.Site, db *sql.DB, legs []track.Leg) func() time.Duration {
	player := seatAt(b, s, db, legs)
	return func() time.Duration {
		var socket *webtest.Socket
		took := webtest.Timed(func() {
			socket = player.Dial("/ws")
			_, err := socket.Read()
			webtest.Check(b, err)
		})
		webtest.Check(b, socket.Conn.Close())
		time.Sleep(time.Millisecond) // for the game to leave memory, which nothing outside shows
		return took
	}
}

// BenchmarkManyGames compares a million stored games with a thousand.
func BenchmarkManyGames(b *testing.B) {
	small, smallPlayer := webtest.SiteWithGames(b, 1000)
	large, largePlayer := webtest.SiteWithGames(b, 1_000_000)
	page := func(v *webtest.Visitor) time.Duration {
		return webtest.Timed(func() { v.Get("/").Want(http.StatusOK) })
	}

	for _, work := range []struct {
		name string
		time func(*webtest.Site, *webtest.Visitor) time.Duration
	}{
		{"start-up", func(s *webtest.Site, player *webtest.Visitor) time.Duration { // up to the first page
			s.Stop()
			return webtest.Timed(s.Start) + page(player)
		}},
		{"page/returning", func(_ *webtest.Site, player *webtest.Visitor) time.Duration { return page(player) }},
		{"page/new", func(s *webtest.Site, _ *webtest.Visitor) time.Duration { return page(s.Visitor()) }},
	} {
		b.Run(work.name, func(b *testing.B) {
			compare(b,
				func() time.Duration { return work.time(small, smallPlayer) },
				func() time.Duration { return work.time(large, largePlayer) })
		})
	}
}
