package web

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
)

func postJSON(v *visitor, path, body string) reply {
	v.t.Helper()
	return v.do(http.MethodPost, path, "application/json", strings.NewReader(body))
}

// newProgram returns a visitor who signs with a new player's token, and the path of their link.
func newProgram(s *site, setup string) (*visitor, string) {
	s.t.Helper()
	v := s.visitor()
	made := decoded[api.Player](s.t, postJSON(v, "/api/players", setup).want(http.StatusOK).markup)
	v.header.Set("Authorization", "Bearer "+made.Token)
	return v, strings.TrimPrefix(made.Watch, s.url)
}

func wantFailure(r reply, status int, code string) {
	r.t.Helper()
	wantEqual(r.t, "the status of "+code, r.status, status)
	wantEqual(r.t, "the type of "+code, r.header.Get("Content-Type"), "application/json")
	wantAPIError(r.t, new(decoded[api.Failure](r.t, r.markup).Error), code)
}

// wantAPIError also checks that the error has a message, and is in the reference.
func wantAPIError(t testing.TB, got *api.Error, code string) {
	t.Helper()
	if got == nil || got.Code != code || got.Message == "" || strings.HasPrefix(got.Message, "error.") {
		t.Errorf("the error is %+v, want %s with a message", got, code)
	}
	if !apiReference(t).has("`" + code + "`") {
		t.Errorf("the reference lacks the code %s", code)
	}
}

func apiReference(t testing.TB) markup {
	t.Helper()
	page, err := os.ReadFile("docs/api.md")
	check(t, err)
	return markup(page)
}

func TestAProgramPlaysWhileBothKindsOfSpectatorWatch(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	bot, link := newProgram(s, `{"rules":"original","position":"1024,1024,0/0,0,8"}`)
	s.visitor().get(link).want(http.StatusOK, "Via API")
	browser, follower, player := s.visitor().dial(link+"/ws"), s.visitor().dial("/api"+link+"/ws"), bot.dial("/api/ws")

	frame := player.askJSON("left")
	if frame.Size != "2x3" || frame.Rules != "original" || frame.Score != 2048 || frame.Moves != 1 || frame.Status != "won" ||
		frame.Cells[0][0] != 2048 || frame.Cells[1][0] != 8 || !frame.Practice || !frame.Program || frame.Watch != s.url+link {
		t.Fatalf("the frame is %+v", frame)
	}
	wantEqual(t, "the newest tile", frame.Cells[frame.Last.Row][frame.Last.Col], frame.Last.Value)
	wantEqual(t, "the browser's game", browser.until(`data-status="won"`).data("game"), frame.Game)
	if seen := decoded[api.Frame](t, follower.until(`"won"`)); !reflect.DeepEqual(seen.Cells, frame.Cells) || seen.Watch != "" {
		t.Errorf("the spectator's frame is %+v", seen)
	}

	wantAPIError(t, player.askJSON("right").Error, "won")
	wantEqual(t, "the status", player.askJSON("continue").Status, "playing")
	wantAPIError(t, player.askJSON("continue").Error, "not_won")
	wantAPIError(t, player.askJSON("jump").Error, "unknown_command")
	wantAPIError(t, follower.askJSON("left").Error, "spectator")

	bot.post("/api/games", "position", "2,0/4,0").want(http.StatusOK, `"cells":[[2,0],[4,0]]`)
	if frame = player.askJSON("left"); !frame.Blocked || frame.Error != nil || frame.Moves != 0 {
		t.Errorf("a blocked move gives %+v", frame)
	}
	postJSON(bot, "/api/games", `{"position":"2,4/8,16"}`).want(http.StatusOK, `"status":"over"`)
	wantAPIError(t, player.askJSON("left").Error, "over")
	postJSON(bot, "/api/games", `{"rules":"roomy","size":"3x5"}`).want(http.StatusOK)
	if frame = player.askJSON("new"); frame.Rules != "roomy" || frame.Size != "3x5" || !frame.Program {
		t.Errorf("a new game gives %+v", frame)
	}

	bot.post("/share").want(http.StatusSeeOther)
	follower.wantClose(api.CloseGone)
}

func TestEveryRefusalOfAProgramIsJSON(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	bot, _ := newProgram(s, "")
	before := bot.dial("/api/ws").askJSON("ping")

	for _, path := range []string{"/api/players", "/api/games"} {
		for body, code := range map[string]string{
			`{"rules":"chess"}`: "rules", `{"size":"9"}`: "size", `{"position":"2,3/0,0"}`: "position_tile",
			`{"position":"2,0/0"}`: "position_ragged", `{"size":4}`: "json", `{"sise":"4"}`: "json", `{"size":`: "json", `[]`: "json",
		} {
			wantFailure(postJSON(bot, path, body), http.StatusBadRequest, code)
		}
		wantFailure(bot.post(path, `{"size":"5"}`, ""), http.StatusBadRequest, "json")
		wantFailure(bot.do(http.MethodPost, path, "text/plain", strings.NewReader("5")), http.StatusBadRequest, "form")
		wantFailure(postJSON(bot, path, strings.Repeat(" ", 32<<10+1)), http.StatusRequestEntityTooLarge, "too_large")
		wantFailure(bot.get(path), http.StatusMethodNotAllowed, "method")
	}
	wantFailure(bot.post("/games", "size", "1"), http.StatusBadRequest, "size")
	wantFailure(bot.get("/api/ws"), http.StatusBadRequest, "not_socket")
	wantEqual(t, "the game after all that", bot.dial("/api/ws").askJSON("ping").Game, before.Game)

	stranger := s.player() // whose cookie counts for nothing here
	wantFailure(stranger.get("/api/nothing"), http.StatusNotFound, "not_found")
	wantFailure(stranger.get("/api/watch/mistyped/ws"), http.StatusNotFound, "link")
	for _, authorization := range []string{"", "Bearer", "Bearer unknown", "Basic abc"} {
		stranger.header.Set("Authorization", authorization)
		wantFailure(stranger.get("/api/ws"), http.StatusUnauthorized, "token")
		wantFailure(stranger.post("/api/games"), http.StatusUnauthorized, "token")
	}
	stranger.header.Set("Accept-Language", "zh-Hans")
	stranger.get("/api/watch/mistyped/ws").want(http.StatusNotFound, `"link"`, "链接")
	stranger.header.Set("Origin", "https://elsewhere.example")
	wantFailure(stranger.post("/api/players"), http.StatusForbidden, "origin")
}

func TestABrowsersGameIsMarkedOnceAProgramMovesInIt(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	for name, move := range map[string]func(*visitor){
		"the JSON socket":    func(bot *visitor) { bot.dial("/api/ws").askJSON("right") },
		"the browser socket": func(bot *visitor) { bot.dial("/ws").ask("right") },
		"a form":             func(bot *visitor) { bot.post("/commands", "do", "right").want(http.StatusSeeOther) },
	} {
		person, bot := s.player("position", "2,0,0/4,0,0"), s.visitor()
		cookies := (&http.Response{Header: person.get("/").header}).Cookies()
		bot.header.Set("Authorization", "Bearer "+cookies[0].Value)
		marked := func() bool { return s.visitor().get(person.watchPath()).has("Via API") }

		bot.dial("/api/ws").askJSON("left")
		wantEqual(t, "the mark after a blocked move", marked(), false)
		move(bot)
		wantEqual(t, "the mark after a move through "+name, marked(), true)
		person.dial("/ws").ask("left")
		wantEqual(t, "the mark after the browser's next move", marked(), true)
		person.dial("/ws").ask("new")
		wantEqual(t, "the mark on the browser's next game", marked(), false)
	}
}

func TestProgramsAreHeldToTheLimits(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	bot, _ := newProgram(s, "")

	l, began := bot.dial("/api/ws"), time.Now()
	for range 200 + 100/4 {
		l.send("ping")
	}
	if l.askJSON("ping"); time.Since(began) < time.Second/4 {
		t.Error("commands beyond the burst were not slowed down")
	}
	l.send(strings.Repeat("x", 4096+1))
	l.wantClose(websocket.CloseMessageTooBig)

	hasty := s.visitor()
	hasty.header = bot.header
	hasty.client.Transport = &http.Transport{} // one connection serves every request
	defer hasty.client.CloseIdleConnections()
	for path, code := range map[string]string{"/api/players": "too_many_players", "/api/games": "too_many_games"} {
		answer := hasty.post(path)
		for i := 0; answer.status != http.StatusTooManyRequests && i < 5000; i++ {
			answer = hasty.post(path)
		}
		wantFailure(answer, http.StatusTooManyRequests, code)
		wantEqual(t, "Retry-After", answer.header.Get("Retry-After"), "5")
	}
}

func TestTheExampleBotPlaysAGameToItsEnd(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	file := filepath.Join(t.TempDir(), "bot.go")
	check(t, os.WriteFile(file, []byte(apiReference(t).find("(?s)```go\n(.*?)```")), 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), 6*patience) // it may have to be compiled from nothing
	defer cancel()
	out, err := exec.CommandContext(ctx, "go", "run", file, s.url).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	page := s.visitor().get(markup(out).find(`(/watch/\w+)`)).want(http.StatusOK, "Via API")
	wantEqual(t, "the status", page.data("status"), "over")
	wantEqual(t, "the score that the bot reports", markup(out).find(`score (\d+)`), page.data("score"))

	if out, err = exec.CommandContext(ctx, "go", "run", file, s.url, "coach").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if result := markup(markup(out).find(`result (.*)`)); !result.has(" Bot}") || !result.has(" Coach (Easy)}") {
		t.Errorf("the racing bot reports %s", out)
	}
}
