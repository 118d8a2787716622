package play_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

const otherGame = "switched to another game"

// nameGame tells the server which game the commands that follow are meant for, as a page does.
func nameGame(l *webtest.Socket, game string) {
	l.T.Helper()
	webtest.Check(l.T, l.Conn.WriteMessage(websocket.BinaryMessage, append([]byte{1}, game...)))
}

func TestACommandForAnotherGameIsRefused(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada", "size", "2x3")
		ranked := g.Finish()
		g.Command("new")
		shown := g.Play(`data-moves="2"`).Data("game")
		question := g.Get("/undo").Find(`name="game" value="([^"]+)"`)
		webtest.WantEqual(t, "the game in the question", question, shown)
		g.Post("/games/" + ranked.Data("game") + "/resume").Want(http.StatusSeeOther)

		l := g.Dial("/ws")
		nameGame(l, shown)
		for _, command := range []string{"undo", "hint", "left", "continue"} {
			g.Post("/commands", "do", command, "game", shown).Want(http.StatusConflict, otherGame)
			webtest.WantEqual(t, "whether "+command+" is refused on a socket", l.Ask(command).Has(otherGame), true)
		}
		webtest.WantEqual(t, "whether autoplay is refused", l.Ask("auto 30").Has(otherGame), true)
		webtest.WantEqual(t, "the notice for a new game", l.Ask("new").Text("notice"), "")
		g.Get("/").Want(http.StatusOK, ranked.Data("game"), ranked.Data("cells")).Lacks("Assisted")
		webtest.WantEqual(t, "the rows on the leaderboard", len(c.Stranger().Get("/leaderboard?size=2x3").Rows()), 1)

		nameGame(l, ranked.Data("game"))
		webtest.WantEqual(t, "the status after an undo of the game shown", l.Ask("undo").Data("status"), "playing")
	})
}

func TestAGameUnderWayIsLeftOnlyAfterAsking(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		const asks, asksNot = `name="asked" value="yes">`, `name="asked" value="yes" disabled`
		g := c.Named("Ada")
		shown := g.Get("/").Data("game")
		g.Get("/new").Want(http.StatusOK, asksNot)
		g.Play(`data-moves="1"`)
		g.Post("/games", "game", shown, "size", "5").Want(http.StatusConflict, "played this game in another tab", asks)
		webtest.WantEqual(t, "the game before the question", g.Get("/").Data("game"), shown)
		g.Post("/games", "game", shown, "size", "5", "asked", "yes").Want(http.StatusSeeOther)
		g.Post("/games", "game", shown, "size", "6", "asked", "yes").Want(http.StatusConflict, otherGame)
		webtest.WantEqual(t, "the size after it", g.Get("/").Data("size"), "5x5")

		g.Post("/daily").Want(http.StatusSeeOther)
		daily := g.Get("/").Want(http.StatusOK, asks).Data("game")
		g.Post("/games", "game", daily).Want(http.StatusConflict)
		webtest.WantEqual(t, "the game in an untouched daily", g.Get("/").Data("game"), daily)
	})
}

func TestARacesKeysGoToItsGameAlone(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("1m", "Ada", "Bo")
		ada := racers[0]
		ordinary := ada.Play(`data-moves="3"`)
		webtest.StartAll(race, racers)
		page := ada.Get(race)
		time.Sleep(contest.Countdown)
		webtest.WantEqual(t, "the game in another tab", ada.Get("/").Data("game"), ordinary.Data("game"))

		l := ada.Dial(page.Data("socket"))
		webtest.WantEqual(t, "the game that the race's tab shows", l.Ask("ping").Data("game"), page.Data("game"))
		webtest.WantEqual(t, "the game that it plays", l.PlayUntil(`data-moves="5"`).Data("game"), page.Data("game"))
		webtest.Check(t, l.Conn.Close())

		time.Sleep(time.Minute)
		ada.BackFrom(race)
		l = ada.Dial(page.Data("socket"))
		for range 4 {
			answer := l.Press()
			webtest.WantEqual(t, "whether a late key is refused", answer.Has("time for this game is up") && answer.Data("moves") == "5", true)
		}
		ada.Get("/").Want(http.StatusOK, ordinary.Data("game"), `data-moves="3"`)
		racers[1].Follow(page.Data("socket")).WantClose(api.CloseGone)
	})
}
