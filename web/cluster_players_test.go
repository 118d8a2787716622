package web_test

import (
	"net/http"
	"strconv"
	"testing"

	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func testLobbyAcrossServers(t *testing.T, c cluster) {
	online := func(s *webtest.Site, name, moves string) *webtest.Visitor {
		v := s.Player()
		v.Post("/profile", "name", name, "listed", "on").Want(http.StatusSeeOther)
		v.Dial("/ws").PlayUntil(`data-moves="` + moves + `"`)
		return v
	}
	wantLobby := func(want string) {
		t.Helper()
		for _, s := range []*webtest.Site{c.a, c.b} {
			webtest.Eventually(t, "the lobby shows "+want, func() bool { return s.Visitor().Get("/watch").Names() == want })
		}
	}
	low, high := online(c.a, "Low", "1"), online(c.b, "High", "20")
	wantLobby("High Low")
	reader := c.a.Visitor()
	watching := reader.Dial(reader.Get("/watch").Find(`class="cover" href="([^"]+)"`) + "/ws")
	watching.Until(high.Get("/").Data("cells"))

	high.On(c.a).Post("/profile", "name", "High").Want(http.StatusSeeOther)
	watching.WantClose(api.CloseGone)
	wantLobby("Low")
	low.On(c.b).Post("/daily").Want(http.StatusSeeOther)
	wantLobby("")
	low.On(c.b).Post("/daily/leave").Want(http.StatusSeeOther)
	wantLobby("Low")
	low.On(c.b).Post("/history/delete").Want(http.StatusSeeOther)
	wantLobby("")
}

func testDeletionsAcrossServers(t *testing.T, c cluster) {
	player := c.a.Player("size", "2x3")
	player.Post("/profile", "name", "Ada", "listed", "on").Want(http.StatusSeeOther)
	playing, watching := player.Dial("/ws"), c.a.Visitor().Dial(player.WatchPath()+"/ws")
	replay := "/games/" + playing.Finish().Data("game")
	watching.Until(`data-status="over"`)

	once := player.Get(replay).Once()
	for _, s := range []*webtest.Site{c.b, c.a} {
		webtest.WantEqual(t, "where deleting leads", player.On(s).Post(replay+"/delete", "once", once).Location(), "/history")
	}
	for _, l := range []*webtest.Socket{playing, watching} {
		webtest.WantEqual(t, "the best in the next game", l.Until(`data-moves="0"`).Text("best"), "0")
	}
	player.Get(replay).Want(http.StatusNotFound)
	webtest.WantEqual(t, "the rows on the leaderboard", len(player.Get("/leaderboard?size=2x3").Rows()), 0)

	player.On(c.b).Post("/history/delete").Want(http.StatusSeeOther)
	playing.WantClose(api.CloseGone)
	watching.WantClose(api.CloseGone)
}

func testDeviceLinkAcrossServers(_ *testing.T, c cluster) {
	browser := c.a.Player()
	tab := browser.Dial("/ws")
	tab.Ask("ping")
	browser.On(c.b).Post(c.a.Player().Post("/continue").Location()).Want(http.StatusSeeOther)
	tab.WantClose(api.CloseGone)
}

func testAutoplayAcrossServers(t *testing.T, c cluster) {
	player := c.a.Player("size", "8")
	tabs := []*webtest.Socket{player.Dial("/ws"), player.On(c.b).Dial("/ws")}
	watching := c.a.Visitor().Dial("/api" + player.WatchPath() + "/ws")
	// await reads the spectator's frames until they have shown a speed, and at it some moves.
	await := func(speed, moves int) {
		t.Helper()
		for first := -1; ; {
			state := webtest.Decoded[api.Frame](t, watching.Until(`"game"`)).State
			if state.Autoplay != speed {
				continue
			}
			if first < 0 {
				first = state.Moves
			}
			if state.Moves >= first+moves {
				return
			}
		}
	}
	for i, speed := range []int{30, 10, 30, 10} {
		webtest.WantEqual(t, "the notice", tabs[i%2].Ask("auto "+strconv.Itoa(speed)).Text("notice"), "")
		await(speed, 4)
	}
	tabs[0].Ask("stop")
	await(0, 0)
	webtest.Eventually(t, "the other server has stopped", func() bool { return !player.On(c.b).Get("/").Has("data-autoplay") })
}
