package record

import (
	"fmt"
	"unicode/utf8"

	"live2048/game"
)

// A Code names the reason for a refusal, so that a caller can word it in any
// language. Each code lists the fields of Error that it sets.
type Code string

// The reasons for which ParsePosition refuses text.
const (
	// PositionEmpty is text that is blank. It sets no field.
	PositionEmpty Code = "position_empty"
	// PositionTooLong is text of Got bytes, where Want is the most allowed.
	PositionTooLong Code = "position_too_long"
	// PositionFormat is a Text that is not laid out in rows and cells: a lone
	// word, hex digits of the wrong number, a link that does not end in a
	// position, or brackets that do not pair up.
	PositionFormat Code = "position_format"
	// PositionTile is a Text at Row and Cell that is neither an empty cell nor a
	// power of two from 2 to game.MaxStartTile.
	PositionTile Code = "position_tile"
	// PositionRagged is a Row with Got cells, where row 1 has Want.
	PositionRagged Code = "position_ragged"
	// PositionSize is a shape that no board has. Text is its rows and columns,
	// such as "1x16".
	PositionSize Code = "position_size"
	// PositionBlankEdge is a blank row or column, starting at Row and
	// Cell, in a position whose other empty cells are written out, or that may be
	// a square without it. It may be part of the board, or only stray separators.
	PositionBlankEdge Code = "position_blank_edge"
	// PositionUneven is a Row at which the spacing of rows or cells changes. The text
	// may hold two boards, or blank space may stand for empty cells.
	PositionUneven Code = "position_uneven"
)

// The reasons for which Parse refuses a record.
const (
	// RecordEmpty is text that is blank.
	RecordEmpty Code = "record_empty"
	// RecordTooLong is a record of more than Want bytes.
	RecordTooLong Code = "record_too_long"
	// RecordTooManyMoves is a record of Got moves, where Want is the most allowed.
	RecordTooManyMoves Code = "record_too_many_moves"
	// RecordFormat is text that begins like neither format.
	RecordFormat Code = "record_format"
	// RecordVersion is a record of version Got, where Want is the newest known.
	RecordVersion Code = "record_version"
	// RecordEncoding is a 2048verse replay whose accented letters were replaced.
	RecordEncoding Code = "record_encoding"
	// RecordHeader is a header with a line that is missing or damaged.
	RecordHeader Code = "record_header"
	// RecordRules is a Text that names no rule set.
	RecordRules Code = "record_rules"
	// RecordSize is a Text that is no board's size.
	RecordSize Code = "record_size"
	// RecordStart is a start that is no position of the record's size.
	RecordStart Code = "record_start"
	// RecordMove is a Text that stands for Move, but is not laid out as one.
	RecordMove Code = "record_move"
	// RecordCharacter is a character, Text, in Move that is no 2048verse digit.
	RecordCharacter Code = "record_character"
	// RecordOrder is a line numbered Got where Move should be.
	RecordOrder Code = "record_order"
	// RecordTime is a Move that brings the sum of the times above Want years.
	RecordTime Code = "record_time"
	// RecordBlocked is a Move that slides no tile.
	RecordBlocked Code = "record_blocked"
	// RecordOver is a Move after the end of the game.
	RecordOver Code = "record_over"
	// RecordTile is a Move whose new tile is neither 2 nor 4.
	RecordTile Code = "record_tile"
	// RecordSpawn is a Move whose new tile cannot appear at Row and Cell.
	RecordSpawn Code = "record_spawn"
	// RecordCutOff is a record that stops within Move, or just before it.
	RecordCutOff Code = "record_cut_off"
	// RecordClosing is a closing line, Text, that is damaged or cut off.
	RecordClosing Code = "record_closing"
	// RecordMoveCount is a record of Got moves whose closing line says Want.
	RecordMoveCount Code = "record_move_count"
	// RecordPoints is a game of Got points whose closing line says Want.
	RecordPoints Code = "record_points"
	// RecordTrailing is a Text after the closing line.
	RecordTrailing Code = "record_trailing"
)

// An Error tells why text was refused. Fields that its Code does not list are
// zero.
type Error struct {
	Code      Code
	Row, Cell int    // counted from 1; Cell is the place within the row
	Move      int    // counted from 1
	Text      string // the offending text: valid UTF-8, at most 24 characters
	Got, Want int
}

// Error returns the reason in English.
func (e *Error) Error() string {
	switch e.Code {
	case PositionEmpty:
		return "the position is blank: write rows of cells, such as 2,0/0,4"
	case PositionTooLong:
		return fmt.Sprintf("the position is %d bytes long, but the limit is %d", e.Got, e.Want)
	case PositionFormat:
		return fmt.Sprintf("%q is not a position: write rows of cells, such as 2,0/0,4, or 8, 9, 12, 16 or 25 hex digits", e.Text)
	case PositionTile:
		return fmt.Sprintf("row %d, cell %d: %q is not a tile: write 0 or a power of two from 2 to %d, in digits only",
			e.Row, e.Cell, e.Text, game.MaxStartTile.Value())
	case PositionRagged:
		return fmt.Sprintf("row %d has a different number of cells (%d) than row 1 (%d)", e.Row, e.Got, e.Want)
	case PositionSize:
		return fmt.Sprintf("the position is %s (rows x columns), but boards go from 2x2 to 8x8", e.Text)
	case PositionBlankEdge:
		return fmt.Sprintf("row %d, cell %d starts a blank row or column: fill it with 0s, or remove its separators", e.Row, e.Cell)
	case PositionUneven:
		return fmt.Sprintf("the spacing is uneven at row %d: paste one board, with 0 in each empty cell", e.Row)
	case RecordEmpty:
		return "the record is blank: choose a file, or paste its text"
	case RecordTooLong:
		return fmt.Sprintf("the record is longer than the limit of %d bytes", e.Want)
	case RecordTooManyMoves:
		return fmt.Sprintf("the record has %d moves, but the limit is %d", e.Got, e.Want)
	case RecordFormat:
		return `this is not a game record: one begins with "live2048 record", or, from 2048verse, with something like "4x4-1_"`
	case RecordVersion:
		return fmt.Sprintf("the record is version %d, from a newer live2048: this one reads up to version %d", e.Got, e.Want)
	case RecordEncoding:
		return "the replay's accented letters were lost when it was opened or copied: upload the original file"
	case RecordHeader:
		return `the record's header is incomplete: it needs "version 1", "rules:", "size:", "start:" and "moves:", in that order`
	case RecordRules:
		return fmt.Sprintf("the record's rule set is %q, but it must be standard, original or roomy", e.Text)
	case RecordSize:
		return fmt.Sprintf("the record's size is %q, but boards go from 2x2 to 8x8", e.Text)
	case RecordStart:
		return "the record's starting position is damaged, or does not fit its size"
	case RecordMove:
		return fmt.Sprintf(`move %d: %q is not a move; one looks like "12. left 2 r1c3 +0.25s"`, e.Move, e.Text)
	case RecordCharacter:
		return fmt.Sprintf("move %d: %q does not belong in a 2048verse replay", e.Move, e.Text)
	case RecordOrder:
		return fmt.Sprintf("move %d is missing: the line in its place is numbered %d", e.Move, e.Got)
	case RecordTime:
		return fmt.Sprintf("move %d: the times add up to more than %d years", e.Move, e.Want)
	case RecordBlocked:
		return fmt.Sprintf("move %d: no tile can move in that direction", e.Move)
	case RecordOver:
		return fmt.Sprintf("move %d: the game was already over", e.Move)
	case RecordTile:
		return fmt.Sprintf("move %d: the new tile is neither a 2 nor a 4", e.Move)
	case RecordSpawn:
		return fmt.Sprintf("move %d: the new tile cannot appear at row %d, cell %d; that cell is taken, off the board, or not allowed by the rules",
			e.Move, e.Row, e.Cell)
	case RecordCutOff:
		return fmt.Sprintf("the record is cut off at move %d: copy all of it, or upload the file", e.Move)
	case RecordClosing:
		return fmt.Sprintf(`the closing line %q is damaged or cut off: one looks like "end: 12 moves, 48 points"`, e.Text)
	case RecordMoveCount:
		return fmt.Sprintf("the record's number of moves is %d, but its closing line says %d", e.Got, e.Want)
	case RecordPoints:
		return fmt.Sprintf("the moves make %d points, but the record's closing line says %d", e.Got, e.Want)
	case RecordTrailing:
		return fmt.Sprintf("%q follows the record's closing line: import one game at a time, with nothing after it", e.Text)
	}
	return string(e.Code)
}

const maxExcerpt = 24

// excerpt cuts text to a length that fits in a message.
func excerpt(text string) string {
	runes := []rune(text[:min(len(text), (maxExcerpt+1)*utf8.UTFMax)])
	if len(runes) > maxExcerpt {
		runes = append(runes[:maxExcerpt-1], '…')
	}
	return string(runes)
}
