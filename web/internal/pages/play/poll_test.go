package play_test

import (
	"net/http"
	"testing"
	"time"

	"live2048/web"
	"live2048/web/internal/limit"
	"live2048/web/internal/webtest"
)

func TestPlainRequestsStandInForASocket(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		player, spectator := b.Guest("192.0.2.1"), b.Guest("192.0.2.2")
		player.Post("/games", "position", "0,0,0/0,2,0/0,0,0")
		watch := player.WatchPath() + "/ws"
		game := player.Poll("/ws", 1).Want(http.StatusOK, `id="build"`, `data-ack="7"`).Data("game")
		webtest.WantEqual(t, "the frames while nothing happens", player.Poll("/ws", 2).Markup, "")
		spectator.Poll(watch, 1).Want(http.StatusOK, "the player is here")

		left := []string{"do", "left", "game", game}
		player.Poll("/ws", 3, left...).Want(http.StatusOK, "1 watching", `data-moves="1"`, `data-ack="8"`).Lacks(`id="build"`)
		player.Poll("/ws", 3, "do", "right", "game", game).Want(http.StatusRequestTimeout)
		player.Poll("/ws", 4, "do", "right", "game", game, "until", "1").Want(http.StatusRequestTimeout)
		player.Poll("/ws", 5, "do", "right", "game", "other").Want(http.StatusOK, `id="build"`, "switched to another game")
		player.Poll("/ws", 6, "do", "right").Want(http.StatusBadRequest)
		spectator.Poll(watch, 2, left...).Want(http.StatusOK, "Spectators cannot").Lacks(`data-moves="2"`)

		spectator.Poll(watch, 3, "last", "yes")
		player.Poll("/ws", 6).Want(http.StatusOK, `data-watchers="0"`)
		time.Sleep(7 * time.Second)
		webtest.WantEqual(t, "the games in memory once nobody asks", b.Server.Hub.Len(), 0)
		player.Post("/history/delete")
		webtest.WantEqual(t, "the header for a player who is gone", player.Poll("/ws", 7).Header.Get("Live2048-Gone"), "true")
	})
}

func TestARepeatedPollIsNotPlayedAgain(t *testing.T) {
	for name, between := range map[string]func(webtest.Calendar, *webtest.Guest){
		"at once":            func(webtest.Calendar, *webtest.Guest) {},
		"after the last one": func(_ webtest.Calendar, g *webtest.Guest) { g.Poll("/ws", 3, "last", "yes") },
		"after a socket": func(_ webtest.Calendar, g *webtest.Guest) {
			g.Poll("/ws", 3, "last", "yes")
			g.Dial("/ws?tab=t").KeepReading()
		},
		"after a pause":   func(webtest.Calendar, *webtest.Guest) { time.Sleep(time.Minute) },
		"after a restart": func(c webtest.Calendar, _ *webtest.Guest) { c.Stop(); c.Start() },
	} {
		t.Run(name, func(t *testing.T) {
			webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
				player := c.Named("Ada", "position", webtest.OpenCentre)
				game := player.Poll("/ws", 1).Data("game")
				player.Poll("/ws", 2, "do", "left", "game", game).Want(http.StatusOK, `data-moves="1"`)
				player.Command("undo") // the board is as the request has found it
				between(c, player)
				player.Poll("/ws", 2, "do", "left", "game", game).Want(http.StatusRequestTimeout)
				webtest.WantEqual(t, "the moves", player.Get("/").Data("moves"), "0")
				player.Poll("/ws", 4, "do", "left", "game", game).Want(http.StatusOK, `data-moves="1"`)
			})
		})
	}
}

func TestPollsAreLimitedAsASocketsMessages(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		player, newcomer := b.Guest("192.0.2.1"), b.Guest("192.0.2.1")
		player.Post("/games", "size", "8")
		newcomer.Post("/games")
		game := player.Poll("/ws", 1).Data("game")
		press := func(g *webtest.Guest, serial int) webtest.Reply {
			return g.Poll("/ws", serial, "do", []string{"left", "down", "right", "up"}[serial%4], "game", game)
		}
		press(player, 2).Want(http.StatusOK)

		// The rest of a class leaves two requests. No time passes in what follows.
		b.UseUp(limit.Request)
		limit.Refund(b.AtHome(), limit.Request.Times(2))
		for serial := 3; serial < 40; serial++ {
			press(player, serial).Want(http.StatusOK, `data-ack="8"`)
		}
		press(newcomer, 1).Want(http.StatusTooManyRequests) // its tab needs a receipt
		for serial := 40; serial < 80; serial++ {
			player.Poll("/ws", serial).Want(http.StatusOK)
		}
		player.Poll("/ws", 90).Want(http.StatusOK) // after a gap it starts afresh, which is a request
		player.Poll("/ws", 100).Want(http.StatusTooManyRequests)

		began := time.Now()
		for serial := 200; serial < 600; serial++ {
			player.Poll("/ws", serial).Want(http.StatusOK)
		}
		webtest.WantEqual(t, "the time for 400 polls, of which 200 may come at once", time.Since(began).Round(100*time.Millisecond), 2*time.Second)
	})
}
