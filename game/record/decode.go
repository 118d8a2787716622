package record

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type textEncoding int

const (
	unknownYet textEncoding = iota // there has been nothing but ASCII
	inUTF8
	inLatin1
)

// likelyEncoding judges a piece of text. One that is short may be Latin-1 and pass for UTF-8.
func likelyEncoding(data []byte) textEncoding {
	valid, invalid := 0, 0
	for len(data) > 0 {
		r, width := utf8.DecodeRune(data)
		if width > 1 {
			valid++
		} else if r == utf8.RuneError {
			invalid++
		}
		data = data[width:]
	}
	switch {
	case invalid > valid: // a few invalid bytes are damage, not another encoding
		return inLatin1
	case valid > 0:
		return inUTF8
	default:
		return unknownYet
	}
}

func (e textEncoding) decode(data []byte) string {
	if e != inLatin1 {
		return string(data)
	}
	var text strings.Builder
	text.Grow(2 * len(data))
	for _, b := range data {
		text.WriteRune(rune(b))
	}
	return text.String()
}

// compact drops what editors and chat programs add and neither format needs:
// white space, invisible characters and the ">" of quoted lines.
func compact(text string) string {
	kept := make([]byte, 0, len(text))
	for _, r := range text {
		switch {
		case ' ' < r && r < utf8.RuneSelf && r != '>':
			kept = append(kept, byte(r))
		case r != '>' && !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r):
			kept = utf8.AppendRune(kept, r)
		}
	}
	return string(kept)
}
