package web

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/contest"
)

func TestTheDailyGivesEveryoneTheSameLuckOnce(t *testing.T) {
	skipIfShort(t)
	inCalendar(t, func(t *testing.T, c calendar) {
		ada, bo := c.named("Ada", "size", "5"), c.stranger()
		ordinary := ada.play(`data-moves="5"`)
		wantEqual(t, "where the daily leads", ada.post("/daily").location(), "/")
		bo.post("/daily")
		wantEqual(t, "the start", ada.get("/").data("cells"), bo.get("/").data("cells"))
		attempt := ada.play(`data-moves="20"`)
		wantEqual(t, "the board after the same keys", bo.play(`data-moves="20"`).data("cells"), attempt.data("cells"))

		for _, help := range []string{"undo", "hint", "auto 1"} {
			answer := ada.command(help)
			wantEqual(t, "whether "+help+" is refused", answer.has("without undo, hints or autoplay") && answer.data("hint") == "", true)
		}
		wantEqual(t, "the game that has waited", ada.command("new").data("cells"), ordinary.data("cells"))
		ada.post("/daily")
		wantEqual(t, "the resumed attempt", ada.get("/").data("cells"), attempt.data("cells"))

		end := ada.finish()
		ada.post("/daily")
		wantEqual(t, "a second try", ada.get("/").data("cells"), end.data("cells"))
		ada.get("/daily").want(http.StatusOK, "live2048 daily 2000-01-01: ", c.url+"/daily")
		wantEqual(t, "the ordinary leaderboard", len(ada.get("/leaderboard").rows()), 0)
		ada.post("/daily/leave")
		wantEqual(t, "the game afterwards", ada.get("/").data("game"), ordinary.data("game"))

		ada.post("/games/" + end.data("game") + "/delete").want(http.StatusSeeOther)
		ada.post("/daily").want(http.StatusForbidden, "had today’s attempt")
		wantEqual(t, "the results after deleting", len(ada.get("/daily").rows()), 0)
	})
}

func TestTheDailyEndsAtMidnight(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		c.restartAt("2000-01-01 23:59:59.999")
		g, reader := c.named("Ada", "size", "5"), c.stranger()
		ordinary := g.get("/").data("game")
		g.post("/daily")
		l := g.dial("/ws")
		last := l.playUntil(`data-moves="15"`)
		replay := "/games/" + last.data("game")
		for _, v := range []*guest{g, reader} {
			for _, part := range []string{"", "/frames", "/record", "/review"} {
				v.get(replay+part).want(http.StatusForbidden, "2000-01-02 00:00")
			}
			v.post(replay + "/practice").want(http.StatusForbidden)
		}
		wantResult := func(path, link string) {
			t.Helper()
			wantEqual(t, path, fmt.Sprint(reader.get(path).rows()), fmt.Sprint([]rankedRow{{"1", "Ada", link, last.data("score")}}))
		}
		wantResult("/daily", "")
		reader.get("/daily?day=2000-01-02").want(http.StatusBadRequest)

		time.Sleep(time.Millisecond)
		reader.get(replay).want(http.StatusOK)
		wantResult("/daily?day=2000-01-01", replay)
		wantEqual(t, "the new day's results", len(reader.get("/daily").rows()), 0)
		wantEqual(t, "the open page", l.until("Time is up").data("status"), "over")
		for range 4 {
			wantEqual(t, "the moves after midnight", l.press().data("moves"), "15")
		}

		g.post("/daily")
		l.until(`data-moves="0"`)
		wantEqual(t, "the game that has waited two days", l.ask("new").data("game"), ordinary)
	})
}

func TestTheDateDoesNotGiveTheDailysSeed(t *testing.T) {
	var challenges [2]contest.Contest
	for i := range challenges {
		inCalendar(t, func(t *testing.T, c calendar) {
			var err error
			challenges[i], err = c.server.store.TodaysDaily(t.Context())
			check(t, err)
		})
	}
	wantEqual(t, "the day", challenges[0].Key, challenges[1].Key)
	wantEqual(t, "whether two sites share a seed", challenges[0].Seed == challenges[1].Seed, false)
}

func TestTodaysAttemptCanBeDeleted(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g := c.named("Ada")
		ordinary := g.play(`data-moves="3"`).data("game")
		g.post("/daily").want(http.StatusSeeOther)
		deletion := "/games/" + g.play(`data-moves="20"`).data("game") + "/delete"
		wantEqual(t, "the results", len(g.get("/daily").want(http.StatusOK, deletion).rows()), 1)

		g.post(deletion).want(http.StatusSeeOther)
		wantEqual(t, "the game afterwards", g.get("/").data("game"), ordinary)
		g.get("/daily").want(http.StatusOK, "and deleted it", "first place is there").lacks("Play today’s challenge")
		c.restartAt("2000-01-02 00:00:00")
		g.get("/daily?day=2000-01-01").want(http.StatusOK, "You deleted your attempt").lacks("did not play", "first place is there")
		g.post("/daily").want(http.StatusSeeOther)
	})
}

func TestTheDailyShowsAStreakAndAStanding(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		ada, bo := c.stranger(), c.stranger()
		ada.post("/daily")
		ada.get("/daily").lacks("in a row")
		ada.play(`data-moves="1"`)
		c.restartAt("2000-01-02 08:00:00")
		ada.get("/daily").want(http.StatusOK, "1 day in a row")
		for _, g := range []*guest{ada, bo} {
			g.post("/daily")
			g.play(`data-moves="4"`)
		}
		ada.get("/daily").want(http.StatusOK, "2 days in a row").lacks("Coach (")
		ada.finish()
		ada.get("/daily").want(http.StatusOK, "No. 1 of 2", "Coach (Easy)", "Coach (Expert)")
		c.restartAt("2000-01-04 00:00:00")
		bo.get("/daily?day=2000-01-02").want(http.StatusOK, "No. 2 of 2").lacks("in a row")
	})
}

func TestADailyThatIsDeletedWithoutAMoveWasNoAttempt(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		ada := c.named("Ada")
		ada.post("/daily").want(http.StatusSeeOther)
		ada.post("/games/" + ada.get("/").data("game") + "/delete").want(http.StatusSeeOther)
		ada.get("/daily").want(http.StatusOK, "Play today’s challenge").lacks("in a row")
		ada.post("/games/" + ada.playDaily("1") + "/delete").want(http.StatusSeeOther)
		ada.get("/daily").want(http.StatusOK, "1 day in a row", "had today’s attempt")
	})
}

func TestGoingOnAfterMidnightStartsNoOtherDay(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada := c.named("Ada")
		attempt := ada.playDaily("3")
		day := ada.get("/daily").want(http.StatusOK, "Go on with your attempt").find(`name="day" value="([^"]+)"`)
		c.restartAt("2000-01-02 00:00:01")
		ada.get(ada.post("/daily", "day", day).location()).want(http.StatusOK, "This day’s challenge is over", "Today’s challenge")
		wantEqual(t, "the current game", ada.get("/").data("game"), attempt)
	})
}
