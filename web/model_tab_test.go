package web_test

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

// A modelBrowser is two tabs that share a cookie.
type modelBrowser struct {
	w      *modelWorld
	cookie string
	tabs   [2]*modelTab
}

// A modelTab is a page with its socket. It knows only what it last saw, so it
// goes stale while others act.
type modelTab struct {
	*modelBrowser
	name  string
	path  string
	game  string      // the game on its board or, without a board, the one that was current when it loaded
	forms []modelForm // the newest first

	socket string // the address, if the page has one
	conn   *websocket.Conn
	opener string // the cookie that conn was opened with
	named  string // the game that conn has been told of
	sent   int
}

func (w *modelWorld) newBrowser(name string) *modelBrowser {
	b := &modelBrowser{w: w}
	for i := range b.tabs {
		b.tabs[i] = &modelTab{modelBrowser: b, name: name + strconv.Itoa(i+1)}
	}
	return b
}

// player returns whom the browser's cookie proves, or 0.
func (b *modelBrowser) player() int64 {
	if id := b.w.players[b.cookie]; b.w.stored.players[id] != nil {
		return id
	}
	return 0
}

// current returns the current game of the browser's player, or nil.
func (b *modelBrowser) current() *modelGame { return b.w.stored.games[b.w.stored.current(b.player())] }

// get fetches a page without showing it in a tab.
func (b *modelBrowser) get(path string) modelAnswer {
	b.w.t.Helper()
	return b.w.send(modelRequest{path: path, cookie: b.cookie})
}

// keep takes the cookie from an answer, and finds out whose it is.
func (b *modelBrowser) keep(answer modelAnswer) {
	b.cookie = cmp.Or(answer.cookie, b.cookie)
	if b.cookie != "" && b.w.players[b.cookie] == 0 {
		g := b.w.read().games[modelShownGame(b.get("/").Markup)]
		b.w.require(g != nil, 2, "the cookie of an answer proves nobody")
		b.w.players[b.cookie] = g.player
	}
}

func (tab *modelTab) sibling() *modelTab {
	if tab == tab.tabs[0] {
		return tab.tabs[1]
	}
	return tab.tabs[0]
}

// visit loads a page and opens its socket. It checks that looking changes nothing.
func (tab *modelTab) visit(path string) modelAnswer {
	w, before, known := tab.w, tab.w.stored, tab.player() != 0
	w.t.Helper()
	tab.hangUp()
	answer := tab.get(path)
	w.note("   %s gets %s: %d", tab.name, path, answer.status)
	tab.keep(answer)
	tab.path, tab.socket = path, modelAttribute(string(answer.Markup), "data-socket")
	tab.connect()

	w.requireUnchanged(before, 4, "a look at "+path)
	w.require(len(w.stored.players) == len(before.players) || !known, 4, "a look at %s made a second player", path)
	if race := w.raceAt(path); race != nil && tab.canPlay(race) {
		w.require(tab.socket == "/ws?game="+w.stored.gameIn(race.key, tab.player()).key, 1, "a racer's page has the socket %q", tab.socket)
	}
	w.checkBoards(tab.player(), path, answer.Markup)
	tab.game, tab.forms = w.stored.current(tab.player()), nil
	tab.see(answer.Markup)
	return answer
}

// see takes in a page or a frame.
func (tab *modelTab) see(m webtest.Markup) {
	tab.game = cmp.Or(modelShownGame(m), tab.game)
	tab.forms = append(modelForms(m, tab.path, tab.game), tab.forms...)
}

// plays reports whether the tab has a socket that takes keys.
func (tab *modelTab) plays() bool { return tab.conn != nil && strings.HasPrefix(tab.socket, "/ws") }

// dial returns a socket, or nil if it is refused.
func (w *modelWorld) dial(path string, header http.Header) *websocket.Conn {
	conn, response, err := (&websocket.Dialer{HandshakeTimeout: webtest.Timeout}).Dial("ws://"+w.site.host+path, header)
	if response == nil {
		w.t.Fatal(err)
	}
	return conn
}

func (tab *modelTab) connect() {
	if tab.socket != "" {
		tab.conn, tab.opener, tab.named, tab.sent = tab.w.dial(tab.socket, http.Header{"Cookie": {tab.cookie}}), tab.cookie, "", 0
	}
	if tab.conn == nil {
		tab.socket = ""
	}
}

func (tab *modelTab) hangUp() {
	if tab.conn != nil {
		_ = tab.conn.Close()
		tab.conn = nil
	}
}

// ask sends commands, and returns the frames up to the last one's answer. It
// returns none if the server has ended the socket, for which it needs a reason.
func (tab *modelTab) ask(commands ...string) (frames []webtest.Markup) {
	// A write that fails shows in the reading.
	if tab.socket == "/ws" && tab.named != tab.game {
		tab.named = tab.game
		_ = tab.conn.WriteMessage(websocket.BinaryMessage, append([]byte{1}, tab.game...))
	}
	for _, command := range commands {
		tab.sent++
		_ = tab.conn.WriteMessage(websocket.TextMessage, []byte(command))
	}
	_ = tab.conn.SetReadDeadline(time.Now().Add(webtest.Timeout))
	for {
		_, frame, err := tab.conn.ReadMessage()
		if err != nil {
			tab.w.require(websocket.IsCloseError(err, api.CloseGone) && (tab.whyGone() != "" || tab.wasJustSealed()), 1, "the socket of %s ended: %v", tab.name, err)
			tab.hangUp()
			tab.socket = ""
			return nil
		}
		frames = append(frames, webtest.Markup(frame))
		if strings.Contains(string(frame), fmt.Sprintf(`data-ack="%d"`, tab.sent)) {
			return frames
		}
	}
}

// followed returns the player whose games the tab's socket shows, or nil, and whether it came by a public link.
func (tab *modelTab) followed() (p *modelPlayer, public bool) {
	link, watches := strings.CutPrefix(strings.TrimSuffix(tab.socket, "/ws"), "/watch/")
	if !watches {
		return tab.w.stored.players[tab.w.players[tab.opener]], false
	}
	for _, p := range tab.w.stored.players {
		if link == p.link || link == p.handle {
			return p, link == p.handle
		}
	}
	return nil, false
}

// due returns the game that the tab's socket should show, or nil.
func (tab *modelTab) due() *modelGame {
	if key, racing := strings.CutPrefix(tab.socket, "/ws?game="); racing {
		return tab.w.stored.games[key]
	}
	if p, _ := tab.followed(); p != nil {
		return p.current
	}
	return nil
}

// whyGone returns why the server must end the tab's socket, or "".
func (tab *modelTab) whyGone() string {
	_, retired := tab.w.retired[tab.opener]
	switch _, public := tab.followed(); {
	case retired:
		return "a device link has replaced its cookie"
	case tab.w.players[tab.opener] == modelSignedOut:
		return "its cookie is signed out"
	case tab.due() == nil || (tab.opener != "" && tab.plays() && tab.w.stored.players[tab.w.players[tab.opener]] == nil):
		return "its player, game or link is gone"
	case public && tab.w.isSealed(tab.due()):
		return "a public link shows no sealed game"
	}
	return ""
}

// wasJustSealed reports whether the tab's public link may have met a sealed game during this action:
// a racer's keys make the race's game the current one, and may also end the race.
func (tab *modelTab) wasJustSealed() bool {
	p, public := tab.followed()
	return public && p.current.key == tab.w.step.plays && p.current.origin == "race" && tab.w.step.before.contests[p.current.contest].ending == ""
}

// modelBetween returns what stands between the first start and the next end, or "".
// The test reads too many pages to do it with regular expressions.
func modelBetween(text, start, end string) string {
	_, rest, _ := strings.Cut(text, start)
	found, _, _ := strings.Cut(rest, end)
	return found
}

// modelEach is modelBetween for every start.
func modelEach(text, start, end string) []string {
	all := strings.Split(text, start)[1:]
	for i := range all {
		all[i], _, _ = strings.Cut(all[i], end)
	}
	return all
}

func modelAttribute(text, name string) string {
	return html.UnescapeString(modelBetween(text, " "+name+`="`, `"`))
}

// modelNumber reads the digits that stand outside tags, after the end of the tag that text starts in.
func modelNumber(text string) (n int64) {
	inTag := true
	for _, c := range text {
		switch {
		case c == '<' || c == '>':
			inTag = c == '<'
		case !inTag && c >= '0' && c <= '9':
			n = 10*n + int64(c-'0')
		}
	}
	return n
}

// modelShownGame returns the game on the main board of a page or frame, or "".
func modelShownGame(m webtest.Markup) string {
	return modelAttribute(modelBetween(string(m), ` id="board"`, ">"), "data-game")
}
