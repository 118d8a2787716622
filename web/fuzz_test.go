package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"live2048/web/internal/socket"
	"live2048/web/internal/webtest"
)

const longestCommand = socket.MaxCommandBytes

// fuzzedPlayer returns a function that gives each input the same player, as setting one up is slow.
func fuzzedPlayer(f *testing.F) func(*testing.T) *webtest.Visitor {
	f.Helper()
	player := webtest.Start(f, webtest.WithoutLimits).Player()
	return func(t *testing.T) *webtest.Visitor {
		return &webtest.Visitor{T: t, Site: player.Site, Client: player.Client, Header: player.Header}
	}
}

// wantPlainText checks that what a user has sent comes back as nothing but text.
func wantPlainText(t *testing.T, m webtest.Markup) {
	t.Helper()
	if !utf8.ValidString(string(m)) || strings.Contains(string(m), "<xss") {
		t.Errorf("the answer is not clean: %q", m)
	}
}

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		"left", " up\r\n", "LEFT", "new", "continue", "ping", "", "left right", "<xss>", "\xff\xfe", "\x00\x00\x00\x00\x01",
		"new" + strings.Repeat(" ", 100) + "x", strings.Repeat("左", 40),
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	player := fuzzedPlayer(f)
	f.Fuzz(func(t *testing.T, command string, binary bool) {
		if len(command) > 4096 {
			t.Skip()
		}
		socket := player(t).Dial("/ws")
		before, kind := socket.Until(`id="board"`), websocket.TextMessage
		if binary {
			kind = websocket.BinaryMessage
		}
		webtest.Check(t, socket.Conn.WriteMessage(kind, []byte(command)))
		if binary && len(command) == 5 && command[0] == 0 { // a clock, which has no answer
			return
		}

		after := socket.Until(`data-ack="1"`)
		wantPlainText(t, after)
		known := len(command) <= longestCommand && slices.Contains(strings.Fields("left right up down continue undo hint stop new ping"), strings.TrimSpace(command))
		webtest.WantEqual(t, "whether it is refused as unknown", after.Has("is not a command"), !known)
		if !known {
			webtest.WantEqual(t, "the game", after.Data("game")+after.Data("cells"), before.Data("game")+before.Data("cells"))
		}
	})
}

func FuzzNewGameForm(f *testing.F) {
	for _, seed := range [][3]string{
		{"", "", ""}, {"roomy", "3x4", ""}, {" original ", "8×8", "2,0/0,4"}, {"", "", "0123456789abcdef"}, {"", "", "0,0/0,0"},
		{"<xss>", "", ""}, {"", "9x<xss>", ""}, {"", "", "</textarea><xss>"}, {"\xff", "-1", "2,3/\x00"}, {"", "", "2\t\n\t4"},
		{"", "", "2,\x9e"},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	newPlayer := fuzzedPlayer(f)
	f.Fuzz(func(t *testing.T, rules, size, position string) {
		player := newPlayer(t)
		before := player.Get("/").Data("game")
		answer := player.Post("/games", "rules", rules, "size", size, "position", position)
		started := player.Get("/").Want(http.StatusOK).Data("game") != before

		webtest.WantEqual(t, "whether a game has started", started, answer.Status == http.StatusSeeOther)
		if !started && answer.Status != http.StatusRequestEntityTooLarge {
			answer.Want(http.StatusBadRequest, `class="callout refusal"`)
			wantPlainText(t, answer.Markup)
		}
	})
}
