package terminal

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/templates/i18n"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// playerWith returns a player whose file holds a token.
func playerWith(t *testing.T, origin, token string) *player {
	t.Helper()
	p := &player{client: newClient(origin, i18n.English), file: tokenFile(filepath.Join(t.TempDir(), "token"))}
	check(t, p.file.save(token))
	return p
}

func TestAFailingServerNeverCostsTheToken(t *testing.T) {
	for name, c := range map[string]struct {
		status     int
		body, want string
	}{
		"no storage":       {503, `{"error":{"code":"storage","message":"Cannot save."}}`, "Cannot save."},
		"a proxy's login":  {401, "Who are you?", "401"},
		"a proxy's excuse": {502, "<html>", "502"},
		"another site":     {200, "<html>", "does not answer as"},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/api/players" {
					io.WriteString(w, `{"token":"another"}`) //nolint:errcheck // the client reports it
					return
				}
				http.Error(w, c.body, c.status)
			}))
			p := playerWith(t, server.URL, "mine")
			for _, want := range []string{c.want, "Cannot reach"} {
				if _, err := p.connect(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("the error is %v, want %q in it", err, want)
				}
				if token, _ := p.file.load(); token != "mine" {
					t.Errorf("the token became %q", token)
				}
				server.Close()
			}
		})
	}
}

func TestAnUnknownTokenGetsOneNewPlayer(t *testing.T) {
	origin, stop, err := serveSelf(t.Context(), filepath.Join(t.TempDir(), "games.db"))
	check(t, err)
	defer func() { check(t, stop()) }()

	p := playerWith(t, origin, "unknown")
	first, err := p.connect(t.Context())
	check(t, err)
	defer first.close()
	if !first.isNewPlayer {
		t.Error("the user is not told")
	}

	other := &player{client: newClient(origin, i18n.English), file: p.file, token: "unknown"}
	second, err := other.connect(t.Context())
	check(t, err)
	defer second.close()
	if second.firstFrame.Game != first.firstFrame.Game {
		t.Error("a second terminal made a player of its own")
	}
}

func TestFramesWithoutASoundBoardAreRefused(t *testing.T) {
	for _, frame := range []string{`<div>`, `{}`, `{"cells":[[2,0],[0]]}`, `{"cells":[[2,0],[0,3]]}`, `{"cells":[[2,0]]}`} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
				defer conn.Close()
				_ = conn.WriteMessage(websocket.TextMessage, []byte(frame))
			}
		}))
		_, err := newClient(server.URL, i18n.English).dial(t.Context(), "/api/ws", "")
		if err == nil || !strings.Contains(err.Error(), "not a game") {
			t.Errorf("%s: the error is %v", frame, err)
		}
		server.Close()
	}
}

func TestRetriesSlowDownAndSpreadOut(t *testing.T) {
	for failures, longest := range map[int]time.Duration{0: firstRetry, 2: 4 * firstRetry, 4: lastRetry, 1000: lastRetry} {
		seen := map[time.Duration]bool{}
		for range 50 {
			delay := retryDelay(failures)
			if seen[delay] = true; delay < longest*3/10 || delay > longest {
				t.Errorf("a delay of %v after %d failures", delay, failures)
			}
		}
		if len(seen) == 1 {
			t.Errorf("the delay after %d failures is always the same", failures)
		}
	}
}

func TestEverySpellingOfAServerIsOneOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"localhost:2048": "http://localhost:2048", "HTTPS://Example.com:443/": "https://example.com", "http://[::1]:80": "http://[::1]",
		"": "", "ftp://example.com": "", "http://example.com/watch/abc": "", "http://me:secret@example.com": "",
	} {
		if got, ok := parseServer(address); ok != (want != "") || (ok && got != want) {
			t.Errorf("parseServer(%q) = %q, %v, want %q", address, got, ok, want)
		}
	}
}

func TestTheFirstLocaleVariableSetsTheLanguage(t *testing.T) {
	for _, c := range []struct {
		all, messages, lang string
		want                *i18n.Language
	}{
		{"", "", "", i18n.English},
		{"", "", "zh_CN.UTF-8", i18n.Match("zh")},
		{"", "zh_TW", "en_GB", i18n.Match("zh")},
		{"C.UTF-8", "zh_CN", "zh_CN", i18n.English},
	} {
		env := map[string]string{"LC_ALL": c.all, "LC_MESSAGES": c.messages, "LANG": c.lang}
		if got := userLanguage(func(name string) string { return env[name] }); got != c.want {
			t.Errorf("%v gives %s", env, got.Tag)
		}
	}
}
