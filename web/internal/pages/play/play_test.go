package play_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"live2048/game"
	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func TestFirstResponseHoldsTheGame(t *testing.T) {
	v := webtest.Start(t, func(c *web.Config) { c.Rules = game.Roomy }).Visitor()
	page := v.Get("/").Want(http.StatusOK, "Roomy 4×4")
	webtest.WantEqual(t, "the number of tiles", strings.Count(string(page.Markup), `<div class="tile"`), 1)
	webtest.WantEqual(t, "the game after a reload", v.Get("/").Data("game"), page.Data("game"))

	cookie, err := http.ParseSetCookie(page.Header.Get("Set-Cookie"))
	webtest.Check(t, err)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure || page.Has(cookie.Value) {
		t.Errorf("the cookie is %v", cookie)
	}
	if policy := page.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the content policy is %q", policy)
	}
}

func TestEveryCommandIsAnswered(t *testing.T) {
	l := webtest.Start(t).Player("position", "2,2,0/0,0,0").Dial("/ws")
	first := l.Until(`data-ack="0"`)
	webtest.WantEqual(t, "the first tile's landing cells", first.Data("to"), "00100002")

	webtest.WantEqual(t, "the answer to a blocked move", l.Ask("up").Text("said"), "Blocked.")
	for _, command := range []string{"<b>jump", "", "\xff", "new" + strings.Repeat(" ", 500) + "!"} {
		answer := l.Ask(command)
		if !strings.Contains(answer.Text("notice"), "is not a command") || strings.Contains(string(answer), "<b>j") {
			t.Errorf("%q was answered with %s", command, answer)
		}
		webtest.WantEqual(t, "the board", answer.Data("cells"), "2,2,0/0,0,0")
	}

	answer := l.Ask("left")
	webtest.WantEqual(t, "the score", answer.Data("score"), "4")
	if said := answer.Text("said"); !strings.HasPrefix(said, "Merged 4. New ") || !strings.HasSuffix(said, "Score 4.") {
		t.Errorf("the move was told as %q", said)
	}
	webtest.WantEqual(t, "the best after practice", answer.Text("best"), "0")
}

func TestKeysSentAtOnceArePlayedInOrder(t *testing.T) {
	l := webtest.Start(t).Player("size", "8").Dial("/ws")
	keys := strings.Fields(strings.Repeat("left up right down ", 25))
	for _, key := range keys {
		l.Send(key)
	}
	for i, key := range keys {
		answer := l.Until(`data-ack="` + strconv.Itoa(i+1) + `"`)
		if answer.Text("said") != "Blocked." && answer.Data("last") != key {
			t.Fatalf("key %d, %s, was played as %s", i+1, key, answer.Data("last"))
		}
	}
}

func TestAWinStopsTheGameOnce(t *testing.T) {
	s := webtest.Start(t)
	v := s.Player("position", "1024,1024,0,0/1024,1024,0,0/0,0,0,0")
	l := v.Dial("/ws")
	webtest.WantEqual(t, "the status", l.Ask("left").Data("status"), "won")
	webtest.WantEqual(t, "the moves while stopped", l.Ask("down").Data("moves"), "1")
	webtest.WantEqual(t, "the status", l.Ask("continue").Data("status"), "playing")

	s.Restart()
	l.WantClose(websocket.CloseServiceRestart)
	webtest.WantEqual(t, "the status after a restart", v.Get("/").Data("status"), "playing")
	webtest.WantEqual(t, "the status at 4096", v.Dial("/ws").Ask("up").Data("status"), "playing")
}

func TestNewKeepsTheRulesTheSizeAndTheBest(t *testing.T) {
	l := webtest.Start(t).Player("rules", "original", "size", "2x3").Dial("/ws")
	over := l.PlayUntil(`data-status="over"`)
	next := l.Ask("new")
	if next.Data("game") == over.Data("game") || !next.Has("Original 2×3") {
		t.Errorf("the new game is %s", next)
	}
	webtest.WantEqual(t, "the best", next.Text("best"), over.Data("score"))
}

func TestFormsAndTabsShareOneGame(t *testing.T) {
	v := webtest.Start(t).Player("position", "2,2/0,0")
	tab := v.Dial("/ws")
	v.Post("/commands", "do", "up").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the notice", v.Get("/").Text("notice"), "Blocked.")
	webtest.WantEqual(t, "the notice, once seen", v.Get("/").Text("notice"), "")
	v.Post("/commands", "do", "jump").Want(http.StatusBadRequest, "“jump” is not a command")
	v.Post("/commands", "do", "left").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the tab's board", tab.Until(`data-moves="1"`).Data("cells"), v.Get("/").Data("cells"))
}

func TestATabsNewSocketEndsItsOldOne(t *testing.T) {
	v := webtest.Start(t).Player("position", "2,2/0,0")
	old, other := v.Dial("/ws?tab=a"), v.Dial("/ws?tab=b")
	old.Until(`id="board"`)
	v.Dial("/ws?tab=a").Until(`id="board"`)
	old.Send("left")
	old.WantClose(api.CloseReplaced)
	webtest.WantEqual(t, "the moves", other.Ask("ping").Data("moves"), "0")
}

func TestARefusedGameKeepsTheCurrentOneAndWhatWasTyped(t *testing.T) {
	v := webtest.Start(t).Player()
	current := v.Get("/").Data("game")
	for _, test := range []struct{ field, value, message string }{
		{"size", "9x9", "“9x9” is not a board size"},
		{"size", "1", "“1” is not a board size"},
		{"rules", "easy", "“easy” is not a rule set"},
		{"position", "2,0/0,3", "row 2, cell 2: “3” is not a tile"},
		{"position", "2,0/0,2,2", "Row 2 of the position has a different number of cells (3)"},
		{"position", "2,0/0,</textarea>", "row"},
	} {
		page := v.Post("/games", test.field, test.value).Want(http.StatusBadRequest)
		if !strings.Contains(strings.ToLower(page.Find(`refusal"[^>]*>([^<]*)`)), strings.ToLower(test.message)) {
			t.Errorf("%s=%s was refused with %q", test.field, test.value, page.Find(`refusal"[^>]*>([^<]*)`))
		}
		if test.field == "position" {
			webtest.WantEqual(t, "the typed position", page.Find(`<textarea[^>]*>\n?([^<]*)`), test.value)
		}
	}
	v.Post("/games", "position", strings.Repeat("2", 32<<10)).Want(http.StatusRequestEntityTooLarge, "32 KB")
	v.Do(http.MethodPost, "/games", "application/json", strings.NewReader(`{"size":"3"}`)).Want(http.StatusBadRequest, "form")
	webtest.WantEqual(t, "the game", v.Get("/").Data("game"), current)
}

func TestForeignOriginsAreRefused(t *testing.T) {
	s := webtest.Start(t, func(c *web.Config) { c.PublicURL = "https://2048.example" })
	v := s.Visitor()
	v.Header.Set("Cookie", strings.Split(v.Get("/").Header.Get("Set-Cookie"), ";")[0])
	watch := v.WatchPath() + "/ws"

	for origin, welcome := range map[string]bool{
		s.URL: true, "https://2048.example": true, "https://other.example": false, "http://127.0.0.1:1": false, "null": false,
	} {
		v.Header.Set("Origin", origin)
		_, player := v.TryDial("/ws")
		_, spectator := v.TryDial(watch)
		for what, status := range map[string]int{"form": v.Post("/games").Status, "socket": player, "spectator": spectator} {
			if (status != http.StatusForbidden) != welcome {
				t.Errorf("a %s from %s got %d", what, origin, status)
			}
		}
	}
}

func TestServersOnOneHostKeepTheirOwnPlayers(t *testing.T) {
	first := webtest.Start(t).Visitor()
	current := first.Get("/").Data("game")
	second := webtest.Start(t).Visitor()
	second.Client.Jar = first.Client.Jar
	second.Get("/")
	webtest.WantEqual(t, "the game on the first server", first.Get("/").Data("game"), current)
}

func TestStrangersGetAStyledRefusal(t *testing.T) {
	v := webtest.Start(t).Visitor()
	v.Get("/nowhere").Want(http.StatusNotFound, "There is no page", `rel="stylesheet"`)
	v.Get("/commands").Want(http.StatusMethodNotAllowed, `rel="stylesheet"`)
	v.Post("/commands", "do", "left").Want(http.StatusUnauthorized, "Open the game first")
	_, status := v.TryDial("/ws")
	webtest.WantEqual(t, "the status of a socket without a cookie", status, http.StatusUnauthorized)
}
