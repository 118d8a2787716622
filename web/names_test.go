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

func TestNamesKeepEveryScriptAndNothingUnseen(t *testing.T) {
	const (
		family   = "👨\u200D👩\u200D👧\u200D👦"
		scotland = "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"
		accents  = "\u0301\u0302\u0303\u0304"
	)
	names := map[string]string{
		"\t Ada \t\r\n\u2028 L\n":         "Ada L",
		"A\x00d\x1b\u0085a\xff":           "Ad a",
		"\u202EAda\u2066\u200F\u061C":     "Ada",
		"\u3164\u2800\u200B\uFEFF\u200D":  "",
		"Zoe\u0308":                       "Zoë",
		"\u0301Ada":                       "Ada",
		"A\U000E0068\U000E0069da":         "Ada",
		"q" + strings.Repeat(accents, 50): "q" + accents,
		"q" + accents + "\u200D\u0301":    "q" + accents + "\u200D",

		strings.Repeat("a \u0301 ", 11) + "aa": strings.Repeat("a ", 11) + "aa",
	}
	for _, name := range []string{
		"", "小明", "مریم\u200Cخانم", "שָׁלוֹם", "लक्ष्मी", "น้ำผึ้ง", "བསྒྲུབས", "Nguyễn", "민준", "❤️🇧🇷👍🏽", scotland,
		strings.Repeat(family, 24), strings.Repeat("é", 24),
	} {
		names[name] = name
	}
	for typed, want := range names {
		if got, err := cleanName(typed); got != want || err != nil {
			t.Errorf("%+q becomes %+q (%v), want %+q", typed, got, err, want)
		}
	}
}

func TestALongNameIsRefusedAndKept(t *testing.T) {
	v, long := startSite(t).player(), strings.Repeat("明", 25)
	v.post("/profile", "name", "Ada").want(http.StatusSeeOther)
	v.post("/profile", "name", long, "listed", "on").want(http.StatusBadRequest, "25 characters", long)
	v.post("/races", "name", long).want(http.StatusBadRequest, "25 characters", long)
	v.get("/profile").want(http.StatusOK, `value="Ada"`, `name="listed" aria`)
}

// onEveryList returns a listed guest who is on the daily's results, on a leaderboard and in the lobby.
func (c calendar) onEveryList(name string) (g *guest, replay string) {
	g = c.named(name, "size", "2x3")
	replay = "/games/" + g.finish().data("game")
	g.post("/daily").want(http.StatusSeeOther)
	g.play(`data-moves="15"`)
	g.post("/games").want(http.StatusSeeOther)
	g.dial("/ws").keepReading()
	return g, replay
}

var publicLists = []string{"/watch", "/watch/tv", "/daily", "/leaderboard?size=2x3", "/leaderboard?size=2x3&period=today"}

func (g *guest) firstInLobby() string { return g.get("/watch").find(`class="cover" href="([^"]+)"`) }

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

func TestAnOperatorRemovesANameWhileServing(t *testing.T) {
	for _, by := range []string{"name", "lobby link", "replay link"} {
		inCalendar(t, func(t *testing.T, c calendar) {
			g, replay := c.onEveryList("Quokka")
			bystander, public := c.named("Wombat"), g.firstInLobby()
			watching := c.stranger().dial(public + "/ws")
			given := map[string]string{"name": " Quokka", "lobby link": c.url + public, "replay link": c.url + replay + "?move=1"}[by]
			for _, want := range []int{1, 0} {
				n, err := RemoveName(t.Context(), c.config.DB, given)
				check(t, err)
				wantEqual(t, "the number of names removed by "+by, n, want)
			}
			watching.wantClose(api.CloseGone)
			for _, path := range append([]string{"/profile"}, publicLists...) {
				g.get(path).want(http.StatusOK).lacks("Quokka")
			}
			bystander.get("/profile").want(http.StatusOK, "Wombat")
			g.play(`data-moves="1"`)
		})
	}
}
