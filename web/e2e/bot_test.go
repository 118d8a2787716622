package e2e

import (
	"database/sql"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// endless is a position from which no test reaches a win or the end.
var endless = "2048,0,0,0,0,0,0,2" + strings.Repeat("/0,0,0,0,0,0,0,0", 7)

// roundabout holds the commands of a bot that goes round the directions.
var roundabout = []string{"left", "down", "right", "up"}

// A bot is a person without a browser: cookies, plain requests and plain sockets.
type bot struct {
	tb     testing.TB
	server *server
	client *http.Client
	header http.Header
}

func (s *server) bot() *bot {
	jar, _ := cookiejar.New(nil)
	transport := &http.Transport{DisableKeepAlives: true}
	return &bot{s.tb, s, &http.Client{Jar: jar, Transport: transport, Timeout: patience}, http.Header{}}
}

// playingBot returns a bot with an endless game, and the path of its spectator link.
func (s *server) playingBot() (b *bot, watchPath string) {
	s.tb.Helper()
	b = s.bot()
	return b, b.post("/games", url.Values{"position": {endless}}).watchPath()
}

// at returns the same person at another server, since cookies ignore ports.
func (b *bot) at(s *server) *bot { return &bot{b.tb, s, b.client, b.header} }

// An answer is a page or a frame. A frame has only text.
type answer struct {
	text   string
	status int
	header http.Header
}

func (b *bot) get(path string) answer {
	b.tb.Helper()
	return b.request(http.MethodGet, path, nil)
}

func (b *bot) post(path string, form url.Values) answer {
	b.tb.Helper()
	return b.request(http.MethodPost, path, form)
}

func (b *bot) request(method, path string, form url.Values) answer {
	b.tb.Helper()
	request, err := http.NewRequest(method, b.server.url+path, strings.NewReader(form.Encode()))
	must(b.tb, err)
	request.Header = b.header.Clone()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := b.client.Do(request)
	must(b.tb, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(b.tb, err)
	return answer{string(body), response.StatusCode, response.Header}
}

// between returns the text from the first start to the next end.
func (a answer) between(start, end string) string {
	_, rest, _ := strings.Cut(a.text, start)
	text, _, _ := strings.Cut(rest, end)
	return html.UnescapeString(text)
}

func (a answer) data(name string) string { return a.between(` data-`+name+`="`, `"`) }

func (a answer) board() board {
	score, _ := strconv.Atoi(a.data("score"))
	moves, _ := strconv.Atoi(a.data("moves"))
	return board{a.data("game"), a.data("size"), a.data("cells"), a.data("status"), score, moves}
}

func (a answer) notice() string { return a.between(`<p id="notice">`, "<") }

func (a answer) watchLink() string { return a.between(`id="watch-link" href="`, `"`) }

func (a answer) watchPath() string { return regexp.MustCompile(`/watch/.*`).FindString(a.watchLink()) }

// A botSocket is a bot's end of a socket. Methods that return an error suit any goroutine.
type botSocket struct {
	tb    testing.TB
	conn  *websocket.Conn
	sent  int
	shown board // by the last frame
}

func (b *bot) dialer() *websocket.Dialer {
	transport := b.client.Transport.(*http.Transport)
	return &websocket.Dialer{Jar: b.client.Jar, HandshakeTimeout: patience, TLSClientConfig: transport.TLSClientConfig, NetDialContext: transport.DialContext}
}

// connect opens a socket and reads its first frame.
func (b *bot) connect(path string) (*botSocket, error) {
	conn, _, err := b.dialer().Dial("ws"+strings.TrimPrefix(b.server.url, "http")+path, b.header)
	if err != nil {
		return nil, err
	}
	b.tb.Cleanup(func() { _ = conn.Close() })
	s := &botSocket{tb: b.tb, conn: conn}
	_, err = s.read()
	return s, err
}

func (b *bot) dial(path string) *botSocket {
	b.tb.Helper()
	s, err := b.connect(path)
	must(b.tb, err)
	return s
}

func (s *botSocket) read() (answer, error) {
	_ = s.conn.SetReadDeadline(time.Now().Add(patience))
	_, text, err := s.conn.ReadMessage()
	frame := answer{text: string(text)}
	if err == nil {
		s.shown = frame.board()
	}
	return frame, err
}

// readToEnd returns the error with which the socket ends.
func (s *botSocket) readToEnd() error {
	for {
		if _, err := s.read(); err != nil {
			return err
		}
	}
}

// ask sends a command and returns its answer.
func (s *botSocket) ask(command string) (answer, error) {
	s.sent++
	if err := s.conn.WriteMessage(websocket.TextMessage, []byte(command)); err != nil {
		return answer{}, err
	}
	for {
		if frame, err := s.read(); err != nil || frame.data("ack") == strconv.Itoa(s.sent) {
			return frame, err
		}
	}
}

// press sends the next direction that is not blocked, and returns its answer.
func (s *botSocket) press() (answer, error) {
	for range 100 {
		frame, err := s.ask(roundabout[s.sent%len(roundabout)])
		if err != nil || !strings.Contains(frame.text, "Blocked.") {
			return frame, err
		}
	}
	return answer{}, fmt.Errorf("every direction is blocked on %+v", s.shown)
}

// play makes that many moves, and returns the board after them.
func (s *botSocket) play(moves int) board {
	s.tb.Helper()
	for range moves {
		before := s.shown
		frame, err := s.press()
		must(s.tb, err)
		if s.shown.Moves != before.Moves+1 {
			s.tb.Fatalf("a key took the game from move %d to %d, with the notice %q", before.Moves, s.shown.Moves, frame.notice())
		}
	}
	return s.shown
}

// waitShown reads until the socket shows a board.
func (s *botSocket) waitShown(want board) {
	s.tb.Helper()
	for s.shown != want {
		if _, err := s.read(); err != nil {
			s.tb.Fatalf("the socket shows %+v, want %+v: %v", s.shown, want, err)
		}
	}
}

func expectSame[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

// openDatabase opens a file as another program would, while its server runs.
func openDatabase(tb testing.TB, path string) *sql.DB {
	tb.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(30000)")
	must(tb, err)
	db.SetMaxOpenConns(1)
	tb.Cleanup(func() { _ = db.Close() })
	return db
}

func queryValue[T any](tb testing.TB, db *sql.DB, query string, args ...any) (value T) {
	tb.Helper()
	must(tb, db.QueryRow(query, args...).Scan(&value))
	return value
}
