package games

import (
	"fmt"
	"strings"

	"live2048/templates/i18n"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// flashImported counts the games that were new, that replaced a shorter record, and that were known.
const flashImported = "imported-%d-%d-%d"

func flashImports(c *request.Context, done *store.Importer) {
	c.SetFlash(fmt.Sprintf(flashImported, done.Added, done.Replaced, done.Known))
}

// importNotice tells what an import has come to, or returns "" for any other flash.
func importNotice(l *i18n.Language, flash string) string {
	var added, replaced, known int64
	switch _, err := fmt.Sscanf(flash, flashImported, &added, &replaced, &known); {
	case err != nil:
		return ""
	case added == 0 && replaced == 0 && known == 1:
		return l.Text("import.only_known")
	case added == 0 && replaced == 1 && known == 0:
		return l.Text("import.only_replaced")
	}
	sentences := []string{l.Count("import.added", added)}
	if replaced > 0 {
		sentences = append(sentences, l.Count("import.replaced", replaced))
	}
	if known > 0 {
		sentences = append(sentences, l.Count("import.known", known))
	}
	return strings.Join(sentences, " ")
}
