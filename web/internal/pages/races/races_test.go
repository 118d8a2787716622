package races_test

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func TestARaceToATile(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("128", "Ada", "Bo")
		ada, bo, reader := racers[0], racers[1], c.Stranger()
		ordinary := ada.Play(`data-moves="3"`)
		webtest.StartAll(race, racers)
		webtest.WantEqual(t, "the start", ada.Get(race).Data("cells"), bo.Get(race).Data("cells"))

		time.Sleep(contest.Countdown - time.Millisecond)
		webtest.WantEqual(t, "whether an early key is refused", ada.Command("left").Has("end of the countdown"), true)
		time.Sleep(time.Millisecond)
		behind := bo.Play(`data-moves="20"`)
		webtest.WantEqual(t, "the board after the same keys", ada.Play(`data-moves="20"`).Data("cells"), behind.Data("cells"))
		webtest.WantEqual(t, "whether a hint is refused", ada.Command("hint").Has("without undo"), true)
		replay := "/games/" + behind.Data("game")
		reader.Get(replay).Want(http.StatusForbidden)
		reader.Post(race+"/rematch").Want(http.StatusConflict, "when this race is over")

		watching, losing := reader.Follow(race+"/ws"), bo.Dial("/ws")
		watching.Until(behind.Data("cells"))
		won := ada.Play(`data-v="7"`)
		webtest.WantEqual(t, "the loser's game", losing.Until(`data-status="over"`).Data("moves"), "20")
		webtest.WantEqual(t, "whether watchers see the last board", watching.Until(`data-phase="decided"`).Has(won.Data("cells")), true)
		webtest.WantEqual(t, "the winner", ada.Winners(race), "Ada")
		ada.BackFrom(race)
		webtest.WantEqual(t, "the winner's game afterwards", ada.Get("/").Data("cells"), ordinary.Data("cells"))
		reader.Get(race).Want(http.StatusOK, replay, "/games/"+won.Data("game"))
		reader.Get(replay).Want(http.StatusOK).Lacks(path.Base(race))

		next := bo.Post(race + "/rematch").Location()
		webtest.WantEqual(t, "the rematch", ada.Post(race+"/rematch").Location(), next)
		webtest.WantEqual(t, "its field", reader.Get(next).Want(http.StatusOK, "First to 128").Names(), "Bo Ada")
		webtest.StartAll(next, []*webtest.Guest{bo, ada})
		time.Sleep(contest.Countdown)
		webtest.WantEqual(t, "whether it has the same luck", bo.Play(`data-moves="20"`).Data("cells") == behind.Data("cells"), false)
		webtest.WantEqual(t, "where a late rematch leads", reader.Post(race+"/rematch").Location(), next)
	})
}

func TestATimedRaceOutlivesARestartAndCanTie(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("1m", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		c.RestartAt("2000-01-01 12:00:00")
		webtest.StartAll(race, racers)
		time.Sleep(contest.Countdown)
		before := ada.Play(`data-moves="40"`)

		c.RestartAt("2000-01-01 12:01:04.999")
		webtest.WantEqual(t, "the board after the restart", ada.Get(race).Data("cells"), before.Data("cells"))
		cy.Play(`data-moves="40"`)
		webtest.WantEqual(t, "the winners in the last millisecond", bo.Winners(race), "")
		time.Sleep(time.Millisecond)
		webtest.WantEqual(t, "whether a late key is refused", bo.Command("left").Has("time for this game is up"), true)
		webtest.WantEqual(t, "the winners", bo.Winners(race), "Ada Cy")
		bo.Get(race).Want(http.StatusOK, "A tie between", "No. 3")
	})
}

func TestTheScoreDecidesWhenNobodyMakesTheTile(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("2048", "Ada", "Bo")
		webtest.StartAll(race, racers)
		time.Sleep(contest.Countdown)
		racers[1].Play(`data-moves="40"`)
		c.RestartAt("2000-01-01 00:30:05")
		webtest.WantEqual(t, "the winner after half an hour", racers[0].Winners(race), "Bo")

		race = racers[0].Post("/races", "size", "2").Location()
		racers[1].Post(race+"/join", "name", "Bo")
		webtest.StartAll(race, racers)
		time.Sleep(contest.Countdown)
		racers[0].Finish()
		racers[0].Get(race).Want(http.StatusOK, "The others are still going")
		racers[1].Finish()
		webtest.WantEqual(t, "the winners once nobody can move", racers[0].Winners(race), "Ada Bo")
	})
}

func TestALeaverComesLast(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		webtest.StartAll(race, racers)
		time.Sleep(contest.Countdown)
		ada.Play(`data-moves="40"`)
		ada.Post(race + "/leave").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the leaver's game", ada.Command("left").Data("status"), "over")
		webtest.WantEqual(t, "the winner while two race on", ada.Winners(race), "")
		bo.Play(`data-moves="40"`)
		bo.Post(race + "/leave")
		webtest.WantEqual(t, "the winner", ada.Winners(race), "Cy")
		cy.Post(race + "/leave")
		webtest.WantEqual(t, "the winner who leaves afterwards", ada.Winners(race), "Cy")
	})
}

func TestARaceStartsWithoutItsHost(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		bo.Post(race+"/start").Want(http.StatusForbidden, "Only the host")
		ada.Post(race + "/leave")
		webtest.WantEqual(t, "the field without its first host", ada.Get(race).Names(), "Bo Cy")
		bo.Get(race).Want(http.StatusOK, race+"/start")

		time.Sleep(contest.HostTimeout - time.Millisecond)
		cy.Post(race + "/start").Want(http.StatusForbidden)
		l := cy.Follow(race + "/ws")
		l.Until("The host starts the race")
		l.Until(race + "/start")
		ada.Post(race + "/start").Want(http.StatusForbidden)
		webtest.StartAll(race, []*webtest.Guest{cy, bo})
		l.Until(`data-phase="running"`)
	})
}

func TestThoseWhoFindNoPlaceWatch(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", make([]string, contest.UsualPlaces)...)
		late := c.Stranger()
		late.Post(race+"/join").Want(http.StatusConflict, "The race is full", "8 of 8")
		racers[1].Post(race + "/join").Want(http.StatusSeeOther)
		racers[7].Post(race + "/leave")
		webtest.StartAll(race, racers[:7])
		page := late.Post(race+"/join").Want(http.StatusConflict, "started without you")
		webtest.WantEqual(t, "the boards that a late joiner sees", page.Count("data-cells="), 7)

		alone := late.Post("/races").Location()
		late.Post(alone+"/start").Want(http.StatusConflict, "at least two")
		late.Post("/races", "goal", "64").Want(http.StatusBadRequest, "not a goal")
		c.RestartAt("2000-01-02 00:00:00")
		late.Get(alone).Want(http.StatusNotFound, "no such race")
	})
}

func TestARivalWhoWalksAwayDoesNotHoldUpTheResult(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, bo := c.Stranger(), c.Stranger()
		race := ada.Post("/races", "goal", "128", "size", "2x3", "name", "Ada").Location()
		bo.Post(race+"/join", "name", "Bo").Want(http.StatusSeeOther)
		webtest.StartAll(race, []*webtest.Guest{ada, bo})
		time.Sleep(contest.Countdown)
		ada.Play(`data-status="over"`)

		time.Sleep(2*time.Minute - time.Second)
		webtest.WantEqual(t, "the winner within two minutes", ada.Winners(race), "")
		ada.Follow(race + "/ws").Until(`data-phase="decided"`)
		webtest.WantEqual(t, "the winner after two", strings.TrimSuffix(ada.Winners(race), " Bo"), "Ada") // a game without a merge ties
	})
}
