package web_test

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func TestVisitorsWhoNeverMoveAreGoneWithinADay(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		db := webtest.OpenSQL(t, b.Config.DB)
		age := func(by time.Duration) {
			_, err := db.Exec(`UPDATE players SET idle_since = idle_since - $1`, by.Milliseconds())
			webtest.Check(t, err)
		}

		player, _ := b.Host(webtest.Home)
		socket := player.Dial("/ws")
		socket.PlayUntil(`data-moves="1"`)
		game := socket.Ask("new").Data("game") // in which they have not moved
		webtest.Check(t, socket.Conn.Close())

		for range 120 { // more than one step of the removal takes
			b.Guest(webtest.Elsewhere).Get("/")
		}
		idler, idlersLink := b.Host(webtest.Home)
		openPage := idler.Dial("/ws")
		age(2 * time.Hour)
		recent, _ := b.Host(webtest.Home)
		recentGame := recent.Get("/").Data("game")
		age(22*time.Hour - 20*time.Minute)

		webtest.Check(t, openPage.Conn.SetReadDeadline(time.Now().Add(11*time.Minute)))
		for err := error(nil); err == nil; {
			_, _, err = openPage.Conn.ReadMessage()
		}
		openPage.WantClose(api.CloseGone)

		for table, want := range map[string]int{"players": 2, "tokens": 2, "games": 3} {
			var rows int
			webtest.Check(t, db.QueryRow(`SELECT count(*) FROM `+table).Scan(&rows))
			webtest.WantEqual(t, "the number of "+table, rows, want)
		}
		webtest.WantEqual(t, "the game of one who has moved", player.Get("/").Data("game"), game)
		webtest.WantEqual(t, "the game of a recent visitor", recent.Get("/").Data("game"), recentGame)
		idler.Get(idlersLink).Want(http.StatusNotFound)
		idler.Get("/").Want(http.StatusOK, `data-moves="0"`)
	})
}

func TestATokenExpiresWithItsCookie(t *testing.T) {
	t.Parallel()
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		regular, absent := c.Named("Regular"), c.Named("Absent")
		game := regular.Play(`data-moves="1"`).Data("game")
		absent.Play(`data-moves="1"`)
		c.Stranger().Do(http.MethodPost, "/api/players", "application/json", nil).Want(http.StatusOK)
		db := webtest.OpenSQL(t, c.Config.DB)
		_, err := db.Exec(`UPDATE players SET idle_since = NULL`) // as after a move
		webtest.Check(t, err)

		c.RestartAt("2001-02-03 23:00:00") // after 399 days
		webtest.WantEqual(t, "whether any page renews the cookie", regular.Get("/learn").Header.Get("Set-Cookie") != "", true)
		c.RestartAt("2002-03-09 23:00:00") // and as many again
		synctest.Wait()
		var owners string
		webtest.Check(t, db.QueryRow(`SELECT group_concat(iif(program, 'program', name), ' ' ORDER BY id) FROM tokens JOIN players ON id = player_id`).Scan(&owners))
		webtest.WantEqual(t, "who has a token", owners, "Regular program")
		webtest.WantEqual(t, "the regular's game", regular.Get("/").Data("game"), game)
	})
}
