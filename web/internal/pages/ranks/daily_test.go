package ranks_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func TestTheDailyGivesEveryoneTheSameLuckOnce(t *testing.T) {
	webtest.SkipIfShort(t)
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, bo := c.Named("Ada", "size", "5"), c.Stranger()
		ordinary := ada.Play(`data-moves="5"`)
		webtest.WantEqual(t, "where the daily leads", ada.Post("/daily").Location(), "/")
		bo.Post("/daily")
		webtest.WantEqual(t, "the start", ada.Get("/").Data("cells"), bo.Get("/").Data("cells"))
		attempt := ada.Play(`data-moves="20"`)
		webtest.WantEqual(t, "the board after the same keys", bo.Play(`data-moves="20"`).Data("cells"), attempt.Data("cells"))

		for _, help := range []string{"undo", "hint", "auto 1"} {
			answer := ada.Command(help)
			webtest.WantEqual(t, "whether "+help+" is refused", answer.Has("without undo, hints or autoplay") && answer.Data("hint") == "", true)
		}
		webtest.WantEqual(t, "the game that has waited", ada.Command("new").Data("cells"), ordinary.Data("cells"))
		ada.Post("/daily")
		webtest.WantEqual(t, "the resumed attempt", ada.Get("/").Data("cells"), attempt.Data("cells"))

		end := ada.Finish()
		ada.Post("/daily")
		webtest.WantEqual(t, "a second try", ada.Get("/").Data("cells"), end.Data("cells"))
		ada.Get("/daily").Want(http.StatusOK, "live2048 daily 2000-01-01: ", c.URL+"/daily")
		webtest.WantEqual(t, "the ordinary leaderboard", len(ada.Get("/leaderboard").Rows()), 0)
		ada.Post("/daily/leave")
		webtest.WantEqual(t, "the game afterwards", ada.Get("/").Data("game"), ordinary.Data("game"))

		ada.Post("/games/" + end.Data("game") + "/delete").Want(http.StatusSeeOther)
		ada.Post("/daily").Want(http.StatusForbidden, "already played today’s challenge")
		webtest.WantEqual(t, "the results after deleting", len(ada.Get("/daily").Rows()), 0)
	})
}

func TestTheDailyEndsAtMidnight(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		c.RestartAt("2000-01-01 23:59:59.999")
		g, reader := c.Named("Ada", "size", "5"), c.Stranger()
		ordinary := g.Get("/").Data("game")
		g.Post("/daily")
		l := g.Dial("/ws")
		last := l.PlayUntil(`data-moves="15"`)
		replay := "/games/" + last.Data("game")
		for _, v := range []*webtest.Guest{g, reader} {
			for _, part := range []string{"", "/frames", "/record", "/review"} {
				v.Get(replay+part).Want(http.StatusForbidden, "2000-01-02 00:00")
			}
			v.Post(replay + "/practice").Want(http.StatusForbidden)
		}
		wantResult := func(path, link string) {
			t.Helper()
			webtest.WantEqual(t, path, fmt.Sprint(reader.Get(path).Rows()), fmt.Sprint([]webtest.RankedRow{{Rank: "1", Name: "Ada", Replay: link, Value: last.Data("score")}}))
		}
		wantResult("/daily", "")
		reader.Get("/daily?day=2000-01-02").Want(http.StatusBadRequest)

		time.Sleep(time.Millisecond)
		reader.Get(replay).Want(http.StatusOK)
		wantResult("/daily?day=2000-01-01", replay)
		webtest.WantEqual(t, "the new day's results", len(reader.Get("/daily").Rows()), 0)
		webtest.WantEqual(t, "the open page", l.Until("Time is up").Data("status"), "over")
		for range 4 {
			webtest.WantEqual(t, "the moves after midnight", l.Press().Data("moves"), "15")
		}

		g.Post("/daily")
		l.Until(`data-moves="0"`)
		webtest.WantEqual(t, "the game that has waited two days", l.Ask("new").Data("game"), ordinary)
	})
}

func TestTheDateDoesNotGiveTheDailysSeed(t *testing.T) {
	var challenges [2]contest.Contest
	for i := range challenges {
		webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
			var err error
			challenges[i], err = c.Server.Store.TodaysDaily(t.Context())
			webtest.Check(t, err)
		})
	}
	webtest.WantEqual(t, "the day", challenges[0].Key, challenges[1].Key)
	webtest.WantEqual(t, "whether two sites share a seed", challenges[0].Seed == challenges[1].Seed, false)
}

func TestTodaysAttemptCanBeDeleted(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		ordinary := g.Play(`data-moves="3"`).Data("game")
		g.Post("/daily").Want(http.StatusSeeOther)
		deletion := "/games/" + g.Play(`data-moves="20"`).Data("game") + "/delete"
		webtest.WantEqual(t, "the results", len(g.Get("/daily").Want(http.StatusOK, deletion).Rows()), 1)

		g.Post(deletion).Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the game afterwards", g.Get("/").Data("game"), ordinary)
		g.Get("/daily").Want(http.StatusOK, "and deleted your attempt", "could be the first").Lacks("Play today’s challenge")
		c.RestartAt("2000-01-02 00:00:00")
		g.Get("/daily?day=2000-01-01").Want(http.StatusOK, "You deleted your attempt").Lacks("did not play", "could be the first")
		g.Post("/daily").Want(http.StatusSeeOther)
	})
}

func TestTheDailyShowsAStreakAndAStanding(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		ada, bo := c.Stranger(), c.Stranger()
		ada.Post("/daily")
		ada.Get("/daily").Lacks("in a row")
		ada.Play(`data-moves="1"`)
		c.RestartAt("2000-01-02 08:00:00")
		ada.Get("/daily").Want(http.StatusOK, "1 day in a row")
		for _, g := range []*webtest.Guest{ada, bo} {
			g.Post("/daily")
			g.Play(`data-moves="4"`)
		}
		ada.Get("/daily").Want(http.StatusOK, "2 days in a row").Lacks("Coach (")
		ada.Finish()
		ada.Get("/daily").Want(http.StatusOK, "No. 1 of 2", "Coach (Easy)", "Coach (Expert)")
		c.RestartAt("2000-01-04 00:00:00")
		bo.Get("/daily?day=2000-01-02").Want(http.StatusOK, "No. 2 of 2").Lacks("in a row")
	})
}

func TestADailyThatIsDeletedWithoutAMoveWasNoAttempt(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		ada := c.Named("Ada")
		ada.Post("/daily").Want(http.StatusSeeOther)
		ada.Post("/games/" + ada.Get("/").Data("game") + "/delete").Want(http.StatusSeeOther)
		ada.Get("/daily").Want(http.StatusOK, "Play today’s challenge").Lacks("in a row")
		ada.Post("/games/" + ada.PlayDaily("1") + "/delete").Want(http.StatusSeeOther)
		ada.Get("/daily").Want(http.StatusOK, "1 day in a row", "already played today’s challenge")
	})
}

func TestGoingOnAfterMidnightStartsNoOtherDay(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada := c.Named("Ada")
		attempt := ada.PlayDaily("3")
		day := ada.Get("/daily").Want(http.StatusOK, "Continue your attempt").Find(`name="day" value="([^"]+)"`)
		c.RestartAt("2000-01-02 00:00:01")
		ada.Get(ada.Post("/daily", "day", day).Location()).Want(http.StatusOK, "This day’s challenge is over", "Today’s challenge")
		webtest.WantEqual(t, "the current game", ada.Get("/").Data("game"), attempt)
	})
}
