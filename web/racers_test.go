package web

import (
	"net/http"
	"testing"
)

const wayToOwnGame = `<a href="/" class="button">`

func TestARacerIsToldOfTheRaceOnEveryOtherPage(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		const waiting, started, none = "Your race has not started yet", "Your race is on", `<div id="race-banner"></div>`
		race, racers := c.field("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		pages := []string{"/", "/new", "/history", "/daily", "/leaderboard", "/watch", "/races", "/menu", "/profile", "/nowhere", ada.watchPath()}
		wantBanner := func(g *guest, want string) {
			t.Helper()
			for _, path := range pages {
				page := g.get(path)
				wantEqual(t, "the banner at "+path, page.find(`(`+waiting+`|`+started+`)`), want)
				wantEqual(t, "whether "+path+" leads to the race", page.has(`href="`+race+`"`), want != "")
			}
		}
		wantBanner(bo, waiting)
		bo.get(race).lacks(waiting)
		playing, reading := bo.dial("/ws"), bo.follow("/banner/ws")
		reading.until(waiting)

		ada.post(race + "/start").want(http.StatusSeeOther)
		playing.until(started)
		reading.until(started)
		wantBanner(bo, started)
		spectator := c.stranger()
		spectator.get(bo.watchPath()).want(http.StatusOK).lacks(race)

		cy.post(race + "/leave").want(http.StatusSeeOther)
		wantBanner(cy, "")
		ada.post(race + "/leave").want(http.StatusSeeOther)
		playing.until(none)
		reading.until(none)
		wantBanner(bo, "")
	})
}

func TestLeaversAndLatecomersHaveAWayToTheirGame(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Bo", "Cy")
		ada := racers[0]
		ordinary := ada.play(`data-moves="3"`).data("game")
		startAll(race, racers)
		rival := racers[1].follow(race + "/ws")
		ada.post(race + "/leave").want(http.StatusSeeOther)
		wantEqual(t, "what a rival is told", rival.until("Left the race").placeInLane(0), "Left the race")
		ada.get(race).want(http.StatusOK, "You have left the race", wayToOwnGame)
		wantEqual(t, "the game that it leads to", ada.get("/").data("game"), ordinary)
		c.stranger().get(race).want(http.StatusOK, "started without you", wayToOwnGame)
	})
}

func TestARacerWhoIsOutOfMovesKeepsTheirPlace(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, ada, bo := tinyRace(c)
		ada.finish()
		ada.get(race).want(http.StatusOK, "your score stands", wayToOwnGame).lacks("placed behind")
		ada.post(race + "/leave").want(http.StatusSeeOther)
		wantEqual(t, "what a rival is told", bo.get(race).placeInLane(0), "No. 1 No moves")
	})
}

func TestAHostWhoHasNeverMovedOutlivesTheCleanUp(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		host, idler := c.stranger(), c.stranger()
		host.get("/")
		idler.get("/")
		idlersLink := idler.watchPath()
		c.restartAt("2000-01-01 22:00:00")
		race := host.post("/races", "name", "Ada").location()
		c.stranger().post(race+"/join", "name", "Bo").want(http.StatusSeeOther)

		c.restartAt("2000-01-02 00:00:00")
		idler.get(idlersLink).want(http.StatusNotFound)
		wantEqual(t, "the field", host.get(race).names(), "Ada Bo")
		host.post(race + "/start").want(http.StatusSeeOther)
	})
}

func TestANameForARaceIsForThatRaceOnly(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		started, _ := c.underWay("512", "Bo", "Cy")
		joined, _ := c.field("512", "Di")
		ada := c.named("Ada", "size", "2")
		ada.finish()
		made := ada.post("/races", "name", "Speedy").location()
		ada.post(joined+"/join", "name", "Zippy").want(http.StatusSeeOther)
		ada.post(started+"/join", "name", "Tardy").want(http.StatusConflict)

		reader := c.stranger()
		wantEqual(t, "the names in the race that she made", reader.get(made).names(), "Speedy")
		wantEqual(t, "the names in the race that she joined", reader.get(joined).names(), "Di Zippy")
		wantEqual(t, "the public name", reader.get("/leaderboard?size=2").names(), "Ada")
		ada.post("/profile", "name", "Eve", "listed", "on").want(http.StatusSeeOther)
		wantEqual(t, "the name in a race after a new public one", reader.get(made).names(), "Speedy")
	})
}
