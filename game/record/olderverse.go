package record

import (
	"bufio"
	"bytes"
	"cmp"
	"regexp"
	"unicode"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"live2048/game"
)

// 2048verse's older replays have one character an entry. A space and a ">" are
// among them, so they are read as they are, and not from the compacted text.

// olderOpening matches the header, and a code fence before it.
var olderOpening = regexp.MustCompile("^[\\s\ufeff]*(```\\w*\\r?\\n)?replay[_:](\\dx\\d)?")

// readOlderVerse reads such a replay. It reports false, with nothing read, for any other text.
func readOlderVerse(text *source, to Receiver) (isOlder bool, err error) {
	head, _ := text.file.Peek(chunkBytes)
	match := olderOpening.FindSubmatch(head)
	if match == nil {
		return false, nil
	}
	sizeText := cmp.Or(string(match[2]), "4x4")
	size, err := game.ParseSize(sizeText)
	if err != nil {
		return true, &Error{Code: RecordSize, Text: sizeText}
	}
	_, _ = text.file.Discard(len(match[0])) // they are in the buffer
	entries := &olderEntries{file: bufio.NewReader(norm.NFC.Reader(text.file)), fenced: match[1] != nil}

	start := game.NewBoard(size)
	for range verseStartTiles {
		r, more := entries.next()
		entry, ok := olderEntryOf(r)
		cell := entry.spawn().cell(size)
		if !more || !ok || cell < 0 || start.At(cell) != game.Empty {
			return true, &Error{Code: RecordStart}
		}
		tile, _ := entry.spawn().tile() // one bit gives a 2 or a 4
		start = start.With(cell, tile)
	}
	ref := newReferee(game.Original, start, to, MaxMoves)
	for r, more := entries.next(); more && err == nil; r, more = entries.next() {
		if entry, ok := olderEntryOf(r); ok {
			if err = ref.play(entry.direction(), entry.spawn(), 0); err != nil && r == ' ' && entries.areAllSpaces() {
				return true, nil // an editor has added them
			}
		} else {
			err = &Error{Code: RecordCharacter, Move: ref.next(), Text: string(r)}
		}
	}
	return true, err
}

type olderEntries struct {
	file   *bufio.Reader
	fenced bool
}

// next returns the next character, past line ends and invisible ones.
func (e *olderEntries) next() (r rune, more bool) {
	for {
		if ahead, _ := e.file.Peek(4); e.fenced && bytes.Equal(ahead, []byte("\n```")) {
			return 0, false
		}
		r, _, err := e.file.ReadRune()
		switch {
		case err != nil:
			return 0, false
		case r == '\u00a0':
			return ' ', true
		case r != '\n' && r != '\r' && !unicode.Is(unicode.Cf, r):
			return r, true
		}
	}
}

// areAllSpaces reads those that are left.
func (e *olderEntries) areAllSpaces() bool {
	r, more := e.next()
	for more && unicode.IsSpace(r) {
		r, more = e.next()
	}
	return !more
}

// An olderEntry packs a move and its new tile into 7 bits.
type olderEntry int

func olderEntryOf(r rune) (olderEntry, bool) {
	const del = 127
	code, ok := charmap.CodePage850.EncodeRune(r)
	entry := olderEntry(code) - ' '
	if code > del {
		entry--
	}
	return entry, ok && code != del && entry >= 0 && entry < 1<<7
}

func (e olderEntry) spawn() spawn {
	return spawn{row: int(e&3) + 1, col: int(e>>2&3) + 1, value: 2 << (e >> 4 & 1)}
}

func (e olderEntry) direction() game.Direction {
	return [...]game.Direction{game.Up, game.Right, game.Down, game.Left}[e>>5&3]
}
