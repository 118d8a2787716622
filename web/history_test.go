package web

import (
	"archive/zip"
	"io"
	"net/http"
	"strings"
	"testing"

	"live2048/game/record"
)

const perPage = 18

func TestHistoryIsPagedAndFiltered(t *testing.T) {
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	s.visitor().get("/history").want(http.StatusOK, "No games yet")
	v := s.player("rules", "original", "size", "2")
	v.get("/history").want(http.StatusOK, "No games yet")
	l := v.dial("/ws")
	for range perPage {
		l.playUntil(`data-status="over"`)
		l.ask("new")
	}
	best := l.ask("ping").text("best")
	v.post("/games", "position", "2,2,0/0,0,0")
	l.ask("left")

	const entry = `<li class="entry">`
	first := v.get("/history").want(http.StatusOK, `rel="next"`, "18 of 18", "The highest is "+best, "Practice")
	wantEqual(t, "the games on page 1", first.count(entry), perPage)
	wantEqual(t, "the games on page 2", v.get("/history?page=2").count(entry), 1)
	wantEqual(t, "the 2x3 games", v.get("/history?size=2x3").count(entry), 1)
	wantEqual(t, "the original games", v.get("/history?rules=original").count(entry), perPage)
	v.get("/history?rules=roomy").want(http.StatusOK, "No games with these rules")
	for _, query := range []string{"page=0", "page=x", "page=99999999999999999999", "size=9", "rules=x"} {
		v.get("/history?" + query).want(http.StatusBadRequest)
	}
}

func TestAnUnfinishedGameCanBeResumed(t *testing.T) {
	v := startSite(t).player()
	l := v.dial("/ws")
	left := l.playUntil(`data-moves="9"`)
	l.ask("new")
	v.get("/history").want(http.StatusOK, left.data("game")+"/resume")
	wantEqual(t, "where resuming leads", v.post("/games/"+left.data("game")+"/resume").location(), "/")
	wantEqual(t, "the open tab's board", l.until(left.data("game")).data("cells"), left.data("cells"))
	l.playUntil(`data-moves="10"`)
}

func TestAnExportedGameImportsAsTheSameGame(t *testing.T) {
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	owner := s.player("rules", "roomy", "size", "5x6")
	last := owner.dial("/ws").playUntil(`data-moves="150"`)
	text := string(owner.get("/games/" + last.data("game") + "/record").want(http.StatusOK).markup)

	v := s.visitor()
	for _, path := range []string{v.post("/import", "record", text).location(), v.upload([]byte(text)).location()} {
		page := v.get(path).want(http.StatusOK, "Imported")
		wantEqual(t, "the board", page.data("cells")+page.data("score"), last.data("cells")+last.data("score"))
		wantEqual(t, "the record", string(v.get(path+"/record").markup), text)
		v.post(path+"/resume").want(http.StatusBadRequest, "cannot be resumed")
	}
	v.post("/games", "rules", "roomy", "size", "5x6")
	wantEqual(t, "the best", v.get("/").text("best"), "0")
}

func TestABrokenRecordStoresNothing(t *testing.T) {
	s := startSite(t)
	v, replay := s.finishedGame()
	lines := strings.Split(string(v.get(replay+"/record").markup), "\n")
	lines[7] = "3. left 8 r1c1 +0s"
	broken := strings.Join(lines, "\n")

	stranger := s.visitor()
	page := stranger.post("/import", "record", broken).want(http.StatusBadRequest, broken)
	if reason := page.find(`refusal"[^>]*>([^<]*)`); !strings.Contains(strings.ToLower(reason), "move 3") {
		t.Errorf("the reason is %q", reason)
	}
	stranger.post("/import").want(http.StatusBadRequest)
	stranger.get("/history").want(http.StatusOK, "No games yet")
	stranger.upload(make([]byte, record.MaxBytes+1)).want(http.StatusBadRequest)
}

func TestAllGamesDownloadAsRecords(t *testing.T) {
	v, _ := startSite(t).finishedGame()
	v.post("/games", "position", "2,0/0,0")
	v.post("/commands", "do", "right")
	v.post("/games")
	body := v.get("/history/download").want(http.StatusOK).markup
	archive, err := zip.NewReader(strings.NewReader(string(body)), int64(len(body)))
	check(t, err)
	wantEqual(t, "the number of files", len(archive.File), 2)
	for _, entry := range archive.File {
		file, err := entry.Open()
		check(t, err)
		text, _ := io.ReadAll(file)
		_, err = record.Parse(text)
		check(t, err)
	}
}

func TestDeletingAGameTakesItsBestAlong(t *testing.T) {
	s := startSite(t)
	v, current := s.finishedGame()
	l := v.dial("/ws")
	v.post(current + "/delete").want(http.StatusSeeOther)
	wantEqual(t, "the best after deleting the current game", l.until(`data-moves="0"`).text("best"), "0")

	earlier := "/games/" + l.playUntil(`data-status="over"`).data("game")
	l.ask("new")
	v.post(earlier + "/delete").want(http.StatusSeeOther)
	wantEqual(t, "the best after deleting an earlier game", l.ask("ping").text("best"), "0")
	v.get(current).want(http.StatusNotFound)
	v.get(earlier).want(http.StatusNotFound)
}

func TestDeletingAGameIsConfirmedOnce(t *testing.T) {
	const confirmation = "The game has been deleted."
	s := startSite(t)
	v, replay := s.finishedGame()
	stranger := s.player()
	stranger.post(replay + "/delete").want(http.StatusForbidden)
	stranger.get("/history").want(http.StatusOK).lacks(confirmation)
	followRedirect(v, v.post(replay+"/delete")).want(http.StatusOK, confirmation)
	v.get("/history").want(http.StatusOK).lacks(confirmation)
}

func TestTheHistoryOffersTheReviewOfAWonOrLeftGame(t *testing.T) {
	v := startSite(t).player("position", "1024,1024,0/0,0,0")
	l := v.dial("/ws")
	review := "/games/" + l.ask("left").data("game") + "/review"
	v.get("/history").want(http.StatusOK, review)
	v.get(review).want(http.StatusOK)

	l.ask("continue")
	v.get("/history").want(http.StatusOK).lacks(review)
	l.ask("new")
	v.get("/history").want(http.StatusOK, review)
	v.get(review).want(http.StatusOK)
}

func TestOneMoveIsSingular(t *testing.T) {
	v := startSite(t).player("position", "2,2/0,0")
	replay := "/games/" + v.dial("/ws").ask("left").data("game")
	for _, path := range []string{"/history", replay} {
		v.get(path).want(http.StatusOK, "1 move").lacks("1 moves")
	}
}

func TestDeletingEverything(t *testing.T) {
	s := startSite(t)
	v, replay := s.finishedGame()
	watch := v.watchPath()
	playing, watching := v.dial("/ws"), s.visitor().dial(watch+"/ws")
	v.post("/history/delete").want(http.StatusSeeOther)
	playing.wantClose(4404)
	watching.wantClose(4404)
	v.get(replay).want(http.StatusNotFound)
	v.get(watch).want(http.StatusNotFound)
	v.get("/").want(http.StatusOK, `data-moves="0"`)
}

func TestADeviceLinkWorksOnceAndOnlyWhenConfirmed(t *testing.T) {
	s := startSite(t)
	first := s.player()
	playing := first.dial("/ws")
	current := playing.playUntil(`data-moves="3"`)
	link := first.post("/continue").location()
	first.get(link).want(http.StatusOK, s.url+link)
	first.get(link+"/qr").want(http.StatusOK, "<svg")

	wantEqual(t, "a preview's cookie", s.visitor().get(link).want(http.StatusOK, "Continue here?").header.Get("Set-Cookie"), "")
	second, _ := s.finishedGame()
	second.get(link).want(http.StatusOK, "games of its own")
	second.post(link).want(http.StatusSeeOther)
	wantEqual(t, "the second device's game", second.get("/").data("game"), current.data("game"))
	second.dial("/ws").playUntil(`data-moves="4"`)
	playing.until(`data-moves="4"`)

	s.visitor().post(link).want(http.StatusNotFound, "has been used or has expired")
}

func TestBestsAndTilesCountTheCurrentGame(t *testing.T) {
	v := startSite(t).player("size", "6")
	l := v.dial("/ws")
	for _, power := range []string{"4", "5", "6"} {
		reached := l.playUntil(`data-v="` + power + `"`)
		page := v.get("/history").want(http.StatusOK, "1 of 1")
		wantEqual(t, "the best", page.find(`(?s)<h2>Bests.*?class="figure">([^<]*)`), reached.text("score"))
		wantEqual(t, "the largest tile's power", page.find(`(?s)<h2>Tiles reached.*?data-v="(\d+)"`), power)
	}
}

func TestNoUntouchedGameCollectsInMyGames(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Bo")
		ada := racers[0]
		played := ada.play(`data-moves="1"`).data("game")
		ada.command("new")
		ada.post("/daily").want(http.StatusSeeOther)
		startAll(race, racers)
		ada.post(race + "/leave").want(http.StatusSeeOther)
		ada.post("/games", "size", "5").want(http.StatusSeeOther)
		ada.post("/games/" + played + "/practice").want(http.StatusSeeOther)
		c.restartAt("2000-01-02 00:00:00")
		wantEqual(t, "the number of games", ada.listedGames(), 1)
		wantEqual(t, "the download", downloaded(ada.visitor), played)
	})
}
