package web

import (
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"
)

func TestAFormThatIsSentTwiceGivesItsFirstAnswer(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g := c.named("Ada", "size", "2x3")
		replay := "/games/" + g.finish().data("game")
		text := string(g.get(replay + "/record").markup)
		state := func() string {
			page := g.get("/")
			return page.data("game") + " after " + page.data("moves") + " moves, of " + strconv.Itoa(g.listedGames())
		}
		for _, form := range []struct {
			page, path string
			fields     []string
		}{
			{"/undo", "/commands", []string{"do", "undo"}},
			{"/import", "/import", []string{"record", text}},
			{replay, replay + "/practice", []string{"move", "1"}},
			{"/new", "/games", []string{"size", "5"}},
			{"/races", "/races", nil},
			{"/history", "/continue", nil},
			{replay, replay + "/delete", nil},
		} {
			fields := append([]string{"once", g.get(form.page).once()}, form.fields...)
			first, before := g.post(form.path, fields...).location(), state()
			wantEqual(t, "the second answer to "+form.path, g.post(form.path, fields...).location(), first)
			wantEqual(t, "the game after a second "+form.path, state(), before)
		}
		g.post(replay+"/delete", "once", g.get("/history").once()).want(http.StatusNotFound)
	})
}

func TestFormsThatArriveTogetherCountOnce(t *testing.T) {
	v := startSite(t).player()
	fields := []string{"once", v.get("/races").once()}
	var answers [4]reply
	var all sync.WaitGroup
	for i := range answers {
		all.Go(func() { answers[i] = v.post("/races", fields...) })
	}
	all.Wait()
	for _, answer := range answers {
		wantEqual(t, "the answer", answer.location(), answers[0].location())
	}
}

func TestAFormIsRememberedOverARestartUnlessItWasRefused(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada")
		host := racers[0]
		once := host.get("/races").once()
		other := host.post("/races", "once", once).location()
		host.post(race+"/start", "once", once).want(http.StatusConflict, "at least two")

		c.restartAt("2000-01-01 00:30:00")
		wantEqual(t, "the answer after the restart", host.post("/races", "once", once).location(), other)
		wantEqual(t, "whether other fields are another form", host.post("/races", "once", once, "goal", "1m").location() != other, true)
		c.stranger().post(race + "/join").want(http.StatusSeeOther)
		host.post(race+"/start", "once", once).want(http.StatusSeeOther)
		host.get(race).want(http.StatusOK, `data-phase="1"`)
	})
}

func TestLeavingTheDailyTwiceLeadsToTheWaitingGame(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g := c.stranger()
		g.get("/")
		waiting := g.play(`data-moves="3"`).data("game")
		for name, leave := range map[string]func(daily string){
			"the button":       func(daily string) { g.post("/commands", "do", "new", "game", daily).want(http.StatusSeeOther) },
			"the results page": func(string) { g.post("/daily/leave", "day", "2000-01-01").want(http.StatusSeeOther) },
		} {
			g.post("/daily").want(http.StatusSeeOther)
			daily := g.get("/").data("game")
			leave(daily)
			leave(daily)
			wantEqual(t, "the game after two presses of "+name, g.get("/").data("game"), waiting)
		}
	})
}

func TestAFormThatItsPageHasGivenUpOnIsRefused(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		g := c.named("Ada")
		played, link := g.play(`data-moves="3"`).data("game"), g.watchPath()
		until := strconv.FormatInt(time.Now().Add(time.Second).UnixMilli(), 10)
		g.post("/commands", "do", "undo", "until", until).want(http.StatusSeeOther)

		time.Sleep(time.Second)
		for _, path := range []string{"/games", "/share", "/daily", "/races", "/commands", "/games/" + played + "/delete", "/history/delete"} {
			for _, once := range []string{"", g.get("/new").once()} {
				g.post(path, "do", "undo", "until", until, "once", once).want(http.StatusRequestTimeout, "nothing was changed")
			}
		}
		g.get("/").want(http.StatusOK, `data-game="`+played, `data-moves="2"`, link).lacks("Your race")
	})
}

func TestAOnceThatOthersCouldGuessIsRefused(t *testing.T) {
	startSite(t).visitor().post("/games", "once", "7").want(http.StatusBadRequest, "at least 16 characters")
}

func TestARacerWithoutScriptsStaysOnTheRacesPage(t *testing.T) {
	s := startSite(t)
	host, guest := s.player(), s.player()
	race := host.post("/races").location()
	guest.post(race + "/join").want(http.StatusSeeOther)
	host.post(race + "/start").want(http.StatusSeeOther)
	wantEqual(t, "where an arrow leads", host.post("/commands", "do", "left", "game", host.get(race).data("game")).location(), race)
}
