package terminal

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// A keyboard is what is known of the user's layout. On a French one, the keys
// at W and A are Z and Q, and a terminal need not tell where a key is.
type keyboard struct {
	maybeFrench bool // by the locale, or by moves with S and D alone
	notFrench   bool
	qMoves      bool // the terminal has told that Q is at A
}

// cyrillic holds, for the letters of the Russian layout and similar ones, the Latin ones on their keys.
var cyrillic = map[rune]rune{
	'ц': 'w', 'ф': 'a', 'ы': 's', 'і': 's', 'в': 'd', 'р': 'h', 'о': 'j', 'л': 'k', 'д': 'l',
	'г': 'u', 'я': 'z', 'е': 't', 'т': 'n', 'н': 'y', 'й': 'q',
}

func keyboardFor(locale string) keyboard {
	return keyboard{maybeFrench: strings.HasPrefix(locale, "fr") || strings.Contains(locale, "_BE")}
}

// name returns the name by which a key is bound, and updates the guess of the layout.
func (k *keyboard) name(key tea.KeyPressMsg) string {
	name := strings.ToLower(key.String())
	if key.Mod.Contains(tea.ModCtrl) || key.Mod.Contains(tea.ModAlt) {
		return name
	}
	letter, place := unicode.ToLower(key.Code), unicode.ToLower(key.BaseCode)
	switch {
	case strings.ContainsRune("wasd", place):
		k.qMoves = k.qMoves || letter == 'q' || letter == 'z'
		name = string(place)
	case cyrillic[letter] != 0:
		k.notFrench, name = true, string(cyrillic[letter])
	case place != 0 && letter > unicode.MaxASCII && place < unicode.MaxASCII: // another script
		name = string(place)
	}
	k.maybeFrench = k.maybeFrench || name == "s" || name == "d"
	k.notFrench = k.notFrench || name == "w" || name == "a"
	return name
}

// qMayMeanLeft reports whether someone who presses Q may have meant a move.
func (k *keyboard) qMayMeanLeft() bool { return k.maybeFrench && !k.notFrench }
