package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
)

const otherGame = "Another game has taken the place"

// nameGame tells the server which game the commands that follow are meant for, as a page does.
func nameGame(l *line, game string) {
	l.t.Helper()
	check(l.t, l.conn.WriteMessage(websocket.BinaryMessage, append([]byte{1}, game...)))
}

func TestACommandForAnotherGameIsRefused(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g := c.named("Ada", "size", "2x3")
		ranked := g.finish()
		g.command("new")
		shown := g.play(`data-moves="2"`).data("game")
		question := g.get("/undo").find(`name="game" value="([^"]+)"`)
		wantEqual(t, "the game in the question", question, shown)
		g.post("/games/" + ranked.data("game") + "/resume").want(http.StatusSeeOther)

		l := g.dial("/ws")
		nameGame(l, shown)
		for _, command := range []string{"undo", "hint", "left", "continue"} {
			g.post("/commands", "do", command, "game", shown).want(http.StatusConflict, otherGame)
			wantEqual(t, "whether "+command+" is refused on a socket", l.ask(command).has(otherGame), true)
		}
		wantEqual(t, "whether autoplay is refused", l.ask("auto 30").has(otherGame), true)
		wantEqual(t, "the notice for a new game", l.ask("new").text("notice"), "")
		g.get("/").want(http.StatusOK, ranked.data("game"), ranked.data("cells")).lacks("Assisted")
		wantEqual(t, "the rows on the leaderboard", len(c.stranger().get("/leaderboard?size=2x3").rows()), 1)

		nameGame(l, ranked.data("game"))
		wantEqual(t, "the status after an undo of the game shown", l.ask("undo").data("status"), "playing")
	})
}

func TestAGameUnderWayIsLeftOnlyAfterAsking(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		const asks, asksNot = `name="asked" value="yes">`, `name="asked" value="yes" disabled`
		g := c.named("Ada")
		shown := g.get("/").data("game")
		g.get("/new").want(http.StatusOK, asksNot)
		g.play(`data-moves="1"`)
		g.post("/games", "game", shown, "size", "5").want(http.StatusConflict, "moved on in another tab", asks)
		wantEqual(t, "the game before the question", g.get("/").data("game"), shown)
		g.post("/games", "game", shown, "size", "5", "asked", "yes").want(http.StatusSeeOther)
		g.post("/games", "game", shown, "size", "6", "asked", "yes").want(http.StatusConflict, otherGame)
		wantEqual(t, "the size after it", g.get("/").data("size"), "5x5")

		g.post("/daily").want(http.StatusSeeOther)
		daily := g.get("/").want(http.StatusOK, asks).data("game")
		g.post("/games", "game", daily).want(http.StatusConflict)
		wantEqual(t, "the game in an untouched daily", g.get("/").data("game"), daily)
	})
}

func TestARacesKeysGoToItsGameAlone(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("1m", "Ada", "Bo")
		ada := racers[0]
		ordinary := ada.play(`data-moves="3"`)
		startAll(race, racers)
		page := ada.get(race)
		time.Sleep(contest.Countdown)
		wantEqual(t, "the game in another tab", ada.command("new").data("game"), ordinary.data("game"))

		l := ada.dial(page.data("socket"))
		wantEqual(t, "the game that the race's tab shows", l.ask("ping").data("game"), page.data("game"))
		wantEqual(t, "the game that it plays", l.playUntil(`data-moves="5"`).data("game"), page.data("game"))
		check(t, l.conn.Close())

		time.Sleep(time.Minute)
		ada.winners(race) // the result's page brings back the ordinary game
		l = ada.dial(page.data("socket"))
		for range 4 {
			answer := l.press()
			wantEqual(t, "whether a late key is refused", answer.has("time for this game is up") && answer.data("moves") == "5", true)
		}
		ada.get("/").want(http.StatusOK, ordinary.data("game"), `data-moves="3"`)
		racers[1].follow(page.data("socket")).wantClose(api.CloseGone)
	})
}
