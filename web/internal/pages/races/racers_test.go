package races_test

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

const wayToOwnGame = ">Back to your game<"

func TestARacerWithoutScriptsChangesGamesOnlyByForms(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("1m", "Ada", "Bo")
		ada := racers[0]
		ordinary, link := ada.Play(`data-moves="3"`).Data("game"), ada.WatchPath()
		webtest.StartAll(race, racers)
		raced := ada.Get(race).Data("game")
		wantCurrent := func(when, want string) {
			t.Helper()
			ada.Get(race).Want(http.StatusOK)
			webtest.WantEqual(t, "her game "+when, ada.Get("/").Data("game"), want)
			webtest.WantEqual(t, "her spectator's game "+when, c.Stranger().Get(link).Data("game"), want)
		}
		pressAll := func() {
			t.Helper()
			for _, key := range []string{"left", "down", "right", "up"} {
				webtest.WantEqual(t, "where a key leads", ada.Post("/commands", "game", raced, "do", key).Location(), race)
			}
		}
		pressAll()
		wantCurrent("in the countdown", ordinary)
		time.Sleep(contest.Countdown)
		pressAll()
		wantCurrent("after a move", raced)
		time.Sleep(time.Minute)
		wantCurrent("after the race", raced)
		ada.Get(race).Want(http.StatusOK, `action="`+race+`/back"`)
		ada.BackFrom(race)
		wantCurrent("after going back", ordinary)
		pressAll()
		wantCurrent("after late keys", ordinary)
	})
}

func TestARacerIsToldOfTheRaceOnEveryOtherPage(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		const waiting, started, none = "Your race has not started yet", "Your race is on", `<div id="race-banner"></div>`
		race, racers := c.Field("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		pages := []string{"/", "/new", "/history", "/daily", "/leaderboard", "/watch", "/races", "/menu", "/profile", "/nowhere", ada.WatchPath()}
		wantBanner := func(g *webtest.Guest, want string) {
			t.Helper()
			for _, path := range pages {
				page := g.Get(path)
				webtest.WantEqual(t, "the banner at "+path, page.Find(`(`+waiting+`|`+started+`)`), want)
				webtest.WantEqual(t, "whether "+path+" leads to the race", page.Has(`<a href="`+race+`"`), want != "")
			}
		}
		wantBanner(bo, waiting)
		bo.Get(race).Lacks(waiting)
		playing, reading := bo.Dial("/ws"), bo.Follow("/banner/ws")
		reading.Until(waiting)

		ada.Post(race + "/start").Want(http.StatusSeeOther)
		playing.Until(started)
		reading.Until(started)
		wantBanner(bo, started)
		spectator := c.Stranger()
		spectator.Get(bo.WatchPath()).Want(http.StatusOK).Lacks(race)

		cy.Post(race + "/leave").Want(http.StatusSeeOther)
		wantBanner(cy, "")
		ada.Post(race + "/leave").Want(http.StatusSeeOther)
		playing.Until(none)
		reading.Until(none)
		wantBanner(bo, "")
	})
}

func TestLeaversAndLatecomersHaveAWayToTheirGame(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Bo", "Cy")
		ada := racers[0]
		ordinary := ada.Play(`data-moves="3"`).Data("game")
		webtest.StartAll(race, racers)
		time.Sleep(contest.Countdown)
		ada.Play(`data-moves="1"`)
		rival := racers[1].Follow(race + "/ws")
		ada.Post(race + "/leave").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "what a rival is told", rival.Until("Left the race").PlaceInLane(0), "Left the race")
		ada.Get(race).Want(http.StatusOK, "You have left the race", wayToOwnGame)
		webtest.WantEqual(t, "the game that it leads to", ada.Get("/").Data("game"), ordinary)
		c.Stranger().Get(race).Want(http.StatusOK, "started without you", wayToOwnGame)
	})
}

func TestARacerWhoIsOutOfMovesKeepsTheirPlace(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, ada, bo := tinyRace(c)
		ada.Finish()
		ada.Get(race).Want(http.StatusOK, "your score stands", wayToOwnGame).Lacks("placed behind")
		ada.Post(race + "/leave").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "what a rival is told", bo.Get(race).PlaceInLane(0), "No. 1 No moves")
	})
}

func TestAHostWhoHasNeverMovedOutlivesTheCleanUp(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		host, idler := c.Stranger(), c.Stranger()
		host.Get("/")
		idler.Get("/")
		idlersLink := idler.WatchPath()
		c.RestartAt("2000-01-01 22:00:00")
		race := host.Post("/races", "name", "Ada").Location()
		c.Stranger().Post(race+"/join", "name", "Bo").Want(http.StatusSeeOther)

		c.RestartAt("2000-01-02 00:00:00")
		idler.Get(idlersLink).Want(http.StatusNotFound)
		webtest.WantEqual(t, "the field", host.Get(race).Names(), "Ada Bo")
		host.Post(race + "/start").Want(http.StatusSeeOther)
	})
}

func TestANameForARaceIsForThatRaceOnly(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		started, _ := c.UnderWay("512", "Bo", "Cy")
		joined, _ := c.Field("512", "Di")
		ada := c.Named("Ada", "size", "2")
		ada.Finish()
		made := ada.Post("/races", "name", "Speedy").Location()
		ada.Post(joined+"/join", "name", "Zippy").Want(http.StatusSeeOther)
		ada.Post(started+"/join", "name", "Tardy").Want(http.StatusConflict)

		reader := c.Stranger()
		webtest.WantEqual(t, "the names in the race that she made", reader.Get(made).Names(), "Speedy")
		webtest.WantEqual(t, "the names in the race that she joined", reader.Get(joined).Names(), "Di Zippy")
		webtest.WantEqual(t, "the public name", reader.Get("/leaderboard?size=2").Names(), "Ada")
		ada.Post("/profile", "name", "Eve", "listed", "on").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the name in a race after a new public one", reader.Get(made).Names(), "Speedy")
	})
}
