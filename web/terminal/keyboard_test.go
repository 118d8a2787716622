package terminal

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

// typed returns the names of some letters, each at the place of a US letter if the terminal tells that.
func (k *keyboard) typed(letters, places string) string {
	var names strings.Builder
	for i, letter := range []rune(letters) {
		key := tea.KeyPressMsg{Code: letter, Text: string(letter)}
		if places != "" {
			key.BaseCode = rune(places[i])
		}
		names.WriteString(k.name(key))
	}
	return names.String()
}

func TestTheLettersAtWASDMove(t *testing.T) {
	for _, c := range []struct{ layout, letters, places, want string }{
		{"Russian", "цфывЦ", "", "wasdw"},
		{"French", "zqsd", "wasd", "wasd"},
		{"French, the keys at Q and Z", "aw", "qz", "aw"},
		{"Greek", "ςασδθ", "wasdu", "wasdu"},
	} {
		if got := new(keyboard).typed(c.letters, c.places); got != c.want {
			t.Errorf("%s: %s is read as %s, want %s", c.layout, c.letters, got, c.want)
		}
	}
}

func TestQAsksWhereItMayBeAMove(t *testing.T) {
	for _, c := range []struct {
		locale, before string
		asks           bool
	}{
		{"en_US", "", false}, {"en_US", "hjkl", false}, {"en_US", "sda", false}, {"ru_RU", "ыв", false},
		{"en_US", "sd", true}, {"fr_FR.UTF-8", "", true}, {"fr_CA", "w", false},
	} {
		k := keyboardFor(c.locale)
		if k.typed(c.before, ""); k.qMayMeanLeft() != c.asks {
			t.Errorf("with %s and after %q, asking is %v", c.locale, c.before, !c.asks)
		}
	}
}
