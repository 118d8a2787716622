package record

import (
	"fmt"

	"live2048/game"
)

// A Code names the reason for a refusal, so that a caller can word it in any
// language. Each code lists the fields of Error that it sets.
type Code string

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
	// PositionBlankEdge is a blank outer row or column, starting at Row and
	// Cell, in a position whose other empty cells are written out. It may be
	// part of the board, or only stray separators.
	PositionBlankEdge Code = "position_blank_edge"
)

// An Error tells why text was refused. Fields that its Code does not list are
// zero.
type Error struct {
	Code      Code
	Row, Cell int    // counted from 1; Cell is the place within the row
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
		return fmt.Sprintf("%q is not a position: write rows of cells, such as 2,0/0,4, or 8, 9, 12 or 16 hex digits", e.Text)
	case PositionTile:
		return fmt.Sprintf("row %d, cell %d: %q is not a tile: write 0 or a power of two from 2 to %d, in digits only",
			e.Row, e.Cell, e.Text, game.MaxStartTile.Value())
	case PositionRagged:
		return fmt.Sprintf("row %d has a different number of cells (%d) than row 1 (%d)", e.Row, e.Got, e.Want)
	case PositionSize:
		return fmt.Sprintf("the position is %s (rows x columns), but boards go from 2x2 to 8x8", e.Text)
	case PositionBlankEdge:
		return fmt.Sprintf("row %d, cell %d starts a blank row or column: fill it with 0s, or remove its separators", e.Row, e.Cell)
	}
	return string(e.Code)
}

const maxExcerpt = 24

// excerpt cuts text to a length that fits in a message.
func excerpt(text string) string {
	runes := []rune(text)
	if len(runes) > maxExcerpt {
		runes = append(runes[:maxExcerpt-1], '…')
	}
	return string(runes)
}
