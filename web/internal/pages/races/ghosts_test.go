package races_test

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func TestRacingTheCoachAtOnce(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada := c.Named("Ada")
		race := ada.Post("/races", "rival", "expert", "goal", "128", "start", "now").Location()
		start := ada.Get(race).Want(http.StatusOK, "Coach (Expert)").Data("cells")
		time.Sleep(contest.Countdown)
		webtest.WantEqual(t, "the ghost's start", c.Stranger().Get(race).Find(`id="board-1"[^>]* data-cells="([^"]+)`), start)

		time.Sleep(5 * time.Second)
		early := ada.Standings(race)
		if ghost := early.Entrants[0]; !ghost.Ghost || ghost.Score == 0 || ghost.Score > 400 || early.EndsAt.Sub(early.StartsAt) != 30*time.Minute {
			t.Errorf("after five seconds the race is %+v", early)
		}
		c.RestartAt("2000-01-01 00:10:00")
		webtest.WantEqual(t, "the winner", ada.Winners(race), "Coach (Expert)")
		ada.Get(race).Lacks("/games/ghost")
		webtest.WantEqual(t, "the leaderboard", len(ada.Get("/leaderboard").Rows()), 0)

		next := ada.Post(race + "/rematch").Location()
		webtest.WantEqual(t, "the rematch's field", ada.Get(next).Names(), "Ada Coach (Expert)")
		ada.Post(next+"/rival", "rival", "easy").Want(http.StatusSeeOther)
		c.Stranger().Post(next+"/join", "name", "Bo").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the field with a friend", ada.Get(next).Names(), "Ada Coach (Easy) Bo")
		ada.Post("/races", "rival", "god").Want(http.StatusBadRequest, "not a level")
	})
}

func TestBeatThis(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, bo, cy := c.Named("Ada", "size", "3"), c.Named("Bo"), c.Stranger()
		start := ada.Get("/")
		game := "/games/" + start.Data("game")
		ada.Play(`data-moves="2"`)
		ada.Post(game+"/challenge").Want(http.StatusForbidden, "needs a finished game")
		ada.Post("/games", "size", "3")
		start = ada.Get("/")
		game, end := "/games/"+start.Data("game"), ada.Finish()
		bo.Post(game + "/challenge").Want(http.StatusNotFound)
		link := ada.Post(game + "/challenge").Location()
		webtest.WantEqual(t, "a second challenge", ada.Post(game+"/challenge").Location(), link)
		bo.Get(link).Want(http.StatusOK, "Ghost of Ada").Lacks(start.Data("game"), "challenge-link")

		race := bo.Post(link + "/try").Location()
		webtest.WantEqual(t, "the start", bo.OpenRace(race).Data("cells"), start.Data("cells"))
		time.Sleep(contest.Countdown)
		webtest.WantEqual(t, "the end after the same keys", bo.Finish().Data("cells"), end.Data("cells"))
		webtest.WantEqual(t, "the winners", bo.Winners(race), "Ghost of Ada Bo")
		webtest.WantEqual(t, "those who rank", bo.Get("/leaderboard?size=3").Names(), "Ada")

		given := cy.Post(link+"/try", "name", "Cy").Location()
		cy.Post(given + "/leave").Want(http.StatusSeeOther)
		again := cy.Post(given + "/rematch").Location()
		ada.Get(link).Want(http.StatusOK, "Tied", "Lost", "Playing")
		bo.Get(link).Want(http.StatusOK, "Tied").Lacks("Cy<")

		ada.Command("undo")
		time.Sleep(time.Second)
		ada.Finish()
		webtest.WantEqual(t, "the challenge after an undo", ada.Post(game+"/challenge").Location(), link)
		bo.Post(link+"/name", "name", "Not Ada").Want(http.StatusNotFound)
		ada.Post(game + "/delete").Want(http.StatusSeeOther)
		time.Sleep(time.Second)
		bo.Get(link).Want(http.StatusNotFound, "no such challenge")
		webtest.WantEqual(t, "the winners without the game", bo.Winners(race), "Ghost of a player Bo")
		webtest.WantEqual(t, "the winner of a try that was running", cy.Winners(again), "Cy")
	})
}

func TestOnlyDealtGamesThatAreNotSealedMakeChallenges(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		g := c.Named("Ada", "position", "2,0/0,0")
		g.Post("/games/" + g.Finish().Data("game") + "/challenge").Want(http.StatusForbidden)
		g.Post("/daily")
		daily := "/games/" + g.Finish().Data("game") + "/challenge"
		g.Post(daily).Want(http.StatusForbidden)
		c.RestartAt("2000-01-02 00:00:00")
		g.Post(daily).Want(http.StatusSeeOther)
	})
}
