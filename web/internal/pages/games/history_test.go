package games_test

import (
	"archive/zip"
	"io"
	"net/http"
	"strings"
	"testing"

	"live2048/game/record"
	"live2048/web"
	"live2048/web/internal/webtest"
)

const perPage = 18

func TestHistoryIsPagedAndFiltered(t *testing.T) {
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	s.Visitor().Get("/history").Want(http.StatusOK, "No games yet")
	v := s.Player("rules", "original", "size", "2")
	v.Get("/history").Want(http.StatusOK, "No games yet")
	l := v.Dial("/ws")
	for range perPage {
		l.PlayUntil(`data-status="over"`)
		l.Ask("new")
	}
	best := l.Ask("ping").Text("best")
	v.Post("/games", "position", "2,2,0/0,0,0")
	l.Ask("left")

	const entry = `<li class="entry">`
	first := v.Get("/history").Want(http.StatusOK, `rel="next"`, "18 of 18", "The highest is "+best, "Practice")
	webtest.WantEqual(t, "the games on page 1", first.Count(entry), perPage)
	webtest.WantEqual(t, "the games on page 2", v.Get("/history?page=2").Count(entry), 1)
	webtest.WantEqual(t, "the 2x3 games", v.Get("/history?size=2x3").Count(entry), 1)
	webtest.WantEqual(t, "the original games", v.Get("/history?rules=original").Count(entry), perPage)
	v.Get("/history?rules=roomy").Want(http.StatusOK, "No games with these rules")
	for _, query := range []string{"page=0", "page=x", "page=99999999999999999999", "size=9", "rules=x"} {
		v.Get("/history?" + query).Want(http.StatusBadRequest)
	}
}

func TestAnUnfinishedGameCanBeResumed(t *testing.T) {
	v := webtest.Start(t).Player()
	l := v.Dial("/ws")
	left := l.PlayUntil(`data-moves="9"`)
	l.Ask("new")
	v.Get("/history").Want(http.StatusOK, left.Data("game")+"/resume")
	webtest.WantEqual(t, "where resuming leads", v.Post("/games/"+left.Data("game")+"/resume").Location(), "/")
	webtest.WantEqual(t, "the open tab's board", l.Until(left.Data("game")).Data("cells"), left.Data("cells"))
	l.PlayUntil(`data-moves="10"`)
}

func TestAnExportedGameImportsAsTheSameGame(t *testing.T) {
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	owner := s.Player("rules", "roomy", "size", "5x6")
	last := owner.Dial("/ws").PlayUntil(`data-moves="150"`)
	text := string(owner.Get("/games/" + last.Data("game") + "/record").Want(http.StatusOK).Markup)

	v := s.Visitor()
	for _, path := range []string{v.Post("/import", "record", text).Location(), v.Upload([]byte(text)).Location()} {
		page := v.Get(path).Want(http.StatusOK, "Imported")
		webtest.WantEqual(t, "the board", page.Data("cells")+page.Data("score"), last.Data("cells")+last.Data("score"))
		webtest.WantEqual(t, "the record", string(v.Get(path+"/record").Markup), text)
		v.Post(path+"/resume").Want(http.StatusBadRequest, "cannot be resumed")
	}
	v.Post("/games", "rules", "roomy", "size", "5x6")
	webtest.WantEqual(t, "the best", v.Get("/").Text("best"), "0")
}

func TestABrokenRecordStoresNothing(t *testing.T) {
	s := webtest.Start(t)
	v, replay := s.FinishedGame()
	lines := strings.Split(string(v.Get(replay+"/record").Markup), "\n")
	lines[7] = "3. left 8 r1c1 +0s"
	broken := strings.Join(lines, "\n")

	stranger := s.Visitor()
	page := stranger.Post("/import", "record", broken).Want(http.StatusBadRequest, broken)
	if reason := page.Find(`refusal"[^>]*>([^<]*)`); !strings.Contains(strings.ToLower(reason), "move 3") {
		t.Errorf("the reason is %q", reason)
	}
	stranger.Post("/import").Want(http.StatusBadRequest)
	stranger.Get("/history").Want(http.StatusOK, "No games yet")
	stranger.Upload(make([]byte, record.MaxBytes+1)).Want(http.StatusBadRequest)
}

func TestAllGamesDownloadAsRecords(t *testing.T) {
	v, _ := webtest.Start(t).FinishedGame()
	v.Post("/games", "position", "2,0/0,0")
	v.Post("/commands", "do", "right")
	v.Post("/games")
	body := v.Get("/history/download").Want(http.StatusOK).Markup
	archive, err := zip.NewReader(strings.NewReader(string(body)), int64(len(body)))
	webtest.Check(t, err)
	webtest.WantEqual(t, "the number of files", len(archive.File), 2)
	for _, entry := range archive.File {
		file, err := entry.Open()
		webtest.Check(t, err)
		text, _ := io.ReadAll(file)
		_, err = record.Parse(text)
		webtest.Check(t, err)
	}
}

func TestDeletingAGameTakesItsBestAlong(t *testing.T) {
	s := webtest.Start(t)
	v, current := s.FinishedGame()
	l := v.Dial("/ws")
	v.Post(current + "/delete").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the best after deleting the current game", l.Until(`data-moves="0"`).Text("best"), "0")

	earlier := "/games/" + l.PlayUntil(`data-status="over"`).Data("game")
	l.Ask("new")
	v.Post(earlier + "/delete").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the best after deleting an earlier game", l.Ask("ping").Text("best"), "0")
	v.Get(current).Want(http.StatusNotFound)
	v.Get(earlier).Want(http.StatusNotFound)
}

func TestDeletingAGameIsConfirmedOnce(t *testing.T) {
	const confirmation = "The game has been deleted."
	s := webtest.Start(t)
	v, replay := s.FinishedGame()
	stranger := s.Player()
	stranger.Post(replay + "/delete").Want(http.StatusForbidden)
	stranger.Get("/history").Want(http.StatusOK).Lacks(confirmation)
	followRedirect(v, v.Post(replay+"/delete")).Want(http.StatusOK, confirmation)
	v.Get("/history").Want(http.StatusOK).Lacks(confirmation)
}

func TestTheHistoryOffersTheReviewOfAWonOrLeftGame(t *testing.T) {
	v := webtest.Start(t).Player("position", "1024,1024,0/0,0,0")
	l := v.Dial("/ws")
	review := "/games/" + l.Ask("left").Data("game") + "/review"
	v.Get("/history").Want(http.StatusOK, review)
	v.Get(review).Want(http.StatusOK)

	l.Ask("continue")
	v.Get("/history").Want(http.StatusOK).Lacks(review)
	l.Ask("new")
	v.Get("/history").Want(http.StatusOK, review)
	v.Get(review).Want(http.StatusOK)
}

func TestOneMoveIsSingular(t *testing.T) {
	v := webtest.Start(t).Player("position", "2,2/0,0")
	replay := "/games/" + v.Dial("/ws").Ask("left").Data("game")
	for _, path := range []string{"/history", replay} {
		v.Get(path).Want(http.StatusOK, "1 move").Lacks("1 moves")
	}
}

func TestDeletingEverything(t *testing.T) {
	s := webtest.Start(t)
	v, replay := s.FinishedGame()
	watch := v.WatchPath()
	playing, watching := v.Dial("/ws"), s.Visitor().Dial(watch+"/ws")
	v.Post("/history/delete").Want(http.StatusSeeOther)
	playing.WantClose(4404)
	watching.WantClose(4404)
	v.Get(replay).Want(http.StatusNotFound)
	v.Get(watch).Want(http.StatusNotFound)
	v.Get("/").Want(http.StatusOK, `data-moves="0"`)
}

func TestADeviceLinkWorksOnceAndOnlyWhenConfirmed(t *testing.T) {
	s := webtest.Start(t)
	first := s.Player()
	playing := first.Dial("/ws")
	current := playing.PlayUntil(`data-moves="3"`)
	link := first.Post("/continue").Location()
	first.Get(link).Want(http.StatusOK, s.URL+link)
	first.Get(link+"/qr").Want(http.StatusOK, "<svg")

	webtest.WantEqual(t, "a preview's cookie", s.Visitor().Get(link).Want(http.StatusOK, "Continue here?").Header.Get("Set-Cookie"), "")
	second, _ := s.FinishedGame()
	second.Get(link).Want(http.StatusOK, "Keep this browser’s games too")
	second.Post(link).Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the second device's game", second.Get("/").Data("game"), current.Data("game"))
	second.Dial("/ws").PlayUntil(`data-moves="4"`)
	playing.Until(`data-moves="4"`)

	s.Visitor().Post(link).Want(http.StatusNotFound, "has been used or has expired")
}

func TestBestsAndTilesCountTheCurrentGame(t *testing.T) {
	v := webtest.Start(t).Player("size", "6")
	l := v.Dial("/ws")
	for _, power := range []string{"4", "5", "6"} {
		reached := l.PlayUntil(`data-v="` + power + `"`)
		page := v.Get("/history").Want(http.StatusOK, "1 of 1")
		webtest.WantEqual(t, "the best", page.Find(`(?s)<h2>Bests.*?class="figure">([^<]*)`), reached.Text("score"))
		webtest.WantEqual(t, "the largest tile's power", page.Find(`(?s)<h2>Tiles reached.*?data-v="(\d+)"`), power)
	}
}

func TestNoUntouchedGameCollectsInMyGames(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Bo")
		ada := racers[0]
		played := ada.Play(`data-moves="1"`).Data("game")
		ada.Command("new")
		ada.Post("/daily").Want(http.StatusSeeOther)
		webtest.StartAll(race, racers)
		ada.Post(race + "/leave").Want(http.StatusSeeOther)
		ada.Post("/games", "size", "5").Want(http.StatusSeeOther)
		ada.Post("/games/" + played + "/practice").Want(http.StatusSeeOther)
		c.RestartAt("2000-01-02 00:00:00")
		webtest.WantEqual(t, "the number of games", ada.ListedGames(), 1)
		webtest.WantEqual(t, "the download", downloaded(ada.Visitor), played)
	})
}
