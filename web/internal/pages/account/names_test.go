package account_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/webtest"
)

func TestALongNameIsRefusedAndKept(t *testing.T) {
	v, long := webtest.Start(t).Player(), strings.Repeat("明", 25)
	v.Post("/profile", "name", "Ada").Want(http.StatusSeeOther)
	v.Post("/profile", "name", long, "listed", "on").Want(http.StatusBadRequest, "25 characters", long)
	v.Post("/races", "name", long).Want(http.StatusBadRequest, "25 characters", long)
	v.Get("/profile").Want(http.StatusOK, `value="Ada"`, `name="listed" aria`)
}

func TestANameStaysText(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		const name, escaped = `"><img src=x>`, `&#34;&gt;&lt;img src=x&gt;`
		g, _ := c.OnEveryList(name)
		wantText := func(where string, m webtest.Markup) {
			if strings.Contains(string(m), "<img src=x") || !strings.Contains(string(m), escaped) {
				t.Errorf("%s does not show the name as text", where)
			}
		}
		public, race := g.FirstInLobby(), g.Post("/races").Location()
		for _, path := range append([]string{"/profile", "/races", public, race}, webtest.PublicLists...) {
			wantText(path, g.Get(path).Markup)
		}
		for _, path := range []string{"/watch", "/watch/tv", public, race} {
			l := g.Follow(path + "/ws")
			wantText(path+"/ws", l.Until("data-ack"))
			l.KeepReading()
		}
		rival := c.Stranger()
		rival.Post(race + "/join")
		g.Post(race + "/start")
		wantText("the rival's race", rival.Get(race).Markup)
		time.Sleep(contest.Countdown)
		rival.Post(race + "/leave")
		wantText("the result", rival.Get(race).Want(http.StatusOK, "The winner is").Markup)
	})
}

func TestOnlyThoseWhoChooseAreListed(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, _ := c.OnEveryList("Quokka")
		public, private, reader := g.FirstInLobby(), g.WatchPath(), c.Stranger()
		byLobby := reader.Dial(public + "/ws")

		g.Post("/profile", "name", "Quokka").Want(http.StatusSeeOther)
		for _, path := range append([]string{private}, webtest.PublicLists...) {
			reader.Get(path).Want(http.StatusOK).Lacks("Quokka")
		}
		byLobby.WantClose(api.CloseGone)
		g.Get("/leaderboard?size=2x3").Want(http.StatusOK, "Quokka", "Not public")

		g.Post("/profile", "listed", "on").Want(http.StatusSeeOther)
		for _, path := range webtest.PublicLists {
			reader.Get(path).Want(http.StatusOK, "Quokka")
		}
		reader.Get(public).Want(http.StatusNotFound)

		newcomer := c.Stranger()
		newcomer.Post("/games", "size", "2")
		newcomer.Finish()
		newcomer.Post("/games")
		newcomer.Dial("/ws").KeepReading()
		webtest.WantEqual(t, "the games in the lobby", reader.Get("/watch").Count(`class="cover"`), 1)
		webtest.WantEqual(t, "the rows", len(reader.Get("/leaderboard?size=2").Rows()), 0)
	})
}

func TestOptingOutIsNeverRefused(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(_ *testing.T, b *webtest.Bubble) {
		g := b.Guest("192.0.2.1")
		g.Post("/profile", "listed", "on").Want(http.StatusSeeOther)
		b.Spend(limit.Listing, 599)
		g.Post("/profile").Want(http.StatusSeeOther)
		g.Post("/profile", "listed", "on").Want(http.StatusTooManyRequests, "Too many requests")
	})
}
