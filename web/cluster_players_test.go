package web

import (
	"net/http"
	"strconv"
	"testing"

	"live2048/web/internal/api"
)

func testLobbyAcrossServers(t *testing.T, c cluster) {
	online := func(s *site, name, moves string) *visitor {
		v := s.player()
		v.post("/profile", "name", name, "listed", "on").want(http.StatusSeeOther)
		v.dial("/ws").playUntil(`data-moves="` + moves + `"`)
		return v
	}
	wantLobby := func(want string) {
		t.Helper()
		for _, s := range []*site{c.a, c.b} {
			eventually(t, "the lobby shows "+want, func() bool { return s.visitor().get("/watch").names() == want })
		}
	}
	low, high := online(c.a, "Low", "1"), online(c.b, "High", "20")
	wantLobby("High Low")
	reader := c.a.visitor()
	watching := reader.dial(reader.get("/watch").find(`class="cover" href="([^"]+)"`) + "/ws")
	watching.until(high.get("/").data("cells"))

	high.on(c.a).post("/profile", "name", "High").want(http.StatusSeeOther)
	watching.wantClose(api.CloseGone)
	wantLobby("Low")
	low.on(c.b).post("/daily").want(http.StatusSeeOther)
	wantLobby("")
	low.on(c.b).post("/daily/leave").want(http.StatusSeeOther)
	wantLobby("Low")
	low.on(c.b).post("/history/delete").want(http.StatusSeeOther)
	wantLobby("")
}

func testDeletionsAcrossServers(t *testing.T, c cluster) {
	player := c.a.player("size", "2x3")
	player.post("/profile", "name", "Ada", "listed", "on").want(http.StatusSeeOther)
	playing, watching := player.dial("/ws"), c.a.visitor().dial(player.watchPath()+"/ws")
	replay := "/games/" + playing.playUntil(`data-status="over"`).data("game")
	watching.until(`data-status="over"`)

	once := player.get(replay).once()
	for _, s := range []*site{c.b, c.a} {
		wantEqual(t, "where deleting leads", player.on(s).post(replay+"/delete", "once", once).location(), "/history")
	}
	for _, l := range []*line{playing, watching} {
		wantEqual(t, "the best in the next game", l.until(`data-moves="0"`).text("best"), "0")
	}
	player.get(replay).want(http.StatusNotFound)
	wantEqual(t, "the rows on the leaderboard", len(player.get("/leaderboard?size=2x3").rows()), 0)

	player.on(c.b).post("/history/delete").want(http.StatusSeeOther)
	playing.wantClose(api.CloseGone)
	watching.wantClose(api.CloseGone)
}

func testDeviceLinkAcrossServers(_ *testing.T, c cluster) {
	browser := c.a.player()
	tab := browser.dial("/ws")
	tab.ask("ping")
	browser.on(c.b).post(c.a.player().post("/continue").location()).want(http.StatusSeeOther)
	tab.wantClose(api.CloseGone)
}

func testAutoplayAcrossServers(t *testing.T, c cluster) {
	player := c.a.player("size", "8")
	tabs := []*line{player.dial("/ws"), player.on(c.b).dial("/ws")}
	watching := c.a.visitor().dial("/api" + player.watchPath() + "/ws")
	// await reads the spectator's frames until they have shown a speed, and at it some moves.
	await := func(speed, moves int) {
		t.Helper()
		for first := -1; ; {
			state := decoded[api.Frame](t, watching.until(`"game"`)).State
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
		wantEqual(t, "the notice", tabs[i%2].ask("auto "+strconv.Itoa(speed)).text("notice"), "")
		await(speed, 4)
	}
	tabs[0].ask("stop")
	await(0, 0)
	eventually(t, "the other server has stopped", func() bool { return !player.on(c.b).get("/").has("data-autoplay") })
}
