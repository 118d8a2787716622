package web

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/limit"
)

func TestPlainRequestsStandInForASocket(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		player, spectator := b.guest("192.0.2.1"), b.guest("192.0.2.2")
		player.post("/games", "position", "0,0,0/0,2,0/0,0,0")
		watch := player.watchPath() + "/ws"
		game := player.poll("/ws", 1).want(http.StatusOK, `id="build"`, `data-ack="7"`).data("game")
		wantEqual(t, "the frames while nothing happens", player.poll("/ws", 2).markup, "")
		spectator.poll(watch, 1).want(http.StatusOK, "the player is here")

		left := []string{"do", "left", "game", game}
		player.poll("/ws", 3, left...).want(http.StatusOK, "1 watching", `data-moves="1"`, `data-ack="8"`).lacks(`id="build"`)
		player.poll("/ws", 3, "do", "right", "game", game).want(http.StatusRequestTimeout)
		player.poll("/ws", 4, "do", "right", "game", game, "until", "1").want(http.StatusRequestTimeout)
		player.poll("/ws", 5, "do", "right", "game", "other").want(http.StatusOK, `id="build"`, "Another game")
		player.poll("/ws", 6, "do", "right").want(http.StatusBadRequest)
		spectator.poll(watch, 2, left...).want(http.StatusOK, "Spectators cannot").lacks(`data-moves="2"`)

		spectator.poll(watch, 3, "last", "yes")
		player.poll("/ws", 6).want(http.StatusOK, `data-watchers="0"`)
		time.Sleep(7 * time.Second)
		wantEqual(t, "the games in memory once nobody asks", b.server.hub.Len(), 0)
		player.post("/history/delete")
		wantEqual(t, "the header for a player who is gone", player.poll("/ws", 7).header.Get("Live2048-Gone"), "true")
	})
}

func TestARepeatedPollIsNotPlayedAgain(t *testing.T) {
	for name, between := range map[string]func(calendar, *guest){
		"at once":            func(calendar, *guest) {},
		"after the last one": func(_ calendar, g *guest) { g.poll("/ws", 3, "last", "yes") },
		"after a socket":     func(_ calendar, g *guest) { g.poll("/ws", 3, "last", "yes"); g.dial("/ws?tab=t").keepReading() },
		"after a pause":      func(calendar, *guest) { time.Sleep(time.Minute) },
		"after a restart":    func(c calendar, _ *guest) { c.stop(); c.start() },
	} {
		t.Run(name, func(t *testing.T) {
			inCalendar(t, func(t *testing.T, c calendar) {
				player := c.named("Ada", "position", openCentre)
				game := player.poll("/ws", 1).data("game")
				player.poll("/ws", 2, "do", "left", "game", game).want(http.StatusOK, `data-moves="1"`)
				player.command("undo") // the board is as the request has found it
				between(c, player)
				player.poll("/ws", 2, "do", "left", "game", game).want(http.StatusRequestTimeout)
				wantEqual(t, "the moves", player.get("/").data("moves"), "0")
				player.poll("/ws", 4, "do", "left", "game", game).want(http.StatusOK, `data-moves="1"`)
			})
		})
	}
}

func TestPolledKeysAreLimitedOnlyAsKeys(t *testing.T) {
	inBubble(t, Config{}, func(_ *testing.T, b *bubble) {
		player, newcomer := b.guest("192.0.2.1"), b.guest("192.0.2.1")
		player.post("/games", "size", "8")
		newcomer.post("/games")
		game := player.poll("/ws", 1).data("game")
		press := func(g *guest, serial int) reply {
			return g.poll("/ws", serial, "do", []string{"left", "down", "right", "up"}[serial%4], "game", game)
		}
		press(player, 2).want(http.StatusOK)

		// The rest of a class leaves two requests. No time passes in what follows.
		b.useUp(limit.Request)
		limit.Refund(b.atHome(), limit.Request.Times(2))
		for serial := 3; serial < 40; serial++ {
			press(player, serial).want(http.StatusOK, `data-ack="8"`)
		}
		press(newcomer, 1).want(http.StatusTooManyRequests) // its tab needs a receipt
		player.poll("/ws", 40, "do", "ping", "game", game).want(http.StatusOK)
		player.poll("/ws", 41).want(http.StatusTooManyRequests)
	})
}
