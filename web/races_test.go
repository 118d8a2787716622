package web

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
)

func TestARaceToATile(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("128", "Ada", "Bo")
		ada, bo, reader := racers[0], racers[1], c.stranger()
		ordinary := ada.play(`data-moves="3"`)
		startAll(race, racers)
		wantEqual(t, "the start", ada.get("/").data("cells"), bo.get("/").data("cells"))

		time.Sleep(contest.Countdown - time.Millisecond)
		wantEqual(t, "whether an early key is refused", ada.command("left").has("end of the countdown"), true)
		time.Sleep(time.Millisecond)
		behind := bo.play(`data-moves="20"`)
		wantEqual(t, "the board after the same keys", ada.play(`data-moves="20"`).data("cells"), behind.data("cells"))
		wantEqual(t, "whether a hint is refused", ada.command("hint").has("without undo"), true)
		replay := "/games/" + behind.data("game")
		reader.get(replay).want(http.StatusForbidden)
		reader.post(race+"/rematch").want(http.StatusConflict, "when this race is over")

		watching, losing := reader.follow(race+"/ws"), bo.dial("/ws")
		watching.until(behind.data("cells"))
		won := ada.play(`data-v="7"`)
		wantEqual(t, "the loser's game", losing.until(`data-status="over"`).data("moves"), "20")
		wantEqual(t, "whether watchers see the last board", watching.until(`data-phase="2"`).has(won.data("cells")), true)
		wantEqual(t, "the winner", ada.winners(race), "Ada")
		wantEqual(t, "the winner's game afterwards", ada.get("/").data("cells"), ordinary.data("cells"))
		reader.get(race).want(http.StatusOK, replay, "/games/"+won.data("game"))
		reader.get(replay).want(http.StatusOK).lacks(path.Base(race))

		next := bo.post(race + "/rematch").location()
		wantEqual(t, "the rematch", ada.post(race+"/rematch").location(), next)
		wantEqual(t, "its field", reader.get(next).want(http.StatusOK, "First to 128").names(), "Bo Ada")
		startAll(next, []*guest{bo, ada})
		time.Sleep(contest.Countdown)
		wantEqual(t, "whether it has the same luck", bo.play(`data-moves="20"`).data("cells") == behind.data("cells"), false)
		wantEqual(t, "where a late rematch leads", reader.post(race+"/rematch").location(), next)
	})
}

func TestATimedRaceOutlivesARestartAndCanTie(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("1m", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		c.restartAt("2000-01-01 12:00:00")
		startAll(race, racers)
		time.Sleep(contest.Countdown)
		before := ada.play(`data-moves="40"`)

		c.restartAt("2000-01-01 12:01:04.999")
		wantEqual(t, "the board after the restart", ada.get(race).data("cells"), before.data("cells"))
		cy.play(`data-moves="40"`)
		wantEqual(t, "the winners in the last millisecond", bo.winners(race), "")
		time.Sleep(time.Millisecond)
		wantEqual(t, "whether a late key is refused", bo.command("left").has("time for this game is up"), true)
		wantEqual(t, "the winners", bo.winners(race), "Ada Cy")
		bo.get(race).want(http.StatusOK, "A tie between", "No. 3")
	})
}

func TestTheScoreDecidesWhenNobodyMakesTheTile(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("2048", "Ada", "Bo")
		startAll(race, racers)
		time.Sleep(contest.Countdown)
		racers[1].play(`data-moves="40"`)
		c.restartAt("2000-01-01 00:30:05")
		wantEqual(t, "the winner after half an hour", racers[0].winners(race), "Bo")

		race = racers[0].post("/races", "size", "2").location()
		racers[1].post(race + "/join")
		startAll(race, racers)
		time.Sleep(contest.Countdown)
		racers[0].finish()
		racers[0].get(race).want(http.StatusOK, "The others are still going")
		racers[1].finish()
		wantEqual(t, "the winners once nobody can move", racers[0].winners(race), "Ada Bo")
	})
}

func TestALeaverComesLast(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		startAll(race, racers)
		time.Sleep(contest.Countdown)
		ada.play(`data-moves="40"`)
		ada.post(race + "/leave").want(http.StatusSeeOther)
		wantEqual(t, "the leaver's game", ada.command("left").data("status"), "over")
		wantEqual(t, "the winner while two race on", ada.winners(race), "")
		bo.play(`data-moves="40"`)
		bo.post(race + "/leave")
		wantEqual(t, "the winner", ada.winners(race), "Cy")
		cy.post(race + "/leave")
		wantEqual(t, "the winner who leaves afterwards", ada.winners(race), "Cy")
	})
}

func TestARaceStartsWithoutItsHost(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		bo.post(race+"/start").want(http.StatusForbidden, "Only the host")
		ada.post(race + "/leave")
		wantEqual(t, "the field without its first host", ada.get(race).names(), "Bo Cy")
		bo.get(race).want(http.StatusOK, race+"/start")

		time.Sleep(contest.HostPatience - time.Millisecond)
		cy.post(race + "/start").want(http.StatusForbidden)
		l := cy.follow(race + "/ws")
		l.until("The host starts the race")
		l.until(race + "/start")
		ada.post(race + "/start").want(http.StatusForbidden)
		startAll(race, []*guest{cy, bo})
		l.until(`data-phase="1"`)
	})
}

func TestThoseWhoFindNoPlaceWatch(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", make([]string, contest.UsualPlaces)...)
		late := c.stranger()
		late.post(race+"/join").want(http.StatusConflict, "The race is full", "8 of 8")
		racers[1].post(race + "/join").want(http.StatusSeeOther)
		racers[7].post(race + "/leave")
		startAll(race, racers[:7])
		page := late.post(race+"/join").want(http.StatusConflict, "started without you")
		wantEqual(t, "the boards that a late joiner sees", page.count("data-cells="), 7)

		alone := late.post("/races").location()
		late.post(alone+"/start").want(http.StatusConflict, "at least two")
		late.post("/races", "goal", "64").want(http.StatusBadRequest, "not a goal")
		c.restartAt("2000-01-02 00:00:00")
		late.get(alone).want(http.StatusNotFound, "no such race")
	})
}

func TestARivalWhoWalksAwayDoesNotHoldUpTheResult(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada, bo := c.stranger(), c.stranger()
		race := ada.post("/races", "goal", "2048", "size", "2", "name", "Ada").location()
		bo.post(race+"/join", "name", "Bo").want(http.StatusSeeOther)
		startAll(race, []*guest{ada, bo})
		time.Sleep(contest.Countdown)
		ada.play(`data-status="over"`)

		time.Sleep(2*time.Minute - time.Second)
		wantEqual(t, "the winner within two minutes", ada.winners(race), "")
		ada.follow(race + "/ws").until(`data-phase="2"`)
		wantEqual(t, "the winner after two", strings.TrimSuffix(ada.winners(race), " Bo"), "Ada") // a game without a merge ties
	})
}
