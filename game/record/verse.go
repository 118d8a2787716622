package record

import (
	"strings"
	"time"
	"unicode/utf8"

	"live2048/game"
)

const (
	verseStartTiles = 2
	verseEntryWidth = 3 // digits in base 128
)

// readVerse reads the entries of a 2048verse replay, given the size in its header.
func readVerse(text *source, sizeText string, to Receiver) error {
	size, err := game.ParseSize(sizeText)
	if err != nil {
		return &Error{Code: RecordSize, Text: sizeText}
	}
	var start game.Board
	if start, text.rest, err = cutVerseStart(size, text.rest); err != nil {
		return err
	}
	text.startCounting(utf8.RuneCountInString)
	err = readVerseMoves(text, newReferee(game.Original, start, to, MaxMoves))
	return unlessTooMany(text.countToEnd()/verseEntryWidth, MaxMoves, err)
}

func readVerseMoves(text *source, ref *referee) error {
	for text.fill(); text.rest != ""; text.fill() {
		entry, rest, ok := cutVerseEntry(text.rest)
		if !ok && rest == "" {
			return &Error{Code: RecordCutOff, Move: ref.next()}
		}
		if !ok {
			stray, _ := utf8.DecodeRuneInString(rest)
			return &Error{Code: RecordCharacter, Move: ref.next(), Text: string(stray)}
		}
		if err := ref.play(entry.direction(), entry.spawn(), entry.took()); err != nil {
			return err
		}
		text.rest = rest
	}
	return nil
}

// cutVerseStart reads the entries that place the starting tiles.
func cutVerseStart(size game.Size, entries string) (start game.Board, moves string, err error) {
	start = game.NewBoard(size)
	for range verseStartTiles {
		entry, rest, whole := cutVerseEntry(entries)
		if !whole && strings.HasPrefix(rest, string(utf8.RuneError)) {
			return game.Board{}, "", &Error{Code: RecordEncoding}
		}
		cell := entry.spawn().cell(size)
		tile, ok := entry.spawn().tile()
		if !whole || !ok || cell < 0 || start.At(cell) != game.Empty {
			return game.Board{}, "", &Error{Code: RecordStart}
		}
		start, entries = start.With(cell, tile), rest
	}
	return start, entries, nil
}

// cutVerseEntry reads the first entry of text. If it cannot, rest begins with
// the character at fault, or is empty if the text ran out.
func cutVerseEntry(text string) (entry verseEntry, rest string, ok bool) {
	for range verseEntryWidth {
		r, width := utf8.DecodeRuneInString(text)
		digit, ok := verseDigit(r)
		if !ok {
			return 0, text, false
		}
		entry, text = entry<<7|verseEntry(digit), text[width:]
	}
	return entry, text, true
}

func verseDigit(r rune) (int32, bool) {
	switch {
	case '0' <= r && r <= '9':
		return r - '0', true
	case 'a' <= r && r <= 'z':
		return r - 'a' + 10, true
	case 'A' <= r && r <= 'Z':
		return r - 'A' + 36, true
	case 'À' <= r && r <= 'ÿ':
		return r - 'À' + 62, true
	case r == '¤':
		return 126, true
	case r == '¾':
		return 127, true
	}
	return 0, false
}

// A verseEntry packs a move, its new tile and its time into 21 bits.
type verseEntry uint32

func (e verseEntry) bits(first, count int) int { return int(e>>first) & (1<<count - 1) }

func (e verseEntry) direction() game.Direction {
	return [...]game.Direction{game.Up, game.Down, game.Left, game.Right}[e.bits(0, 2)]
}

func (e verseEntry) spawn() spawn {
	return spawn{value: 2 << e.bits(2, 2), col: e.bits(4, 3) + 1, row: e.bits(7, 3) + 1}
}

// verseBuckets holds each range of times, in milliseconds. MaxMoves of the
// longest time stay below maxDuration.
var verseBuckets = [...]struct{ offset, step int }{
	{0, 1}, {256, 3}, {1024, 12}, {4096, 48}, {16384, 192}, {65536, 768}, {266734, 3072}, {1053166, 12288},
}

// took returns 0 for a time that is marked as unknown.
func (e verseEntry) took() time.Duration {
	bucket, code := e.bits(10, 3), e.bits(13, 8)
	if bucket == 7 && code == 255 {
		return 0
	}
	return time.Duration(verseBuckets[bucket].offset+verseBuckets[bucket].step*code) * time.Millisecond
}
