package terminal

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"live2048/templates/i18n"
)

// userLanguage returns the language of a locale such as zh_CN.UTF-8.
func userLanguage(getenv func(string) string) *i18n.Language {
	locale := userLocale(getenv)
	if end := strings.IndexAny(locale, "_.@"); end >= 0 {
		locale = locale[:end]
	}
	return i18n.Match(locale)
}

func userLocale(getenv func(string) string) string {
	return cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"))
}

// maxTextRunes is more than any message or link needs.
const maxTextRunes = 400

// sanitise returns text from elsewhere as one line that a terminal can only
// print: without escapes, other controls, or marks that reorder what follows.
func sanitise(text string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsGraphic(r):
			return r
		}
		return -1
	}, text))
	if len(runes) > maxTextRunes {
		runes = append(runes[:maxTextRunes-1], '…')
	}
	return string(runes)
}

// printable sanitises an error, as even a system error may quote a server.
// It returns nil for a cancellation.
func printable(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return nil
	}
	return errors.New(sanitise(err.Error()))
}
