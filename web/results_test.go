package web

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
)

// tinyRace returns a race to 2048 between Ada and Bo that is under way, on a board that is soon full.
func tinyRace(c calendar) (race string, ada, bo *guest) {
	c.t.Helper()
	ada, bo = c.stranger(), c.stranger()
	race = ada.post("/races", "goal", "2048", "size", "2", "name", "Ada").location()
	bo.post(race+"/join", "name", "Bo").want(http.StatusSeeOther)
	startAll(race, []*guest{ada, bo})
	time.Sleep(contest.Countdown)
	return race, ada, bo
}

// gameInLane returns the key of the game that a race's page shows in a lane.
func gameInLane(m markup, lane int) string {
	return m.find(`id="board-` + strconv.Itoa(lane) + `" data-game="([^"]+)"`)
}

func TestAResultOutlivesTheWinnersDeletions(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("128", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		lost := bo.play(`data-moves="20"`).data("game")
		won := ada.play(`data-v="7"`)
		wantResult := func(winner string) {
			t.Helper()
			wantEqual(t, "the winner", bo.winners(race), winner)
			page := bo.get(race).want(http.StatusOK, "First to make 128.").lacks(won.data("game"), "Left the race")
			wantEqual(t, "the winner's score", strings.ReplaceAll(page.text("score-0"), ",", ""), won.data("score"))
			wantEqual(t, "the loser's place", page.placeInLane(1), "No. 2")
			wantEqual(t, "the loser's game", gameInLane(page.markup, 1), lost)
		}
		ada.post("/games/" + won.data("game") + "/delete").want(http.StatusSeeOther)
		wantResult("Ada")
		ada.post("/history/delete").want(http.StatusSeeOther)
		wantResult("Player 1")
		c.restartAt("2000-01-03 00:00:00")
		wantResult("Player 1")
	})
}

func TestTotalsOutliveTheLeadersDeletion(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		bo.post(race + "/leave")
		next := ada.post(race + "/rematch").location()
		bo.post(race + "/rematch")
		startAll(next, racers)
		bo.post(next + "/leave")
		totals := func() []string {
			return regexp.MustCompile(`(?:no|yes),\d*,\d*,\d*`).FindAllString(string(bo.get(next+"/results.csv").markup), -1)
		}
		const want = "no,1,4,2 yes,2,0,0"
		wantEqual(t, "the totals", strings.Join(totals(), " "), want)
		ada.post("/history/delete").want(http.StatusSeeOther)
		wantEqual(t, "the totals after the deletion", strings.Join(totals(), " "), want)
		bo.get(next).want(http.StatusOK, "Over all rounds").lacks("Ada")
	})
}

func TestADeletionInMidRaceCountsAsLeaving(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Ada", "Bo", "Cy")
		ada, bo, cy := racers[0], racers[1], racers[2]
		ada.play(`data-moves="30"`)
		bos, cys := bo.play(`data-moves="20"`).data("game"), cy.play(`data-moves="1"`).data("game")

		ada.post("/history/delete").want(http.StatusSeeOther)
		page := c.stranger().get(race).want(http.StatusOK, `data-phase="1"`)
		wantEqual(t, "the names", page.names(), "Player 1 Bo Cy")
		wantEqual(t, "their games", [3]string{gameInLane(page.markup, 0), gameInLane(page.markup, 1), gameInLane(page.markup, 2)}, [3]string{"", bos, cys})
		wantEqual(t, "what a rival is told", cy.get(race).placeInLane(0), "Left the race")

		bo.post("/games/" + bos + "/delete").want(http.StatusSeeOther)
		wantEqual(t, "the winner", cy.winners(race), "Cy")
		cy.get(race).want(http.StatusOK, "Everyone else left the race.")
	})
}

func TestAStalledRaceCountsDownAndEndsUnwatched(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, ada, bo := tinyRace(c)
		ada.finish()
		wantCountdown := func() {
			t.Helper()
			ends := strconv.FormatInt(time.Now().Add(contest.StallTime).UnixMilli(), 10)
			bo.get(race).want(http.StatusOK).lacks("Nobody is moving")
			l := bo.follow(race + "/ws")
			wantEqual(t, "the countdown's end", l.until("Nobody is moving").data("ends"), ends)
			check(t, l.conn.Close())
			ada.get(race).want(http.StatusOK, "Nobody is moving", "your score stands")
		}
		wantCountdown()
		bo.play(`data-moves="1"`)
		deadline := time.Now().Add(contest.StallTime)
		wantCountdown()

		ending := func() contest.Ending {
			synctest.Wait()
			stored, err := c.server.store.Race(t.Context(), path.Base(race))
			check(t, err)
			return stored.Ending
		}
		time.Sleep(time.Until(deadline) - time.Millisecond)
		wantEqual(t, "the ending in the last millisecond", ending(), "")
		time.Sleep(time.Millisecond)
		wantEqual(t, "the ending before anyone looks", ending(), contest.Stalled)
		bo.get(race).want(http.StatusOK, "Nobody moved for two minutes").lacks("Left the race", "Nobody is moving")
	})
}

func TestAResultSaysWhyItWasDecided(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		race, ada, bo := tinyRace(c)
		ada.finish()
		bo.finish()
		ada.get(race).want(http.StatusOK, "Nobody had a move left")

		race, _ = c.underWay("1m", "Ada", "Bo")
		c.restartAt("2000-01-01 06:00:00")
		ada.get(race).want(http.StatusOK, "The time ran out")
	})
}

func TestNobodyWaitsForALeaver(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		ada, bo, cy := c.stranger(), c.stranger(), c.stranger()
		race := ada.post("/races", "goal", "2048", "size", "2").location()
		bo.post(race + "/join")
		cy.post(race + "/join")
		startAll(race, []*guest{ada, bo, cy})
		time.Sleep(contest.Countdown)
		cy.post(race + "/leave")
		ada.finish()
		bo.finish()
		ada.get(race).want(http.StatusOK, "Nobody had a move left")
	})
}

func TestARematchIsOfferedOnlyUntilItStarts(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		race, racers := c.underWay("512", "Ada", "Bo")
		ada, bo, reader := racers[0], racers[1], c.stranger()
		bo.post(race + "/leave").want(http.StatusSeeOther)
		next := ada.post(race + "/rematch").location()
		reader.get(race).want(http.StatusOK, "Join the rematch")
		bo.post(race + "/rematch").want(http.StatusSeeOther)
		startAll(next, racers)
		reader.get(race).want(http.StatusOK, "Go to the rematch", next).lacks("Join the rematch")
		bo.post(next + "/leave").want(http.StatusSeeOther)
		reader.get(race).want(http.StatusOK, "The rematch’s result", next).lacks("Join the rematch")
	})
}
