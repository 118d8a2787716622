//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
)

// A terminalUser has a data folder, and so one player on each server.
type terminalUser struct {
	t    *testing.T
	home string
}

func newTerminalUser(t *testing.T) terminalUser { return terminalUser{t, t.TempDir()} }

func (u terminalUser) run(args ...string) *console {
	u.t.Helper()
	return openConsole(u.t, terminalCommand(u.t, u.home, args...))
}

func (u terminalUser) tokenFile() string {
	u.t.Helper()
	files, _ := filepath.Glob(filepath.Join(u.home, "live2048", "token-*"))
	if len(files) != 1 {
		u.t.Fatalf("token files = %v, want one", files)
	}
	return files[0]
}

// post sends a form as the user's player.
func (u terminalUser) post(url, form string) {
	u.t.Helper()
	token, err := os.ReadFile(u.tokenFile())
	must(u.t, err)
	request, err := http.NewRequestWithContext(u.t.Context(), http.MethodPost, url, strings.NewReader(form))
	must(u.t, err)
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultTransport.RoundTrip(request)
	must(u.t, err)
	if response.Body.Close(); response.StatusCode >= http.StatusBadRequest {
		u.t.Fatalf("POST %s: %s", url, response.Status)
	}
}

// spectate opens a browser's socket, and returns a function that waits for a frame with a text.
func spectate(t *testing.T, link string) (until func(text string) string) {
	t.Helper()
	conn, _, err := websocket.DefaultDialer.Dial(strings.Replace(link, "http", "ws", 1)+"/ws", nil)
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	return func(text string) string {
		t.Helper()
		must(t, conn.SetReadDeadline(time.Now().Add(patience)))
		for {
			_, frame, err := conn.ReadMessage()
			if err != nil {
				t.Fatalf("waiting for %s: %v", text, err)
			}
			if strings.Contains(string(frame), text) {
				return string(frame)
			}
		}
	}
}

// lonelyTile can move in every direction.
const lonelyTile = "position=0,0,0/0,64,0/0,0,0"

func TestTerminalServesItselfAndResumes(t *testing.T) {
	t.Parallel()
	user := newTerminalUser(t)
	c := user.run("play")
	origin, _, _ := strings.Cut(c.link(), "/watch")
	until := spectate(t, c.link())
	until("Via API")
	c.see("1 watching")
	if info, err := os.Stat(user.tokenFile()); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the token file is not private: %v, %v", info, err)
	}

	for direction, keys := range map[string]string{"left": "\x1b[D a H", "up": "\x1b[A W k", "down": "\x1b[B s j", "right": "\x1b[C d l"} {
		for key := range strings.FieldsSeq(keys) {
			user.post(origin+"/api/games", lonelyTile)
			c.press(key)
			expectWords(t, "the frame", until(`data-moves="1"`), `data-last="`+direction+`"`)
		}
	}

	user.post(origin+"/api/games", "position=64,64,128,256/0,0,0,0")
	c.press("aaaq") // Keys that are ahead of q still count.
	c.expectExit(0)

	c = user.run("play")
	c.see(`(?s)2×4.*( 512\s.*•|•.* 512\s)`)
	c.press("\x03")
	c.expectExit(0)
}

func TestTerminalWinsLosesAndAsksFirst(t *testing.T) {
	t.Parallel()
	s, user := startServer(t), newTerminalUser(t)
	c := user.run("play", "--server", s.url, "--rules", "roomy", "--size", "8")
	c.see("Roomy 8×8")
	watcher := user.run("watch", c.link())
	watcher.see("(?s)Via API.*the player is here")

	user.post(s.url+"/api/games", "position=1024,1024,0/0,0,0")
	c.press("a")
	c.see("You made 2048! +2,048 points")
	watcher.see("deciding whether to keep going")
	c.press("\r")
	c.see("Move")
	c.press("n")
	c.see("You have a game in progress")
	c.press("nq")
	c.expectExit(0)
	watcher.see("(?s)Score 2,048.*The player is away")

	c = user.run("play", "--server", s.url+"/", "--size", "5")
	c.see("(?s)Score 2,048.*New game +Standard 5×5")
	c.press("y")
	watcher.see("Standard 5×5")

	user.post(s.url+"/api/games", "position=8,16/32,64")
	c.see("(?s)No moves left.*Enter Play again.*Replay: " + s.url + "/games/")
	c.press("\r")
	c.see("(?s)Standard 2×2.*Move")

	c.resize(26, 8)
	c.see("too small")
	c.resize(100, 40)
	c.see("█")

	user.post(s.url+"/share", "")
	watcher.expectLastWords(t, "link has stopped working")
	must(t, c.cmd.Process.Signal(syscall.SIGTERM))
	c.expectExit(0)
}

func TestTerminalUndoesAndHints(t *testing.T) {
	t.Parallel()
	s, user := startServer(t), newTerminalUser(t)
	c := user.run("play", "--server", s.url)
	until := spectate(t, c.link())
	c.press("ad") // One of them moves.
	until(`data-last="`)
	c.press("u")
	c.see("(?s)Undo a move.*marked as assisted")
	c.press("yz")
	c.see("Standard 4×4 · Assisted")
	until(`data-moves="0"`)

	user.post(s.url+"/api/games", "rules=roomy&position=2,4/8,0") // these rules have no chances
	c.see("Practice")
	c.press("t")
	c.see(`Hint: ↓ Down risk \d+% +→ risk \d+%`)
}

func TestTerminalNoticesADeadSocketAndPlaysNoKeyLate(t *testing.T) {
	t.Parallel()
	s, user := startServer(t), newTerminalUser(t)
	r := startRelay(t, s)
	c := user.run("play", "--server", r.url)
	link := strings.Replace(c.link(), r.url, s.url, 1)
	user.post(s.url+"/api/games", lonelyTile)
	c.see("3×3")

	r.blackhole()
	c.press("a")
	c.see("Offline")
	c.press("w")
	c.see("that key was not played")
	r.deliverLate()
	r.restore()
	c.see("your last keys may not have counted")

	c.press("d")
	expectWords(t, "the frame", spectate(t, link)(`data-last="right"`), `data-moves="1"`)
	must(t, c.cmd.Process.Signal(syscall.SIGHUP))
	c.expectExit(0)
}

func TestTerminalColoursAndLanguage(t *testing.T) {
	t.Parallel()
	anyColour := regexp.MustCompile(`[\[;](48;2|48;5|4[0-7]|10[0-7]|3[0-8]|9[0-7])[;m]`)
	for env, want := range map[string]string{
		"COLORTERM=truecolor": "48;2;", "COLORTERM=": "48;5;", "COLORTERM= TERM=xterm": ";103", "NO_COLOR=please": "",
	} {
		cmd := terminalCommand(t, t.TempDir(), "play")
		cmd.Env = append(append(cmd.Env, "LC_ALL=zh_CN.UTF-8"), strings.Fields(env)...)
		c := openConsole(t, cmd)
		c.see("(?s)得分.*退出.*观战链接")
		if out := c.stdout.String(); !strings.Contains(out, want) || (want == "" && anyColour.MatchString(out)) {
			t.Errorf("%s: want the colours %q in %q", env, want, out)
		}
	}
}

func TestTerminalFailsInOneLine(t *testing.T) {
	t.Parallel()
	s, user := startServer(t), newTerminalUser(t)
	expectRefusal(t, terminalCommand(t, user.home, "play"), "needs a terminal")
	user.run("play", "--size", "9").expectLastWords(t, "“9” is not a board size")
	user.run("play", "--db", t.TempDir()).expectLastWords(t, "--db")
	user.run("watch", s.url).expectLastWords(t, "not a spectator link")
	user.run("watch", s.url+"/watch/mistyped").expectLastWords(t, "link does not work")

	inChinese := terminalCommand(t, user.home, "watch", s.url+"/watch/mistyped")
	inChinese.Env = append(inChinese.Env, "LC_ALL=zh_CN.UTF-8")
	openConsole(t, inChinese).expectLastWords(t, "链接")

	r := startRelay(t, s)
	r.cut()
	user.run("play", "--server", r.url).expectLastWords(t, "Cannot reach "+r.url)
}

func TestTerminalPrintsAServersEscapesAsText(t *testing.T) {
	t.Parallel()
	const escapes = "\x1b]2;title\a\x1b[5m\u009b5m\u202e\n"
	failure := api.Error{Code: "other", Message: escapes + "message"}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "refused") {
			w.WriteHeader(http.StatusForbidden)
			_ = json.NewEncoder(w).Encode(api.Failure{Error: failure})
		} else if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			t.Cleanup(func() { conn.Close() })
			state := api.State{Rules: escapes, Size: escapes, Cells: [][]int64{{2, 0}, {0, 0}}}
			for range 2 {
				_ = conn.WriteJSON(api.Frame{State: state, Watch: escapes, Replay: escapes, Hint: escapes, Error: &failure})
			}
		}
	}))
	defer server.Close()

	user := newTerminalUser(t)
	shown, refused := user.run("watch", server.URL+"/watch/shown"), user.run("watch", server.URL+"/watch/refused")
	shown.see(`\]2;title\[5m5m message`)
	refused.expectLastWords(t, "]2;title[5m5m message")
	for _, escape := range []string{"\x1b]2;title", "\x1b[5m", "\u009b", "\u202e"} {
		if out := fmt.Sprint(&shown.stdout, &refused.stderr); strings.Contains(out, escape) {
			t.Errorf("%q reached the terminal", escape)
		}
	}
}
