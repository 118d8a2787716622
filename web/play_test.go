package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"live2048/game"
	"live2048/web/internal/api"
)

func TestFirstResponseHoldsTheGame(t *testing.T) {
	v := startSite(t, func(c *Config) { c.Rules = game.Roomy }).visitor()
	page := v.get("/").want(http.StatusOK, "Roomy 4×4")
	wantEqual(t, "the number of tiles", strings.Count(string(page.markup), `<div class="tile"`), 1)
	wantEqual(t, "the game after a reload", v.get("/").data("game"), page.data("game"))

	cookie, err := http.ParseSetCookie(page.header.Get("Set-Cookie"))
	check(t, err)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure || page.has(cookie.Value) {
		t.Errorf("the cookie is %v", cookie)
	}
	if policy := page.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the content policy is %q", policy)
	}
}

func TestEveryCommandIsAnswered(t *testing.T) {
	l := startSite(t).player("position", "2,2,0/0,0,0").dial("/ws")
	first := l.until(`data-ack="0"`)
	wantEqual(t, "the first tile's landing cells", first.data("to"), "00100002")

	wantEqual(t, "the answer to a blocked move", l.ask("up").text("said"), "Blocked.")
	for _, command := range []string{"<b>jump", "", "\xff", "new" + strings.Repeat(" ", 500) + "!"} {
		answer := l.ask(command)
		if !strings.Contains(answer.text("notice"), "is not a command") || strings.Contains(string(answer), "<b>j") {
			t.Errorf("%q was answered with %s", command, answer)
		}
		wantEqual(t, "the board", answer.data("cells"), "2,2,0/0,0,0")
	}

	answer := l.ask("left")
	wantEqual(t, "the score", answer.data("score"), "4")
	if said := answer.text("said"); !strings.HasPrefix(said, "Merged 4. New ") || !strings.HasSuffix(said, "Score 4.") {
		t.Errorf("the move was told as %q", said)
	}
	wantEqual(t, "the best after practice", answer.text("best"), "0")
}

func TestKeysSentAtOnceArePlayedInOrder(t *testing.T) {
	l := startSite(t).player("size", "8").dial("/ws")
	keys := strings.Fields(strings.Repeat("left up right down ", 25))
	for _, key := range keys {
		l.send(key)
	}
	for i, key := range keys {
		answer := l.until(`data-ack="` + strconv.Itoa(i+1) + `"`)
		if answer.text("said") != "Blocked." && answer.data("last") != key {
			t.Fatalf("key %d, %s, was played as %s", i+1, key, answer.data("last"))
		}
	}
}

func TestAWinStopsTheGameOnce(t *testing.T) {
	s := startSite(t)
	v := s.player("position", "1024,1024,0,0/1024,1024,0,0/0,0,0,0")
	l := v.dial("/ws")
	wantEqual(t, "the status", l.ask("left").data("status"), "won")
	wantEqual(t, "the moves while stopped", l.ask("down").data("moves"), "1")
	wantEqual(t, "the status", l.ask("continue").data("status"), "playing")

	s.restart()
	l.wantClose(websocket.CloseServiceRestart)
	wantEqual(t, "the status after a restart", v.get("/").data("status"), "playing")
	wantEqual(t, "the status at 4096", v.dial("/ws").ask("up").data("status"), "playing")
}

func TestNewKeepsTheRulesTheSizeAndTheBest(t *testing.T) {
	l := startSite(t).player("rules", "original", "size", "2x3").dial("/ws")
	over := l.playUntil(`data-status="over"`)
	next := l.ask("new")
	if next.data("game") == over.data("game") || !next.has("Original 2×3") {
		t.Errorf("the new game is %s", next)
	}
	wantEqual(t, "the best", next.text("best"), over.data("score"))
}

func TestFormsAndTabsShareOneGame(t *testing.T) {
	v := startSite(t).player("position", "2,2/0,0")
	tab := v.dial("/ws")
	v.post("/commands", "do", "up").want(http.StatusSeeOther)
	wantEqual(t, "the notice", v.get("/").text("notice"), "Blocked.")
	wantEqual(t, "the notice, once seen", v.get("/").text("notice"), "")
	v.post("/commands", "do", "jump").want(http.StatusBadRequest, "“jump” is not a command")
	v.post("/commands", "do", "left").want(http.StatusSeeOther)
	wantEqual(t, "the tab's board", tab.until(`data-moves="1"`).data("cells"), v.get("/").data("cells"))
}

func TestATabsNewSocketEndsItsOldOne(t *testing.T) {
	v := startSite(t).player("position", "2,2/0,0")
	old, other := v.dial("/ws?tab=a"), v.dial("/ws?tab=b")
	old.until(`id="board"`)
	v.dial("/ws?tab=a").until(`id="board"`)
	old.send("left")
	old.wantClose(api.CloseReplaced)
	wantEqual(t, "the moves", other.ask("ping").data("moves"), "0")
}

func TestARefusedGameKeepsTheCurrentOneAndWhatWasTyped(t *testing.T) {
	v := startSite(t).player()
	current := v.get("/").data("game")
	for _, test := range []struct{ field, value, message string }{
		{"size", "9x9", "“9x9” is not a board size"},
		{"size", "1", "“1” is not a board size"},
		{"rules", "easy", "“easy” is not a rule set"},
		{"position", "2,0/0,3", "row 2, cell 2: “3” is not a tile"},
		{"position", "2,0/0,2,2", "Row 2 of the position has a different number of cells (3)"},
		{"position", "2,0/0,</textarea>", "row"},
	} {
		page := v.post("/games", test.field, test.value).want(http.StatusBadRequest)
		if !strings.Contains(strings.ToLower(page.find(`refusal"[^>]*>([^<]*)`)), strings.ToLower(test.message)) {
			t.Errorf("%s=%s was refused with %q", test.field, test.value, page.find(`refusal"[^>]*>([^<]*)`))
		}
		if test.field == "position" {
			wantEqual(t, "the typed position", page.find(`<textarea[^>]*>\n?([^<]*)`), test.value)
		}
	}
	v.post("/games", "position", strings.Repeat("2", 32<<10)).want(http.StatusRequestEntityTooLarge, "32 KB")
	v.do(http.MethodPost, "/games", "application/json", strings.NewReader(`{"size":"3"}`)).want(http.StatusBadRequest, "form")
	wantEqual(t, "the game", v.get("/").data("game"), current)
}

func TestForeignOriginsAreRefused(t *testing.T) {
	s := startSite(t, func(c *Config) { c.PublicURL = "https://2048.example" })
	v := s.visitor()
	v.header.Set("Cookie", strings.Split(v.get("/").header.Get("Set-Cookie"), ";")[0])
	watch := v.watchPath() + "/ws"

	for origin, welcome := range map[string]bool{
		s.url: true, "https://2048.example": true, "https://other.example": false, "http://127.0.0.1:1": false, "null": false,
	} {
		v.header.Set("Origin", origin)
		_, player := v.tryDial("/ws")
		_, spectator := v.tryDial(watch)
		for what, status := range map[string]int{"form": v.post("/games").status, "socket": player, "spectator": spectator} {
			if (status != http.StatusForbidden) != welcome {
				t.Errorf("a %s from %s got %d", what, origin, status)
			}
		}
	}
}

func TestServersOnOneHostKeepTheirOwnPlayers(t *testing.T) {
	first := startSite(t).visitor()
	current := first.get("/").data("game")
	second := startSite(t).visitor()
	second.client.Jar = first.client.Jar
	second.get("/")
	wantEqual(t, "the game on the first server", first.get("/").data("game"), current)
}

func TestStrangersGetAStyledRefusal(t *testing.T) {
	v := startSite(t).visitor()
	v.get("/nowhere").want(http.StatusNotFound, "There is no page", `rel="stylesheet"`)
	v.get("/commands").want(http.StatusMethodNotAllowed, `rel="stylesheet"`)
	v.post("/commands", "do", "left").want(http.StatusUnauthorized, "Open the game first")
	_, status := v.tryDial("/ws")
	wantEqual(t, "the status of a socket without a cookie", status, http.StatusUnauthorized)
}
