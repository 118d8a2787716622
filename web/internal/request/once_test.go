package request_test

import (
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	"live2048/web/internal/webtest"
)

func TestAFormThatIsSentTwiceGivesItsFirstAnswer(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada", "size", "2x3")
		replay := "/games/" + g.Finish().Data("game")
		text := string(g.Get(replay + "/record").Markup)
		state := func() string {
			page := g.Get("/")
			return page.Data("game") + " after " + page.Data("moves") + " moves, of " + strconv.Itoa(g.ListedGames())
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
			fields := append([]string{"once", g.Get(form.page).Once()}, form.fields...)
			first, before := g.Post(form.path, fields...).Location(), state()
			webtest.WantEqual(t, "the second answer to "+form.path, g.Post(form.path, fields...).Location(), first)
			webtest.WantEqual(t, "the game after a second "+form.path, state(), before)
		}
		g.Post(replay+"/delete", "once", g.Get("/history").Once()).Want(http.StatusNotFound)
	})
}

func TestFormsThatArriveTogetherCountOnce(t *testing.T) {
	v := webtest.Start(t).Player()
	fields := []string{"once", v.Get("/races").Once()}
	var answers [4]webtest.Reply
	var all sync.WaitGroup
	for i := range answers {
		all.Go(func() { answers[i] = v.Post("/races", fields...) })
	}
	all.Wait()
	for _, answer := range answers {
		webtest.WantEqual(t, "the answer", answer.Location(), answers[0].Location())
	}
}

func TestAFormIsRememberedOverARestartUnlessItWasRefused(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada")
		host := racers[0]
		once := host.Get("/races").Once()
		other := host.Post("/races", "once", once).Location()
		host.Post(race+"/start", "once", once).Want(http.StatusConflict, "at least two")

		c.RestartAt("2000-01-01 00:30:00")
		webtest.WantEqual(t, "the answer after the restart", host.Post("/races", "once", once).Location(), other)
		webtest.WantEqual(t, "whether other fields are another form", host.Post("/races", "once", once, "goal", "1m").Location() != other, true)
		c.Stranger().Post(race + "/join").Want(http.StatusSeeOther)
		host.Post(race+"/start", "once", once).Want(http.StatusSeeOther)
		host.Get(race).Want(http.StatusOK, `data-phase="running"`)
	})
}

func TestLeavingTheDailyTwiceLeadsToTheWaitingGame(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Stranger()
		g.Get("/")
		waiting := g.Play(`data-moves="3"`).Data("game")
		for name, leave := range map[string]func(daily string){
			"the button":       func(daily string) { g.Post("/commands", "do", "new", "game", daily).Want(http.StatusSeeOther) },
			"the results page": func(string) { g.Post("/daily/leave", "day", "2000-01-01").Want(http.StatusSeeOther) },
		} {
			g.Post("/daily").Want(http.StatusSeeOther)
			daily := g.Get("/").Data("game")
			leave(daily)
			leave(daily)
			webtest.WantEqual(t, "the game after two presses of "+name, g.Get("/").Data("game"), waiting)
		}
	})
}

func TestAFormThatItsPageHasGivenUpOnIsRefused(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		played, link := g.Play(`data-moves="3"`).Data("game"), g.WatchPath()
		until := strconv.FormatInt(time.Now().Add(time.Second).UnixMilli(), 10)
		g.Post("/commands", "do", "undo", "until", until).Want(http.StatusSeeOther)

		time.Sleep(time.Second)
		for _, path := range []string{"/games", "/share", "/daily", "/races", "/commands", "/games/" + played + "/delete", "/history/delete"} {
			for _, once := range []string{"", g.Get("/new").Once()} {
				g.Post(path, "do", "undo", "until", until, "once", once).Want(http.StatusRequestTimeout, "nothing was changed")
			}
		}
		g.Get("/").Want(http.StatusOK, `data-game="`+played, `data-moves="2"`, link).Lacks("Your race")
	})
}

func TestAOnceThatOthersCouldGuessIsRefused(t *testing.T) {
	webtest.Start(t).Visitor().Post("/games", "once", "7").Want(http.StatusBadRequest, "at least 16 characters")
}

func TestARacerWithoutScriptsStaysOnTheRacesPage(t *testing.T) {
	s := webtest.Start(t)
	host, guest := s.Player(), s.Player()
	race := host.Post("/races").Location()
	guest.Post(race + "/join").Want(http.StatusSeeOther)
	host.Post(race + "/start").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "where an arrow leads", host.Post("/commands", "do", "left", "game", host.Get(race).Data("game")).Location(), race)
}
