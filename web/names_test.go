package web

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
)

func TestALongNameIsRefusedAndKept(t *testing.T) {
	v, long := startSite(t).player(), strings.Repeat("明", 25)
	v.post("/profile", "name", "Ada").want(http.StatusSeeOther)
	v.post("/profile", "name", long, "listed", "on").want(http.StatusBadRequest, "25 characters", long)
	v.post("/races", "name", long).want(http.StatusBadRequest, "25 characters", long)
	v.get("/profile").want(http.StatusOK, `value="Ada"`, `name="listed" aria`)
}

func TestANameStaysText(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		const name, escaped = `"><img src=x>`, `&#34;&gt;&lt;img src=x&gt;`
		g, _ := c.onEveryList(name)
		wantText := func(where string, m markup) {
			if strings.Contains(string(m), "<img src=x") || !strings.Contains(string(m), escaped) {
				t.Errorf("%s does not show the name as text", where)
			}
		}
		public, race := g.firstInLobby(), g.post("/races").location()
		for _, path := range append([]string{"/profile", "/races", public, race}, publicLists...) {
			wantText(path, g.get(path).markup)
		}
		for _, path := range []string{"/watch", "/watch/tv", public, race} {
			l := g.follow(path + "/ws")
			wantText(path+"/ws", l.until("data-ack"))
			l.keepReading()
		}
		rival := c.stranger()
		rival.post(race + "/join")
		g.post(race + "/start")
		wantText("the rival's race", rival.get(race).markup)
		time.Sleep(contest.Countdown)
		rival.post(race + "/leave")
		wantText("the result", rival.get(race).want(http.StatusOK, "The winner is").markup)
	})
}

func TestOnlyThoseWhoChooseAreListed(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g, _ := c.onEveryList("Quokka")
		public, private, reader := g.firstInLobby(), g.watchPath(), c.stranger()
		byLobby := reader.dial(public + "/ws")

		g.post("/profile", "name", "Quokka").want(http.StatusSeeOther)
		for _, path := range append([]string{private}, publicLists...) {
			reader.get(path).want(http.StatusOK).lacks("Quokka")
		}
		byLobby.wantClose(api.CloseGone)
		g.get("/leaderboard?size=2x3").want(http.StatusOK, "Quokka", "If listed")

		g.post("/profile", "listed", "on").want(http.StatusSeeOther)
		for _, path := range publicLists {
			reader.get(path).want(http.StatusOK, "Quokka")
		}
		reader.get(public).want(http.StatusNotFound)

		newcomer := c.stranger()
		newcomer.post("/games", "size", "2")
		newcomer.finish()
		newcomer.post("/games")
		newcomer.dial("/ws").keepReading()
		wantEqual(t, "the games in the lobby", reader.get("/watch").count(`class="cover"`), 1)
		wantEqual(t, "the rows", len(reader.get("/leaderboard?size=2").rows()), 0)
	})
}

func TestOptingOutIsNeverRefused(t *testing.T) {
	inBubble(t, Config{}, func(_ *testing.T, b *bubble) {
		g := b.guest("192.0.2.1")
		g.post("/profile", "listed", "on").want(http.StatusSeeOther)
		b.spend(limit.Listing, 599)
		g.post("/profile").want(http.StatusSeeOther)
		g.post("/profile", "listed", "on").want(http.StatusTooManyRequests, "Too many requests")
	})
}
