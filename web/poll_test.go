package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

func (v *visitor) poll(path string, serial int, fields ...string) reply {
	v.t.Helper()
	r := v.post(path+"?tab=t", append([]string{"serial", strconv.Itoa(serial), "ack", "7"}, fields...)...)
	if r.status == http.StatusOK {
		r.markup = markup(strings.Join(decoded[struct{ Frames []string }](v.t, r.markup).Frames, "\n"))
	}
	return r
}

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
