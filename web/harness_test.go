package web

import (
	"context"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// patience bounds every wait. It is long, because it only ends a failing test.
const patience = 20 * time.Second

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A site is a whole server, on a free port and with a database of its own.
type site struct {
	t      testing.TB
	url    string
	config Config
	stop   func()
}

func startSite(t testing.TB, options ...func(*Config)) *site {
	t.Helper()
	s := &site{t: t, config: Config{Addr: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "games.db")}}
	for _, option := range options {
		option(&s.config)
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

func (s *site) start() {
	s.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	s.config.Ready = func(url string) { ready <- url }
	go func() { ended <- Serve(ctx, s.config) }()
	s.stop = func() {
		cancel()
		s.stop = func() {}
		check(s.t, <-ended)
	}
	select {
	case s.url = <-ready:
	case err := <-ended:
		s.t.Fatal(err)
	}
}

func (s *site) restart() {
	s.stop()
	s.config.Addr = strings.TrimPrefix(s.url, "http://")
	s.start()
}

// A visitor is a browser without scripts. It keeps cookies, and follows no redirect.
type visitor struct {
	t      testing.TB
	site   *site
	client *http.Client
	header http.Header
}

func (s *site) visitor() *visitor {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{DisableKeepAlives: true}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &visitor{s.t, s, &http.Client{Jar: jar, Transport: transport, CheckRedirect: stay, Timeout: patience}, http.Header{}}
}

// player returns a visitor who has started a game with the given form fields.
func (s *site) player(fields ...string) *visitor {
	s.t.Helper()
	v := s.visitor()
	v.post("/games", fields...).want(http.StatusSeeOther)
	return v
}

type reply struct {
	markup
	t      testing.TB
	status int
	header http.Header
}

func (v *visitor) get(path string) reply {
	v.t.Helper()
	return v.do(http.MethodGet, path, "", nil)
}

// post sends a form of names and values in turn.
func (v *visitor) post(path string, fields ...string) reply {
	v.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.do(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

func (v *visitor) do(method, path, contentType string, body io.Reader) reply {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.site.url+path, body)
	check(v.t, err)
	request.Header, request.Host = v.header.Clone(), v.header.Get("Host")
	request.Header.Set("Content-Type", contentType)
	response, err := v.client.Do(request)
	check(v.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(v.t, err)
	return reply{markup(text), v.t, response.StatusCode, response.Header}
}

// want checks the status, and that the body holds each of the texts.
func (r reply) want(status int, texts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("status %d, want %d: %s", r.status, status, r.find(`class="(?:reason|callout refusal)"[^>]*>([^<]*)`))
	}
	for _, text := range texts {
		if !r.has(text) {
			r.t.Errorf("the answer lacks %q:\n%s", text, r.markup)
		}
	}
	return r
}

// watchPath returns the path of the visitor's spectator link.
func (v *visitor) watchPath() string {
	return v.get("/").find(`id="watch-link" href="https?://[^/]+([^"]+)"`)
}

// markup is a page or a frame.
type markup string

func (m markup) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(string(m)); match != nil {
		return html.UnescapeString(match[1])
	}
	return ""
}

func (m markup) has(text string) bool { return strings.Contains(html.UnescapeString(string(m)), text) }

// data returns the first data attribute of that name.
func (m markup) data(name string) string { return m.find(` data-` + name + `="([^"]*)"`) }

// text returns the text with which an element starts.
func (m markup) text(id string) string { return m.find(` id="` + id + `"[^>]*>([^<]*)`) }

// A line is the client's end of a socket.
type line struct {
	t    testing.TB
	conn *websocket.Conn
	sent int
}

// tryDial returns a socket, or the status with which it was refused.
func (v *visitor) tryDial(path string) (*line, int) {
	v.t.Helper()
	dialer := websocket.Dialer{Jar: v.client.Jar, HandshakeTimeout: patience}
	conn, response, err := dialer.Dial(strings.Replace(v.site.url, "http", "ws", 1)+path, v.header)
	if response == nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	if err != nil {
		return nil, response.StatusCode
	}
	v.t.Cleanup(func() { _ = conn.Close() })
	return &line{t: v.t, conn: conn}, response.StatusCode
}

func (v *visitor) dial(path string) *line {
	v.t.Helper()
	l, status := v.tryDial(path)
	if l == nil {
		v.t.Fatalf("the socket %s was refused with %d", path, status)
	}
	return l
}

func (l *line) read() (markup, error) {
	_ = l.conn.SetReadDeadline(time.Now().Add(patience))
	_, frame, err := l.conn.ReadMessage()
	return markup(frame), err
}

// until returns the first frame that holds text.
func (l *line) until(text string) markup {
	l.t.Helper()
	for {
		frame, err := l.read()
		if err != nil {
			l.t.Fatalf("waiting for %q: %v", text, err)
		}
		if frame.has(text) {
			return frame
		}
	}
}

func (l *line) send(command string) {
	l.t.Helper()
	l.sent++
	check(l.t, l.conn.WriteMessage(websocket.TextMessage, []byte(command)))
}

// ask sends a command and returns its answer.
func (l *line) ask(command string) markup {
	l.t.Helper()
	l.send(command)
	return l.until(`data-ack="` + strconv.Itoa(l.sent) + `"`)
}

// playUntil goes round the directions until an answer holds text.
func (l *line) playUntil(text string) markup {
	l.t.Helper()
	for i := range 5000 {
		if frame := l.ask([]string{"left", "down", "right", "up"}[i%4]); frame.has(text) {
			return frame
		}
	}
	l.t.Fatalf("no answer held %q", text)
	return ""
}

// wantClose reads to the end of the socket, and checks its close code.
func (l *line) wantClose(code int) {
	l.t.Helper()
	for {
		if _, err := l.read(); err != nil {
			if !websocket.IsCloseError(err, code) {
				l.t.Fatalf("the socket ended with %v, want the code %d", err, code)
			}
			return
		}
	}
}

func wantEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// skipIfShort leaves out a long test in which nothing happens at once, as the race detector runs with -short.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out long tests that run one thing at a time")
	}
}
