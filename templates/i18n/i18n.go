// Package i18n holds the product's messages in each language. It serves
// package web alone, and may change with it.
//
// A language is a folder, named by its BCP 47 tag, of JSON files that map keys
// to messages. English stands in for any that it lacks. In a message, {0} to
// {9} stand for its arguments. Messages are split when they are loaded, not run
// as templates, because every move is put into words.
package i18n

import (
	"embed"
	"slices"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed */*.json
var catalogs embed.FS

var languages = load(catalogs)

// English is the default language.
var English = languages[0]

// Languages returns every language, the default first. The caller must not change them.
func Languages() []*Language { return languages }

// A Language is a catalog of messages, and a way to write numbers.
type Language struct {
	Tag  string // BCP 47
	Name string // in the language itself

	tag      language.Tag
	printer  *message.Printer
	messages map[string][]piece
	fallback *Language // nil for English
}

// A piece of a message is text and then, unless arg is negative, an argument.
type piece struct {
	text string
	arg  int
}

// Match returns the language that best suits a tag or an Accept-Language header.
func Match(preferences string) *Language {
	tags, _, _ := language.ParseAcceptLanguage(preferences) // what cannot be read gets the default
	for _, tag := range tags {
		i := slices.IndexFunc(languages, func(l *Language) bool { return l.tag == tag })
		if i < 0 {
			i = slices.IndexFunc(languages, func(l *Language) bool { return baseOf(l.tag) == baseOf(tag) })
		}
		if i >= 0 {
			return languages[i]
		}
	}
	return English
}

func baseOf(tag language.Tag) language.Base {
	base, _ := tag.Base()
	return base
}

// speaker returns the language whose message for a key is used.
func (l *Language) speaker(key string) *Language {
	if l.fallback != nil && l.messages[key] == nil {
		return l.fallback
	}
	return l
}

// Text returns a message as plain text, or the key if there is no such message.
// An argument is a string, an int, an int64 or an Amount.
func (l *Language) Text(key string, args ...any) string {
	if pieces := l.messages[key]; len(pieces) == 1 {
		return pieces[0].text
	}
	var space [128]byte
	return string(l.Append(space[:0], key, args...))
}

// Append is Text that appends to a buffer.
func (l *Language) Append(text []byte, key string, args ...any) []byte {
	pieces, ok := l.speaker(key).messages[key]
	if !ok {
		return append(text, key...)
	}
	for _, p := range pieces {
		text = append(text, p.text...)
		if p.arg < 0 || p.arg >= len(args) {
			continue
		}
		switch arg := args[p.arg].(type) {
		case string:
			text = append(text, arg...)
		case int:
			text = strconv.AppendInt(text, int64(arg), 10)
		case int64:
			text = strconv.AppendInt(text, arg, 10)
		case Amount:
			text = append(text, l.Number(int64(arg))...)
		default: // handing it to fmt would put every argument of every message on the heap
			text = append(text, '?')
		}
	}
	return text
}
