package terminal

import (
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"live2048/web/internal/api"
)

func TestHelpAsksOnlyWhileTheGameCounts(t *testing.T) {
	origin, stop, err := serveSelf(t.Context(), filepath.Join(t.TempDir(), "games.db"))
	check(t, err)
	defer func() { check(t, stop()) }()
	p := playerWith(t, origin, "")

	// No answer is read, so each key comes while those before it are on their way.
	for name, c := range map[string]struct {
		game api.State
		keys string
		sent int
		asks bool
	}{
		"the first undo":           {api.State{Moves: 1}, "u", 0, true},
		"the first hint":           {api.State{}, "t", 0, true},
		"declined":                 {api.State{Moves: 1}, "unz", 0, true},
		"agreed":                   {api.State{Moves: 1}, "uyzt", 3, false},
		"practice":                 {api.State{Moves: 1, Practice: true}, "ut", 2, false},
		"assisted":                 {api.State{Moves: 1, Assisted: true}, "ut", 2, false},
		"nothing to undo":          {api.State{}, "u", 0, false},
		"a first move on its way":  {api.State{}, "au", 1, true},
		"a fresh game on its way":  {api.State{Assisted: true}, "nyt", 1, true},
		"no hint for a lost game":  {api.State{Moves: 1, Status: "over"}, "t", 0, false},
		"an undo of a losing move": {api.State{Moves: 1, Status: "over"}, "u", 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			m := sitting(classic, colorprofile.ASCII, 80, 24)
			c.game.Game, c.game.Cells = m.frame.Game, m.frame.Cells
			m.frame.State = c.game
			m.socket, err = p.connect(t.Context())
			check(t, err)
			defer m.socket.close()
			for _, key := range c.keys {
				m.Update(tea.KeyPressMsg{Code: key, Text: string(key)})
			}
			if asks := strings.Contains(m.text(), "marked as assisted"); asks != c.asks || m.socket.sent != c.sent {
				t.Errorf("%d sent and asking is %v, want %d and %v:\n%s", m.socket.sent, asks, c.sent, c.asks, m.text())
			}
		})
	}
}
