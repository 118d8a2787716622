package record

import (
	"bufio"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// chunkBytes is how much is read at a time.
	chunkBytes = 32 << 10
	// lookahead is more than a header, a move or a closing line can take up.
	lookahead = 4 * maxField
)

// A source is the compacted text of a file in UTF-8, of which it holds only a chunk or two.
// It takes any error of the file's for the end.
type source struct {
	scanner
	file  *bufio.Reader
	ascii bool // other characters are dropped
	ended bool // all that is left is in rest

	// count, if not nil, measures a piece of text, and total is its sum over all since it was set.
	count func(string) int
	total int
}

func newSource(file io.Reader) *source { return &source{file: bufio.NewReaderSize(file, chunkBytes)} }

// fill makes sure that rest holds the lookahead, or all that is left.
func (s *source) fill() {
	for len(s.rest) < lookahead && !s.ended {
		// Accents are composed last, since a line may be wrapped between a letter and its accent.
		text := norm.NFC.String(s.rest + s.nextChunk())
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
	chunk := make([]byte, 0, chunkBytes)
	for len(chunk) <= chunkBytes-utf8.UTFMax {
		r, _, err := s.file.ReadRune()
		if s.ended = err != nil; s.ended {
			break
		}
		if s.keeps(r) {
			chunk = utf8.AppendRune(chunk, r)
		}
	}
	return string(chunk)
}

// keeps reports false for what editors and chat programs add and neither format needs:
// white space, invisible characters and the ">" of quoted lines.
func (s *source) keeps(r rune) bool {
	if r < utf8.RuneSelf {
		return r != '>' && !unicode.IsSpace(r)
	}
	return !s.ascii && !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r)
}

// keepOnlyASCII drops all other characters from here on.
func (s *source) keepOnlyASCII() {
	s.ascii = true
	s.rest = strings.Join(strings.FieldsFunc(s.rest, func(r rune) bool { return !s.keeps(r) }), "")
	s.fill()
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
