package record_test

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"live2048/game"
)

// A saving is a way in which an editor or a chat program changes a text.
type saving func(text string) string

func encoded(e encoding.Encoding) saving {
	return func(text string) string {
		text, err := e.NewEncoder().String(text)
		if err != nil {
			panic(err)
		}
		return text
	}
}

func replacing(pattern, with string) saving {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllString(text, with) }
}

func between(before, after string) saving {
	return func(text string) string { return before + text + after }
}

func inTurn(steps ...saving) saving {
	return func(text string) string {
		for _, save := range steps {
			text = save(text)
		}
		return text
	}
}

var savings = map[string]saving{
	"unchanged":             strings.Clone,
	"byte order mark":       encoded(unicode.UTF8BOM),
	"Latin-1":               encoded(charmap.ISO8859_1),
	"Latin-1 with NBSP":     inTurn(replacing(".{9}", "$0\u00a0\u00ad"), encoded(charmap.ISO8859_1)),
	"UTF-16 little-endian":  encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16 big-endian":     encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"decomposed":            norm.NFD.String,
	"decomposed, wrapped":   inTurn(norm.NFD.String, replacing(".", "$0\n")),
	"CRLF":                  replacing(".{20}|\n", "$0\r\n"),
	"CR":                    replacing("\n|$", "\r"),
	"Unicode line ends":     replacing(".{7}", "$0\u0085\u2028"),
	"no white space":        replacing(`\s`, ""),
	"blank space around":    between("\n \t\u3000", " \n\n"),
	"invisible characters":  replacing(".{5}", "$0\u200b\u00ad\u2060\u200e\u00a0"),
	"a late no-break space": between("", "\u00a0\u200b"),
	"code fence":            between("```\n", "\n```\n"),
	"fence with a language": between("```text\n", "\n```"),
	"fence named live2048":  between("~~~live2048\n", "\n~~~"),
	"inline code":           between("`", "`"),
	"quoted twice, fenced":  inTurn(replacing(".{30}", "$0\n"), between("```\n", "\n```"), replacing("(?m)^", "> > ")),
}

func TestSavingMakesNoDifference(t *testing.T) {
	for name, save := range savings {
		t.Run(name, func(t *testing.T) {
			for seed := range byte(10) {
				r := play(seed, game.Original, classic, int(seed*seed))
				checkReadsAs(t, []byte(save(string(r.Text()))), r)
				checkReadsAs(t, []byte(save(string(verse(r)))), r)
			}
		})
	}
}

// From five columns up, two letters of a replay in Latin-1 may make one in UTF-8.
func TestLatin1ThatIsPartlyUTF8(t *testing.T) {
	const text = "5x5-1_¾úÂ¾ú0"
	checkReadsAs(t, []byte(savings["Latin-1"](text)), mustParse(t, []byte(text)))
}
