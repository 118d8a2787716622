package record

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"live2048/game"
)

// The limits on what Parse reads. Whatever Text writes for up to MaxMoves
// moves fits in MaxBytes.
const (
	MaxBytes = 16 << 20
	MaxMoves = 500_000
)

// maxYears bounds the sum of a record's times, and so each of them, at about
// a third of what a time.Duration holds.
const (
	maxYears    = 100
	maxDuration = maxYears * 365 * 24 * time.Hour
)

// A Record is a whole game, without the seed that dealt it.
type Record struct {
	Rules game.Rules
	Start game.Board
	Steps []Step
}

// A Step is a move and the time since the one before it.
type Step struct {
	game.Move
	Took time.Duration // kept to the millisecond
}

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
	likely, alternative := decode(data)
	r, err := parseDecoded(likely)
	if err != nil && alternative != nil {
		if r, err := parseDecoded(alternative()); err == nil {
			return r, nil
		}
	}
	return r, err
}

// opening matches the first words of either format, which may follow a code
// fence and its language.
var opening = regexp.MustCompile("^(?:[`~]{1,9}(?:live2048|[[:alnum:]]{0,20}?))?" +
	`(?:(live2048record)|(\d{1,3}x\d{1,3})-(\d{1,9})_)`)

func parseDecoded(text string) (Record, error) {
	text = strings.TrimRight(compact(text), "`~")
	if text == "" {
		return Record{}, &Error{Code: RecordEmpty}
	}
	match := opening.FindStringSubmatch(text)
	if match == nil {
		return Record{}, &Error{Code: RecordFormat}
	}
	rest, title, size, mode := text[len(match[0]):], match[1], match[2], match[3]
	if title != "" {
		return parseNative(rest)
	}
	return parseVerse(size, mode, rest)
}

// A spawn is a new tile as a file gives it. It may be off the board.
type spawn struct {
	row, col int // counted from 1
	value    int64
}

// cell returns -1 if the spawn is not on a board of this size.
func (s spawn) cell(size game.Size) int {
	if s.row < 1 || s.row > size.Rows || s.col < 1 || s.col > size.Cols {
		return -1
	}
	return (s.row-1)*size.Cols + s.col - 1
}

// tile reports false unless the spawn is a 2 or a 4.
func (s spawn) tile() (game.Tile, bool) {
	tile, _ := game.TileOf(s.value)
	return tile, s.value == 2 || s.value == 4
}

// A referee builds a Record from the moves that the engine accepts.
type referee struct {
	record Record
	game   game.Game
}

// newReferee prepares for a number of moves, or refuses that many.
func newReferee(rules game.Rules, start game.Board, moves int) (*referee, error) {
	if moves > MaxMoves {
		return nil, &Error{Code: RecordTooManyMoves, Got: moves, Want: MaxMoves}
	}
	return &referee{Record{rules, start, make([]Step, 0, moves)}, game.From(rules, start)}, nil
}

// next returns the number of the move to come.
func (r *referee) next() int { return r.game.Moves + 1 }

func (r *referee) play(d game.Direction, s spawn, took time.Duration) error {
	tile, ok := s.tile()
	if !ok {
		return &Error{Code: RecordTile, Move: r.next()}
	}
	move := game.Move{Direction: d, Cell: s.cell(r.game.Board.Size()), Tile: tile}
	g, err := r.game.Replay(move)
	switch {
	case err == nil:
		r.game = g
		r.record.Steps = append(r.record.Steps, Step{move, took})
		return nil
	case errors.Is(err, game.ErrOver):
		return &Error{Code: RecordOver, Move: r.next()}
	case errors.Is(err, game.ErrBlocked):
		return &Error{Code: RecordBlocked, Move: r.next()}
	default:
		return &Error{Code: RecordSpawn, Move: r.next(), Row: s.row, Cell: s.col}
	}
}
