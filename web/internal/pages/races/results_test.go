package races_test

import (
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

// tinyRace returns a race to 128 between Ada and Bo that is under way, on a board that is soon full.
func tinyRace(c webtest.Calendar) (race string, ada, bo *webtest.Guest) {
	c.T.Helper()
	ada, bo = c.Stranger(), c.Stranger()
	race = ada.Post("/races", "goal", "128", "size", "2x3", "name", "Ada").Location()
	bo.Post(race+"/join", "name", "Bo").Want(http.StatusSeeOther)
	webtest.StartAll(race, []*webtest.Guest{ada, bo})
	time.Sleep(contest.Countdown)
	return race, ada, bo
}

// gameInLane returns the key of the game that a race's page shows in a lane.
func gameInLane(m webtest.Markup, lane int) string {
	return m.Find(`id="board-` + strconv.Itoa(lane) + `" data-game="([^"]+)"`)
}

func TestAResultOutlivesTheWinnersDeletions(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("128", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		lost := bo.Play(`data-moves="20"`).Data("game")
		won := ada.Play(`data-v="7"`)
		wantResult := func(winner string) {
			t.Helper()
			webtest.WantEqual(t, "the winner", bo.Winners(race), winner)
			page := bo.Get(race).Want(http.StatusOK, "First to make 128.").Lacks(won.Data("game"), "Left the race")
			webtest.WantEqual(t, "the winner's score", strings.ReplaceAll(page.Text("score-0"), ",", ""), won.Data("score"))
			webtest.WantEqual(t, "the loser's place", page.PlaceInLane(1), "No. 2")
			webtest.WantEqual(t, "the loser's game", gameInLane(page.Markup, 1), lost)
		}
		ada.Post("/games/" + won.Data("game") + "/delete").Want(http.StatusSeeOther)
		wantResult("Ada")
		ada.Post("/history/delete").Want(http.StatusSeeOther)
		wantResult("Player 1")
		c.RestartAt("2000-01-03 00:00:00")
		wantResult("Player 1")
	})
}

func TestTotalsOutliveTheLeadersDeletion(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		bo.Post(race + "/leave")
		next := ada.Post(race + "/rematch").Location()
		bo.Post(race + "/rematch")
		webtest.StartAll(next, racers)
		bo.Post(next + "/leave")
		totals := func() []string {
			return regexp.MustCompile(`(?:no|yes),\d*,\d*,\d*`).FindAllString(string(bo.Get(next+"/results.csv").Markup), -1)
		}
		const want = "no,1,4,2 yes,2,0,0"
		webtest.WantEqual(t, "the totals", strings.Join(totals(), " "), want)
		ada.Post("/history/delete").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the totals after the deletion", strings.Join(totals(), " "), want)
		bo.Get(next).Want(http.StatusOK, "Over all rounds").Lacks("Ada")
	})
}

func TestADeletionInMidRaceCountsAsLeaving(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		ada.Play(`data-moves="30"`)
		bos, cys := bo.Play(`data-moves="20"`).Data("game"), cy.Play(`data-moves="1"`).Data("game")

		ada.Post("/history/delete").Want(http.StatusSeeOther)
		page := c.Stranger().Get(race).Want(http.StatusOK, `data-phase="running"`)
		webtest.WantEqual(t, "the names", page.Names(), "Player 1 Bo Cy")
		webtest.WantEqual(t, "their games", [3]string{gameInLane(page.Markup, 0), gameInLane(page.Markup, 1), gameInLane(page.Markup, 2)}, [3]string{"", bos, cys})
		webtest.WantEqual(t, "what a rival is told", cy.Get(race).PlaceInLane(0), "Left the race")

		bo.Post("/games/" + bos + "/delete").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the winner", cy.Winners(race), "Cy")
		cy.Get(race).Want(http.StatusOK, "Everyone else left the race.")
	})
}

func TestAStalledRaceCountsDownAndEndsUnwatched(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, ada, bo := tinyRace(c)
		ada.Finish()
		wantCountdown := func() {
			t.Helper()
			ends := strconv.FormatInt(time.Now().Add(contest.StallTime).UnixMilli(), 10)
			bo.Get(race).Want(http.StatusOK).Lacks("Nobody is moving")
			l := bo.Follow(race + "/ws")
			webtest.WantEqual(t, "the countdown's end", l.Until("Nobody is moving").Data("ends"), ends)
			webtest.Check(t, l.Conn.Close())
			ada.Get(race).Want(http.StatusOK, "Nobody is moving", "your score stands")
		}
		wantCountdown()
		bo.Play(`data-moves="1"`)
		deadline := time.Now().Add(contest.StallTime)
		wantCountdown()

		ending := func() contest.Ending {
			synctest.Wait()
			stored, err := c.Server.Store.Race(t.Context(), path.Base(race))
			webtest.Check(t, err)
			return stored.Ending
		}
		time.Sleep(time.Until(deadline) - time.Millisecond)
		webtest.WantEqual(t, "the ending in the last millisecond", ending(), "")
		time.Sleep(time.Millisecond)
		webtest.WantEqual(t, "the ending before anyone looks", ending(), contest.Stalled)
		bo.Get(race).Want(http.StatusOK, "Nobody moved for two minutes").Lacks("Left the race", "Nobody is moving")
	})
}

func TestAResultSaysWhyItWasDecided(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		race, ada, bo := tinyRace(c)
		ada.Finish()
		bo.Finish()
		ada.Get(race).Want(http.StatusOK, "Nobody had a move left")

		race, _ = c.UnderWay("1m", "Ada", "Bo")
		c.RestartAt("2000-01-01 06:00:00")
		ada.Get(race).Want(http.StatusOK, "The time ran out")
	})
}

func TestNobodyWaitsForALeaver(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		ada, bo, cy := c.Stranger(), c.Stranger(), c.Stranger()
		race := ada.Post("/races", "goal", "128", "size", "2x3").Location()
		bo.Post(race + "/join")
		cy.Post(race + "/join")
		webtest.StartAll(race, []*webtest.Guest{ada, bo, cy})
		time.Sleep(contest.Countdown)
		cy.Post(race + "/leave")
		ada.Finish()
		bo.Finish()
		ada.Get(race).Want(http.StatusOK, "Nobody had a move left")
	})
}

func TestARematchIsOfferedOnlyUntilItStarts(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Bo")
		ada, bo, reader := racers[0], racers[1], c.Stranger()
		bo.Post(race + "/leave").Want(http.StatusSeeOther)
		next := ada.Post(race + "/rematch").Location()
		reader.Get(race).Want(http.StatusOK, "Join the rematch")
		bo.Post(race + "/rematch").Want(http.StatusSeeOther)
		webtest.StartAll(next, racers)
		reader.Get(race).Want(http.StatusOK, "Go to the rematch", next).Lacks("Join the rematch")
		bo.Post(next + "/leave").Want(http.StatusSeeOther)
		reader.Get(race).Want(http.StatusOK, "The rematch’s result", next).Lacks("Join the rematch")
	})
}
