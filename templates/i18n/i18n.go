// Package i18n holds the product's messages in each language. It serves
// package web alone, and may change with it.
//
// A language is a folder of JSON files that map keys to messages. In a message,
// {0} to {9} stand for its arguments. Messages are split when they are loaded,
// not run as templates, because every move is put into words.
package i18n

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/language"
)

//go:embed */*.json
var catalogs embed.FS

// The languages.
var (
	English = load("en", "English")
	Chinese = load("zh-Hans", "简体中文")
)

// Languages returns every language, the default first.
func Languages() []*Language { return []*Language{English, Chinese} }

// A Language is a catalog of messages.
type Language struct {
	Tag  string // BCP 47
	Name string // in the language itself

	messages map[string][]piece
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
		base, _ := tag.Base()
		for _, l := range Languages() {
			if own, _, _ := strings.Cut(l.Tag, "-"); own == base.String() {
				return l
			}
		}
	}
	return English
}

// Text returns a message as plain text, or the key if there is no such message.
// An argument is a string, an int or an int64.
func (l *Language) Text(key string, args ...any) string {
	if message := l.messages[key]; len(message) == 1 {
		return message[0].text
	}
	var space [128]byte
	return string(l.Append(space[:0], key, args...))
}

// Append is Text that appends to a buffer.
func (l *Language) Append(text []byte, key string, args ...any) []byte {
	message, ok := l.messages[key]
	if !ok {
		return append(text, key...)
	}
	for _, p := range message {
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
		default: // handing it to fmt would put every argument of every message on the heap
			text = append(text, '?')
		}
	}
	return text
}

// Count returns a message about n things, with n as {0}. For 1 it takes the
// message whose key ends in ".one", if there is one.
func (l *Language) Count(key string, n int64) string {
	if _, ok := l.messages[key+".one"]; ok && n == 1 {
		key += ".one"
	}
	return l.Text(key, Number(n))
}

// Number writes a count with its thousands marked, as all our languages do.
func Number(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Chance writes a number from 0 to 1 as a percentage. It rounds nothing to 0% or 100%.
func Chance(chance float64) string {
	switch percent := math.Round(100 * chance); {
	case percent == 0 && chance > 0:
		return "<1%"
	case percent == 100 && chance < 1-1e-9:
		return ">99%"
	default:
		return strconv.Itoa(int(percent)) + "%"
	}
}

// load panics on a broken catalog: it is part of the program.
func load(tag, name string) *Language {
	l := &Language{Tag: tag, Name: name, messages: map[string][]piece{}}
	files, _ := fs.Glob(catalogs, tag+"/*.json") // the pattern is sound
	for _, file := range files {
		var messages map[string]string
		data, err := catalogs.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &messages)
		}
		if err != nil {
			panic(fmt.Sprintf("i18n: %s: %v", file, err))
		}
		for key, message := range messages {
			l.messages[key] = split(message)
		}
	}
	return l
}

var placeholder = regexp.MustCompile(`\{\d\}`)

func split(message string) []piece {
	var pieces []piece
	from := 0
	for _, at := range placeholder.FindAllStringIndex(message, -1) {
		pieces = append(pieces, piece{message[from:at[0]], int(message[at[0]+1] - '0')})
		from = at[1]
	}
	return append(pieces, piece{message[from:], -1})
}
