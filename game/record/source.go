package record

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	// chunkBytes is how much is read at a time, and judged for its encoding.
	chunkBytes = 64 << 10
	// lookahead is more than a header, a move or a closing line can take up.
	lookahead = 4 * maxField
)

// A source is the decoded and compacted text of a file, of which it holds only a chunk or two.
// It takes any error of the file's for the end.
type source struct {
	scanner
	file     *bufio.Reader
	encoding textEncoding
	ended    bool // all that is left is in rest

	// count, if not nil, measures a piece of text, and total is its sum over all since it was set.
	count func(string) int
	total int
}

func newSource(file io.Reader) *source {
	s := &source{file: bufio.NewReaderSize(file, chunkBytes)}
	switch mark, _ := s.file.Peek(3); {
	case bytes.HasPrefix(mark, []byte("\xff\xfe")), bytes.HasPrefix(mark, []byte("\xfe\xff")):
		decoded := transform.NewReader(s.file, utf.UTF16(utf.BigEndian, utf.ExpectBOM).NewDecoder())
		s.file, s.encoding = bufio.NewReaderSize(decoded, chunkBytes), inUTF8
	case string(mark) == "\ufeff":
		_, _ = s.file.Discard(len(mark)) // they are in the buffer
	}
	return s
}

// fill makes sure that rest holds the lookahead, or all that is left.
func (s *source) fill() {
	for len(s.rest) < lookahead && !s.ended {
		// Accents are composed last, since a line may be wrapped between a letter and its accent.
		text := norm.NFC.String(s.rest + compact(s.nextChunk()))
		if s.ended {
			text = strings.TrimRight(text, "`~") // a closing code fence
		}
		if s.count != nil {
			s.total += s.count(text) - s.count(s.rest)
		}
		s.rest = text
	}
}

func (s *source) nextChunk() string {
	chunk, err := s.file.Peek(chunkBytes)
	if s.ended = err != nil; !s.ended {
		chunk = wholeCharacters(chunk)
	}
	if s.encoding == unknownYet {
		s.encoding = likelyEncoding(chunk)
	}
	text := s.encoding.decode(chunk)
	_, _ = s.file.Discard(len(chunk)) // they are in the buffer
	return text
}

// wholeCharacters leaves out the end of data, if that is the beginning of a character in UTF-8.
func wholeCharacters(data []byte) []byte {
	for i := len(data) - 1; i > len(data)-utf8.UTFMax; i-- {
		if !utf8.FullRune(data[i:]) {
			return data[:i]
		}
	}
	return data
}

// startCounting has count measure all the text from here on.
func (s *source) startCounting(count func(string) int) { s.count, s.total = count, count(s.rest) }

// countToEnd skips the rest of the text, and returns the total.
func (s *source) countToEnd() int {
	for !s.ended {
		s.rest = ""
		s.fill()
	}
	return s.total
}
