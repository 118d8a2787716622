// Package plain makes text from outside safe to repeat in a page or a terminal,
// where control and direction characters could hide, reorder or run something.
package plain

import (
	"strings"
	"unicode"
)

// Line shows each such character, and each byte that is not UTF-8, as "�".
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if isUnsafe(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Lines is for text that goes back into a field. It keeps tabs and line ends, and drops the other such characters.
func Lines(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || !isUnsafe(r):
			return r
		case unicode.IsSpace(r):
			return '\n'
		}
		return -1
	}, text)
}

func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || (r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}
