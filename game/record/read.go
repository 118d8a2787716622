package record

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"regexp"

	"golang.org/x/net/html/charset"
)

// Parse reads a live2048 record or a 2048verse replay, and checks every move
// against the rules. The text may be UTF-8, Latin-1, or UTF-16 with a byte
// order mark. White space, invisible characters, quoting with ">" and a
// Markdown code fence make no difference.
//
// The times that it returns are not negative, and add up to at most 100 years.
// Every error is an [*Error].
func Parse(data []byte) (Record, error) {
	if len(data) > MaxBytes {
		return Record{}, &Error{Code: RecordTooLong, Want: MaxBytes}
	}
	var r Record
	if err := Read(bytes.NewReader(data), &r); err != nil {
		return Record{}, err
	}
	return r, nil
}

// Read is Parse for a stream, in memory that does not grow with it. It hands
// each move to the receiver once that is checked. After an error, which is an
// [*Error] or the file's own, what the receiver has got is void.
func Read(file io.Reader, to Receiver) error { return read(file, to, MaxBytes, MaxMoves) }

// ReadUnlimited is Read for a live2048 record of any length. The caller must bound the file.
func ReadUnlimited(file io.Reader, to Receiver) error {
	return read(file, to, math.MaxInt-1, math.MaxInt)
}

func read(file io.Reader, to Receiver, maxBytes, maxMoves int) error {
	limited := &limitedFile{from: file, left: maxBytes}
	text, err := charset.NewReader(limited, "")
	if err != nil { // the file is empty, or has failed
		return cmp.Or[error](limited.err, &Error{Code: RecordEmpty})
	}
	err = readText(newSource(text), to, maxMoves)
	_, _ = io.Copy(io.Discard, limited) // to find out whether it is too long
	return cmp.Or(limited.err, err)
}

// A limitedFile fails once it is too long, and remembers its first failure.
type limitedFile struct {
	from  io.Reader
	left  int
	ended bool
	err   error
}

func (f *limitedFile) Read(p []byte) (n int, err error) {
	if f.ended {
		return 0, io.EOF
	}
	n, err = f.from.Read(p[:min(len(p), f.left+1)])
	if f.left -= n; f.left < 0 {
		err = &Error{Code: RecordTooLong, Want: MaxBytes}
	}
	if f.ended = err != nil; err != io.EOF {
		f.err = err
	}
	return n, err
}

// opening matches the first words of either format, which may follow a code
// fence and its language.
var opening = regexp.MustCompile("^(?:[`~]{1,9}(?:live2048|[[:alnum:]]{0,20}?))?" +
	`(?:(live2048record)|(\d{1,3}x\d{1,3})-[^_]{0,40}_)`)

func readText(text *source, to Receiver, maxMoves int) error {
	if isOlder, err := readOlderVerse(text, to); isOlder {
		return err
	}
	if text.fill(); text.rest == "" {
		return &Error{Code: RecordEmpty}
	}
	match := opening.FindStringSubmatch(text.rest)
	if match == nil {
		return &Error{Code: RecordFormat}
	}
	text.accept(match[0])
	if title, size := match[1], match[2]; title == "" {
		return readVerse(text, size, to)
	}
	return readNative(text, to, maxMoves)
}

// unlessTooMany returns the error of a record with too many moves, whatever else is wrong with it.
func unlessTooMany(moves, maxMoves int, err error) error {
	if moves > maxMoves {
		return &Error{Code: RecordTooManyMoves, Got: moves, Want: maxMoves}
	}
	return err
}
