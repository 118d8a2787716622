package record

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// decode returns data as text in its most likely encoding. A short Latin-1
// text can pass for UTF-8; where that may be so, alternative reads it again.
func decode(data []byte) (likely string, alternative func() string) {
	if text, err := utf.UTF16(utf.BigEndian, utf.ExpectBOM).NewDecoder().Bytes(data); err == nil {
		return string(text), nil
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch valid, invalid := countNonASCII(data); {
	case invalid > valid: // a few invalid bytes are damage, not another encoding
		return fromLatin1(data), nil
	case valid > 0:
		return string(data), func() string { return fromLatin1(data) }
	default:
		return string(data), nil
	}
}

// countNonASCII counts the multi-byte characters of UTF-8 in data, and the
// bytes that are not UTF-8.
func countNonASCII(data []byte) (valid, invalid int) {
	for len(data) > 0 {
		r, width := utf8.DecodeRune(data)
		if width > 1 {
			valid++
		} else if r == utf8.RuneError {
			invalid++
		}
		data = data[width:]
	}
	return valid, invalid
}

func fromLatin1(data []byte) string {
	var text strings.Builder
	text.Grow(2 * len(data))
	for _, b := range data {
		text.WriteRune(rune(b))
	}
	return text.String()
}

// compact drops what editors and chat programs add and neither format needs:
// white space, invisible characters and the ">" of quoted lines. It composes
// accents last, since a line may be wrapped between a letter and its accent.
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
	return string(norm.NFC.Bytes(kept))
}
