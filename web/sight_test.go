package web

import (
	"archive/zip"
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
)

// downloaded returns the keys of the games in the download of all games.
func downloaded(v *visitor) string {
	v.t.Helper()
	body := v.get("/history/download").want(http.StatusOK).markup
	archive, err := zip.NewReader(strings.NewReader(string(body)), int64(len(body)))
	check(v.t, err)
	var keys []string
	for _, file := range archive.File {
		keys = append(keys, markup(file.Name).find(`^live2048-\d+-\d+-\d+-(.+)\.txt$`))
	}
	return strings.Join(keys, " ")
}

func TestAContestsGameIsSealedUntilTheContestEnds(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("1m", "Ada", "Bo", "Cy")
		ada := racers[0]
		ordinary := ada.play(`data-moves="3"`).data("game")
		ada.post("/daily").want(http.StatusSeeOther)
		daily := ada.finish().data("game")
		startAll(race, racers)
		time.Sleep(contest.Countdown)
		raced := ada.play(`data-moves="3"`).data("game")
		ada.post(race + "/leave").want(http.StatusSeeOther)

		wantEqual(t, "the download during both", downloaded(ada.visitor), ordinary)
		for _, g := range []*guest{ada, racers[1], c.stranger()} {
			for _, part := range []string{"", "/frames", "/record", "/review", "/mistakes", "/judgement", "/timeline"} {
				g.get("/games/"+raced+part).want(http.StatusForbidden, "when the contest ends")
			}
			g.post("/games/" + raced + "/practice").want(http.StatusForbidden)
			g.get(race).want(http.StatusOK).lacks("/games/" + raced)
		}

		c.restartAt("2000-01-01 00:01:05")
		c.stranger().get("/games/" + raced).want(http.StatusOK)
		wantEqual(t, "the download after the race", downloaded(ada.visitor), ordinary+" "+raced)
		c.restartAt("2000-01-02 00:00:00")
		wantEqual(t, "the download on the next day", downloaded(ada.visitor), ordinary+" "+daily+" "+raced)
	})
}

func TestOnlyRacersSeeTheStartDuringTheCountdown(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Bo")
		ada, reader := c.online("Ada", 1), c.stranger()
		c.sockets()
		public, private := reader.firstInLobby(), ada.watchPath()
		reader.get(public).want(http.StatusOK)
		ada.post(race + "/join").want(http.StatusSeeOther)
		startAll(race, append(racers, ada))

		start := ada.get(race).want(http.StatusOK, `class="tile"`).data("cells")
		wantEqual(t, "the lobby", reader.get("/watch").names(), "")
		reader.get(public).want(http.StatusNotFound)
		for _, path := range []string{race, private, "/watch", "/watch/tv"} {
			reader.get(path).want(http.StatusOK).lacks(start)
		}
		sockets := []*line{reader.follow(race + "/ws"), reader.follow(private + "/ws")}
		for _, l := range sockets {
			wantEqual(t, "whether a first frame holds a tile", l.until("data-cells").has(`class="tile"`), false)
		}
		time.Sleep(contest.Countdown)
		for _, l := range sockets {
			l.until(start)
		}
		wantEqual(t, "the lobby during the race", reader.get("/watch").names(), "")
	})
}

func TestTheOwnerOfARankedWinIsToldThatItIsPublic(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		const private, public = "Only you can see this replay", "anyone can see the replay up to that move"
		g, reader := c.named("Ada", "size", "8"), c.stranger()
		replay := "/games/" + g.play(`data-moves="1"`).data("game")
		g.get(replay).want(http.StatusOK, private).lacks(public)
		g.play(`data-status="won"`)
		g.get(replay).want(http.StatusOK, public).lacks(private)
		reader.get(replay).want(http.StatusOK).lacks(private, public)

		g.post("/profile", "name", "Ada").want(http.StatusSeeOther)
		g.get(replay).want(http.StatusOK, private).lacks(public)
		reader.get(replay).want(http.StatusNotFound)
	})
}

func TestWhatIsNoLongerShownSaysWhy(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		g, reader := c.online("Ada", 2), c.stranger()
		c.sockets()
		public := reader.firstInLobby()
		g.post("/profile", "name", "Ada").want(http.StatusSeeOther)
		reader.get(public).want(http.StatusNotFound, "may not be on show").lacks("new link")

		replay := "/games/" + g.get("/").data("game")
		g.post(replay + "/delete").want(http.StatusSeeOther)
		g.get(replay+"/frames").want(http.StatusNotFound, "may have been deleted")
	})
}
