package web

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/contest"
)

func TestRacingTheCoachAtOnce(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada := c.named("Ada")
		race := ada.post("/races", "rival", "expert", "goal", "128", "start", "now").location()
		start := ada.get(race).want(http.StatusOK, "Coach (Expert)").data("cells")
		time.Sleep(contest.Countdown)
		wantEqual(t, "the ghost's start", c.stranger().get(race).find(`id="board-1"[^>]* data-cells="([^"]+)`), start)

		time.Sleep(5 * time.Second)
		early := ada.standings(race)
		if ghost := early.Entrants[0]; !ghost.Ghost || ghost.Score == 0 || ghost.Score > 400 || early.EndsAt.Sub(early.StartsAt) != 30*time.Minute {
			t.Errorf("after five seconds the race is %+v", early)
		}
		c.restartAt("2000-01-01 00:10:00")
		wantEqual(t, "the winner", ada.winners(race), "Coach (Expert)")
		ada.get(race).lacks("/games/ghost")
		wantEqual(t, "the leaderboard", len(ada.get("/leaderboard").rows()), 0)

		next := ada.post(race + "/rematch").location()
		wantEqual(t, "the rematch's field", ada.get(next).names(), "Ada Coach (Expert)")
		ada.post(next+"/rival", "rival", "easy").want(http.StatusSeeOther)
		c.stranger().post(next+"/join", "name", "Bo").want(http.StatusSeeOther)
		wantEqual(t, "the field with a friend", ada.get(next).names(), "Ada Coach (Easy) Bo")
		ada.post("/races", "rival", "god").want(http.StatusBadRequest, "not a level")
	})
}

func TestBeatThis(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada, bo, cy := c.named("Ada", "size", "3"), c.named("Bo"), c.stranger()
		start := ada.get("/")
		game := "/games/" + start.data("game")
		ada.play(`data-moves="2"`)
		ada.post(game+"/challenge").want(http.StatusForbidden, "Only a finished game")
		ada.post("/games", "size", "3")
		start = ada.get("/")
		game, end := "/games/"+start.data("game"), ada.finish()
		bo.post(game + "/challenge").want(http.StatusNotFound)
		link := ada.post(game + "/challenge").location()
		wantEqual(t, "a second challenge", ada.post(game+"/challenge").location(), link)
		bo.get(link).want(http.StatusOK, "Ghost of Ada").lacks(start.data("game"), "challenge-link")

		race := bo.post(link + "/try").location()
		wantEqual(t, "the start", bo.get(race).data("cells"), start.data("cells"))
		time.Sleep(contest.Countdown)
		wantEqual(t, "the end after the same keys", bo.finish().data("cells"), end.data("cells"))
		wantEqual(t, "the winners", bo.winners(race), "Ghost of Ada Bo")
		wantEqual(t, "those who rank", bo.get("/leaderboard?size=3").names(), "Ada")

		given := cy.post(link+"/try", "name", "Cy").location()
		cy.post(given + "/leave").want(http.StatusSeeOther)
		again := cy.post(given + "/rematch").location()
		ada.get(link).want(http.StatusOK, "Tied", "Fell short", "Playing")
		bo.get(link).want(http.StatusOK, "Tied").lacks("Cy<")

		ada.command("undo")
		time.Sleep(time.Second)
		ada.finish()
		wantEqual(t, "the challenge after an undo", ada.post(game+"/challenge").location(), link)
		bo.post(link+"/name", "name", "Not Ada").want(http.StatusNotFound)
		ada.post(game + "/delete").want(http.StatusSeeOther)
		time.Sleep(time.Second)
		bo.get(link).want(http.StatusNotFound, "no such challenge")
		wantEqual(t, "the winners without the game", bo.winners(race), "Ghost of a player Bo")
		wantEqual(t, "the winner of a try that was running", cy.winners(again), "Cy")
	})
}

func TestOnlyDealtGamesThatAreNotSealedMakeChallenges(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		g := c.named("Ada", "position", "2,0/0,0")
		g.post("/games/" + g.finish().data("game") + "/challenge").want(http.StatusForbidden)
		g.post("/daily")
		daily := "/games/" + g.finish().data("game") + "/challenge"
		g.post(daily).want(http.StatusForbidden)
		c.restartAt("2000-01-02 00:00:00")
		g.post(daily).want(http.StatusSeeOther)
	})
}
