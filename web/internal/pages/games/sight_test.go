package games_test

import (
	"archive/zip"
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

// downloaded returns the keys of the games in the download of all games.
func downloaded(v *webtest.Visitor) string {
	v.T.Helper()
	body := v.Get("/history/download").Want(http.StatusOK).Markup
	archive, err := zip.NewReader(strings.NewReader(string(body)), int64(len(body)))
	webtest.Check(v.T, err)
	var keys []string
	for _, file := range archive.File {
		keys = append(keys, webtest.Markup(file.Name).Find(`^live2048-\d+-\d+-\d+-(.+)\.txt$`))
	}
	return strings.Join(keys, " ")
}

func TestAContestsGameIsSealedUntilTheContestEnds(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("1m", "Ada", "Bo", "Cy")
		ada := racers[0]
		ordinary := ada.Play(`data-moves="3"`).Data("game")
		ada.Post("/daily").Want(http.StatusSeeOther)
		daily := ada.Finish().Data("game")
		webtest.StartAll(race, racers)
		time.Sleep(contest.Countdown)
		raced := ada.Play(`data-moves="3"`).Data("game")
		ada.Post(race + "/leave").Want(http.StatusSeeOther)

		webtest.WantEqual(t, "the download during both", downloaded(ada.Visitor), ordinary)
		for _, g := range []*webtest.Guest{ada, racers[1], c.Stranger()} {
			for _, part := range []string{"", "/frames", "/record", "/review", "/mistakes", "/judgement", "/timeline"} {
				g.Get("/games/"+raced+part).Want(http.StatusForbidden, "when the contest ends")
			}
			g.Post("/games/" + raced + "/practice").Want(http.StatusForbidden)
			g.Get(race).Want(http.StatusOK).Lacks("/games/" + raced)
		}

		c.RestartAt("2000-01-01 00:01:05")
		c.Stranger().Get("/games/" + raced).Want(http.StatusOK)
		webtest.WantEqual(t, "the download after the race", downloaded(ada.Visitor), ordinary+" "+raced)
		c.RestartAt("2000-01-02 00:00:00")
		webtest.WantEqual(t, "the download on the next day", downloaded(ada.Visitor), ordinary+" "+daily+" "+raced)
	})
}

func TestOnlyRacersSeeTheStartDuringTheCountdown(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Bo")
		ada, reader := c.Online("Ada", 1), c.Stranger()
		c.Sockets()
		public, private := reader.FirstInLobby(), ada.WatchPath()
		reader.Get(public).Want(http.StatusOK)
		ada.Post(race + "/join").Want(http.StatusSeeOther)
		webtest.StartAll(race, append(racers, ada))

		start := ada.Get(race).Want(http.StatusOK, `class="tile"`).Data("cells")
		for _, path := range []string{race, public, private, "/watch", "/watch/tv"} {
			reader.Get(path).Want(http.StatusOK).Lacks(start)
		}
		boards, spectator := reader.Follow(race+"/ws"), reader.Follow(private+"/ws")
		webtest.WantEqual(t, "whether the race's first frame holds a tile", boards.Until("data-cells").Has(`class="tile"`), false)
		time.Sleep(contest.Countdown)
		boards.Until(start)
		spectator.Until(ada.Play(`data-moves="1"`).Data("cells"))
		reader.Get(public).Want(http.StatusNotFound)
		webtest.WantEqual(t, "the lobby during the race", reader.Get("/watch").Names(), "")
	})
}

func TestTheOwnerOfARankedWinIsToldThatItIsPublic(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		const private, public = "Only you can see this replay", "anyone can see the replay up to the winning move"
		g, reader := c.Named("Ada", "size", "8"), c.Stranger()
		replay := "/games/" + g.Play(`data-moves="1"`).Data("game")
		g.Get(replay).Want(http.StatusOK, private).Lacks(public)
		g.Play(`data-status="won"`)
		g.Get(replay).Want(http.StatusOK, public).Lacks(private)
		reader.Get(replay).Want(http.StatusOK).Lacks(private, public)

		g.Post("/profile", "name", "Ada").Want(http.StatusSeeOther)
		g.Get(replay).Want(http.StatusOK, private).Lacks(public)
		reader.Get(replay).Want(http.StatusNotFound)
	})
}

func TestWhatIsNoLongerShownSaysWhy(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		g, reader := c.Online("Ada", 2), c.Stranger()
		c.Sockets()
		public := reader.FirstInLobby()
		g.Post("/profile", "name", "Ada").Want(http.StatusSeeOther)
		reader.Get(public).Want(http.StatusNotFound, "may not be public").Lacks("new link")

		replay := "/games/" + g.Get("/").Data("game")
		g.Post(replay + "/delete").Want(http.StatusSeeOther)
		g.Get(replay+"/frames").Want(http.StatusNotFound, "may have been deleted")
	})
}
