package i18n

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// load returns the language of each folder, English first. It panics on a broken catalog, which is part of the program.
func load(folders fs.FS) []*Language {
	all := []*Language{loadFolder(folders, "en", nil)}
	names, _ := fs.Glob(folders, "*") // the pattern is sound
	for _, name := range names {
		if name != all[0].Tag {
			all = append(all, loadFolder(folders, name, all[0]))
		}
	}
	return all
}

func loadFolder(folders fs.FS, name string, fallback *Language) *Language {
	tag := language.MustParse(name)
	l := &Language{Tag: name, Name: name, tag: tag, printer: message.NewPrinter(tag), messages: map[string][]piece{}, fallback: fallback}
	files, _ := fs.Glob(folders, name+"/*.json") // likewise
	for _, file := range files {
		var texts map[string]string
		data, err := fs.ReadFile(folders, file)
		if err == nil {
			err = json.Unmarshal(data, &texts)
		}
		if err != nil {
			panic(fmt.Sprintf("i18n: %s: %v", file, err))
		}
		for key, text := range texts {
			l.messages[key] = split(text)
		}
	}
	if l.speaker("language.name") == l {
		l.Name = l.Text("language.name")
	}
	return l
}

var placeholder = regexp.MustCompile(`\{\d\}`)

func split(text string) []piece {
	var pieces []piece
	from := 0
	for _, at := range placeholder.FindAllStringIndex(text, -1) {
		pieces = append(pieces, piece{text[from:at[0]], int(text[at[0]+1] - '0')})
		from = at[1]
	}
	return append(pieces, piece{text[from:], -1})
}
