package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"live2048/web/internal/socket"
)

const longestCommand = socket.MaxCommandBytes

// fuzzedPlayer returns a function that gives each input the same player, as setting one up is slow.
func fuzzedPlayer(f *testing.F) func(*testing.T) *visitor {
	f.Helper()
	player := startSite(f, withoutLimits).player()
	return func(t *testing.T) *visitor { return &visitor{t, player.site, player.client, player.header} }
}

// wantPlainText checks that what a user has sent comes back as nothing but text.
func wantPlainText(t *testing.T, m markup) {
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
		socket := player(t).dial("/ws")
		before, kind := socket.until(`id="board"`), websocket.TextMessage
		if binary {
			kind = websocket.BinaryMessage
		}
		check(t, socket.conn.WriteMessage(kind, []byte(command)))
		if binary && len(command) == 5 && command[0] == 0 { // a clock, which has no answer
			return
		}

		after := socket.until(`data-ack="1"`)
		wantPlainText(t, after)
		known := len(command) <= longestCommand && slices.Contains(strings.Fields("left right up down continue undo hint stop new ping"), strings.TrimSpace(command))
		wantEqual(t, "whether it is refused as unknown", after.has("is not a command"), !known)
		if !known {
			wantEqual(t, "the game", after.data("game")+after.data("cells"), before.data("game")+before.data("cells"))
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
		before := player.get("/").data("game")
		answer := player.post("/games", "rules", rules, "size", size, "position", position)
		started := player.get("/").want(http.StatusOK).data("game") != before

		wantEqual(t, "whether a game has started", started, answer.status == http.StatusSeeOther)
		if !started && answer.status != http.StatusRequestEntityTooLarge {
			answer.want(http.StatusBadRequest, `class="callout refusal"`)
			wantPlainText(t, answer.markup)
		}
	})
}
