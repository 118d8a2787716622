package terminal

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// A scene is a state of the screen that has keys of its own. Scenes combine as bits.
type scene uint8

const (
	playing scene = 1 << iota
	won
	over
	asking
	viewOnly // a spectator, or a player whose board is hidden or about to change

	inGame   = playing | won | over
	anywhere = inGame | asking | viewOnly
)

func (m *model) scene() scene {
	switch {
	case m.player == nil || m.starting || m.leaving:
		return viewOnly
	case m.question != nil:
		return asking
	case m.frame.Status == "won":
		return won
	case m.frame.Status == "over":
		return over
	}
	return playing
}

// A binding is what some keys do in some scenes.
type binding struct {
	keys   []string
	scenes scene
	action func(*model) tea.Cmd
	// The legend shows a binding that has a label, as keycap and that message.
	keycap, label string
}

// bindings holds every key, in the order of the legend.
var bindings = []binding{
	{nil, playing, nil, "←↑↓→", "terminal.move"},
	// Moves are sent even in a stopped game, as an earlier key may have restarted it.
	{[]string{"left", "a", "h"}, inGame, sends("left"), "", ""},
	{[]string{"up", "w", "k"}, inGame, sends("up"), "", ""},
	{[]string{"down", "s", "j"}, inGame, sends("down"), "", ""},
	{[]string{"right", "d", "l"}, inGame, sends("right"), "", ""},
	{[]string{"enter"}, won, sends("continue"), "Enter", "won.continue"},
	{[]string{"enter"}, over, sends(newGame), "Enter", "over.again"},
	{[]string{"u", "z"}, inGame, (*model).undo, "u", "undo.button"},
	{[]string{"t"}, playing, (*model).askForHint, "t", "hint.button"},
	{[]string{"n"}, inGame, (*model).askNewGame, "n", "new.title"},
	{[]string{"y"}, asking, (*model).confirm, "", ""}, // the question has its label
	{[]string{"n", "esc"}, asking, (*model).dismiss, "n", "site.cancel"},
	{[]string{"q"}, inGame | asking, (*model).quit, "q", "terminal.quit"},
	{[]string{"q"}, viewOnly, (*model).leave, "q", "terminal.quit"},
	{[]string{"ctrl+c"}, anywhere, (*model).leave, "", ""},
	{[]string{"ctrl+l"}, anywhere, func(*model) tea.Cmd { return tea.ClearScreen }, "", ""},
	{[]string{"ctrl+z"}, anywhere, func(*model) tea.Cmd { return tea.Suspend }, "", ""},
}

func sends(command string) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd { return m.send(command) }
}

func (m *model) onKey(key tea.KeyPressMsg) tea.Cmd {
	name, now := m.keyboard.name(key), m.scene()
	if m.width > 0 && !m.layout().fits {
		now = viewOnly
	}
	for _, b := range bindings {
		if b.scenes&now != 0 && slices.Contains(b.keys, name) {
			return b.action(m)
		}
	}
	return nil
}

// legend returns an entry for each labelled key that works in a scene.
func (m *model) legend(now scene) []string {
	var entries []string
	for _, b := range bindings {
		if b.keycap == "q" && m.keyboard.qMoves {
			b.keycap = "Ctrl+C"
		}
		if b.scenes&now != 0 && b.label != "" {
			entries = append(entries, legendEntry(b.keycap, m.language.Text(b.label)))
		}
	}
	return entries
}

func legendEntry(keycap, label string) string {
	return strong.Render(keycap) + " " + muted.Render(label)
}
