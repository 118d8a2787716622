package web

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/api"
)

func TestVisitorsWhoNeverMoveAreGoneWithinADay(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		db := openSQL(t, b.config.DB)
		age := func(by time.Duration) {
			_, err := db.Exec(`UPDATE players SET idle_since = idle_since - $1`, by.Milliseconds())
			check(t, err)
		}

		player, _ := b.host(home)
		socket := player.dial("/ws")
		socket.playUntil(`data-moves="1"`)
		game := socket.ask("new").data("game") // in which they have not moved
		check(t, socket.conn.Close())

		for range 120 { // more than one step of the removal takes
			b.guest(elsewhere).get("/")
		}
		idler, idlersLink := b.host(home)
		openPage := idler.dial("/ws")
		age(2 * time.Hour)
		recent, _ := b.host(home)
		recentGame := recent.get("/").data("game")
		age(22*time.Hour - 20*time.Minute)

		check(t, openPage.conn.SetReadDeadline(time.Now().Add(11*time.Minute)))
		for err := error(nil); err == nil; {
			_, _, err = openPage.conn.ReadMessage()
		}
		openPage.wantClose(api.CloseGone)

		for table, want := range map[string]int{"players": 2, "tokens": 2, "games": 3} {
			var rows int
			check(t, db.QueryRow(`SELECT count(*) FROM `+table).Scan(&rows))
			wantEqual(t, "the number of "+table, rows, want)
		}
		wantEqual(t, "the game of one who has moved", player.get("/").data("game"), game)
		wantEqual(t, "the game of a recent visitor", recent.get("/").data("game"), recentGame)
		idler.get(idlersLink).want(http.StatusNotFound)
		idler.get("/").want(http.StatusOK, `data-moves="0"`)
	})
}
