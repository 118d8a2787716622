package play_test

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

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func postJSON(v *webtest.Visitor, path, body string) webtest.Reply {
	v.T.Helper()
	return v.Do(http.MethodPost, path, "application/json", strings.NewReader(body))
}

// newProgram returns a visitor who signs with a new player's token, and the path of their link.
func newProgram(s *webtest.Site, setup string) (*webtest.Visitor, string) {
	s.T.Helper()
	v := s.Visitor()
	made := webtest.Decoded[api.Player](s.T, postJSON(v, "/api/players", setup).Want(http.StatusOK).Markup)
	v.Header.Set("Authorization", "Bearer "+made.Token)
	return v, strings.TrimPrefix(made.Watch, s.URL)
}

func wantFailure(r webtest.Reply, status int, code string) {
	r.T.Helper()
	webtest.WantEqual(r.T, "the status of "+code, r.Status, status)
	webtest.WantEqual(r.T, "the type of "+code, r.Header.Get("Content-Type"), "application/json")
	wantAPIError(r.T, new(webtest.Decoded[api.Failure](r.T, r.Markup).Error), code)
}

// wantAPIError also checks that the error has a message, and is in the reference.
func wantAPIError(t testing.TB, got *api.Error, code string) {
	t.Helper()
	if got == nil || got.Code != code || got.Message == "" || strings.HasPrefix(got.Message, "error.") {
		t.Errorf("the error is %+v, want %s with a message", got, code)
	}
	if !apiReference(t).Has("`" + code + "`") {
		t.Errorf("the reference lacks the code %s", code)
	}
}

func apiReference(t testing.TB) webtest.Markup {
	t.Helper()
	page, err := os.ReadFile("../../../docs/api.md")
	webtest.Check(t, err)
	return webtest.Markup(page)
}

func TestAProgramPlaysWhileBothKindsOfSpectatorWatch(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	bot, link := newProgram(s, `{"rules":"original","position":"1024,1024,0/0,0,8"}`)
	s.Visitor().Get(link).Want(http.StatusOK, "Via API")
	browser, follower, player := s.Visitor().Dial(link+"/ws"), s.Visitor().Dial("/api"+link+"/ws"), bot.Dial("/api/ws")

	frame := player.AskJSON("left")
	if frame.Size != "2x3" || frame.Rules != "original" || frame.Score != 2048 || frame.Moves != 1 || frame.Status != "won" ||
		frame.Cells[0][0] != 2048 || frame.Cells[1][0] != 8 || !frame.Practice || !frame.Program || frame.Watch != s.URL+link {
		t.Fatalf("the frame is %+v", frame)
	}
	webtest.WantEqual(t, "the newest tile", frame.Cells[frame.Last.Row][frame.Last.Col], frame.Last.Value)
	webtest.WantEqual(t, "the browser's game", browser.Until(`data-status="won"`).Data("game"), frame.Game)
	if seen := webtest.Decoded[api.Frame](t, follower.Until(`"won"`)); !reflect.DeepEqual(seen.Cells, frame.Cells) || seen.Watch != "" {
		t.Errorf("the spectator's frame is %+v", seen)
	}

	wantAPIError(t, player.AskJSON("right").Error, "won")
	webtest.WantEqual(t, "the status", player.AskJSON("continue").Status, "playing")
	wantAPIError(t, player.AskJSON("continue").Error, "not_won")
	wantAPIError(t, player.AskJSON("jump").Error, "unknown_command")
	wantAPIError(t, follower.AskJSON("left").Error, "spectator")

	bot.Post("/api/games", "position", "2,0/4,0").Want(http.StatusOK, `"cells":[[2,0],[4,0]]`)
	if frame = player.AskJSON("left"); !frame.Blocked || frame.Error != nil || frame.Moves != 0 {
		t.Errorf("a blocked move gives %+v", frame)
	}
	postJSON(bot, "/api/games", `{"position":"2,4/8,16"}`).Want(http.StatusOK, `"status":"over"`)
	wantAPIError(t, player.AskJSON("left").Error, "over")
	postJSON(bot, "/api/games", `{"rules":"roomy","size":"3x5"}`).Want(http.StatusOK)
	if frame = player.AskJSON("new"); frame.Rules != "roomy" || frame.Size != "3x5" || !frame.Program {
		t.Errorf("a new game gives %+v", frame)
	}

	bot.Post("/share").Want(http.StatusSeeOther)
	follower.WantClose(api.CloseGone)
}

func TestEveryRefusalOfAProgramIsJSON(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	bot, _ := newProgram(s, "")
	before := bot.Dial("/api/ws").AskJSON("ping")

	for _, path := range []string{"/api/players", "/api/games"} {
		for body, code := range map[string]string{
			`{"rules":"chess"}`: "rules", `{"size":"9"}`: "size", `{"position":"2,3/0,0"}`: "position_tile",
			`{"position":"2,0/0"}`: "position_ragged", `{"size":4}`: "json", `{"sise":"4"}`: "json", `{"size":`: "json", `[]`: "json",
		} {
			wantFailure(postJSON(bot, path, body), http.StatusBadRequest, code)
		}
		wantFailure(bot.Post(path, `{"size":"5"}`, ""), http.StatusBadRequest, "json")
		wantFailure(bot.Do(http.MethodPost, path, "text/plain", strings.NewReader("5")), http.StatusBadRequest, "form")
		wantFailure(postJSON(bot, path, strings.Repeat(" ", 32<<10+1)), http.StatusRequestEntityTooLarge, "too_large")
		wantFailure(bot.Get(path), http.StatusMethodNotAllowed, "method")
	}
	wantFailure(bot.Post("/games", "size", "1"), http.StatusBadRequest, "size")
	wantFailure(bot.Get("/api/ws"), http.StatusBadRequest, "not_socket")
	webtest.WantEqual(t, "the game after all that", bot.Dial("/api/ws").AskJSON("ping").Game, before.Game)

	stranger := s.Player() // whose cookie counts for nothing here
	wantFailure(stranger.Get("/api/nothing"), http.StatusNotFound, "not_found")
	wantFailure(stranger.Get("/api/watch/mistyped/ws"), http.StatusNotFound, "link")
	for _, authorization := range []string{"", "Bearer", "Bearer unknown", "Basic abc"} {
		stranger.Header.Set("Authorization", authorization)
		wantFailure(stranger.Get("/api/ws"), http.StatusUnauthorized, "token")
		wantFailure(stranger.Post("/api/games"), http.StatusUnauthorized, "token")
	}
	stranger.Header.Set("Accept-Language", "zh-Hans")
	stranger.Get("/api/watch/mistyped/ws").Want(http.StatusNotFound, `"link"`, "链接")
	stranger.Header.Set("Origin", "https://elsewhere.example")
	wantFailure(stranger.Post("/api/players"), http.StatusForbidden, "origin")
}

func TestABrowsersGameIsMarkedOnceAProgramMovesInIt(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	for name, move := range map[string]func(*webtest.Visitor){
		"the JSON socket":    func(bot *webtest.Visitor) { bot.Dial("/api/ws").AskJSON("right") },
		"the browser socket": func(bot *webtest.Visitor) { bot.Dial("/ws").Ask("right") },
		"a form":             func(bot *webtest.Visitor) { bot.Post("/commands", "do", "right").Want(http.StatusSeeOther) },
	} {
		person, bot := s.Player("position", "2,0,0/4,0,0"), s.Visitor()
		cookies := (&http.Response{Header: person.Get("/").Header}).Cookies()
		bot.Header.Set("Authorization", "Bearer "+cookies[0].Value)
		marked := func() bool { return s.Visitor().Get(person.WatchPath()).Has("Via API") }

		bot.Dial("/api/ws").AskJSON("left")
		webtest.WantEqual(t, "the mark after a blocked move", marked(), false)
		move(bot)
		webtest.WantEqual(t, "the mark after a move through "+name, marked(), true)
		person.Dial("/ws").Ask("left")
		webtest.WantEqual(t, "the mark after the browser's next move", marked(), true)
		person.Dial("/ws").Ask("new")
		webtest.WantEqual(t, "the mark on the browser's next game", marked(), false)
	}
}

func TestProgramsAreHeldToTheLimits(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	bot, _ := newProgram(s, "")

	l, began := bot.Dial("/api/ws"), time.Now()
	for range 200 + 100/4 {
		l.Send("ping")
	}
	if l.AskJSON("ping"); time.Since(began) < time.Second/4 {
		t.Error("commands beyond the burst were not slowed down")
	}
	l.Send(strings.Repeat("x", 4096+1))
	l.WantClose(websocket.CloseMessageTooBig)

	hasty := s.Visitor()
	hasty.Header = bot.Header
	hasty.Client.Transport = &http.Transport{} // one connection serves every request
	defer hasty.Client.CloseIdleConnections()
	for path, code := range map[string]string{"/api/players": "too_many_players", "/api/games": "too_many_games"} {
		answer := hasty.Post(path)
		for i := 0; answer.Status != http.StatusTooManyRequests && i < 5000; i++ {
			answer = hasty.Post(path)
		}
		wantFailure(answer, http.StatusTooManyRequests, code)
		webtest.WantEqual(t, "Retry-After", answer.Header.Get("Retry-After"), "5")
	}
}

func TestTheExampleBotPlaysAGameToItsEnd(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	file := filepath.Join(t.TempDir(), "bot.go")
	webtest.Check(t, os.WriteFile(file, []byte(apiReference(t).Find("(?s)```go\n(.*?)```")), 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), 6*webtest.Timeout) // it may have to be compiled from nothing
	defer cancel()
	out, err := exec.CommandContext(ctx, "go", "run", file, s.URL).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	page := s.Visitor().Get(webtest.Markup(out).Find(`(/watch/\w+)`)).Want(http.StatusOK, "Via API")
	webtest.WantEqual(t, "the status", page.Data("status"), "over")
	webtest.WantEqual(t, "the score that the bot reports", webtest.Markup(out).Find(`score (\d+)`), page.Data("score"))

	if out, err = exec.CommandContext(ctx, "go", "run", file, s.URL, "coach").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if result := webtest.Markup(webtest.Markup(out).Find(`result (.*)`)); !result.Has(" Bot}") || !result.Has(" Coach (Easy)}") {
		t.Errorf("the racing bot reports %s", out)
	}
}
