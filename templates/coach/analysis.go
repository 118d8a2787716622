package coach

import (
	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/reason"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// An Analysis is the analysis board: playing a line, placing a new tile, or being set up.
type Analysis struct {
	board.Study
	Judged     *reason.Analysis // nil unless a move is to be made
	Refusal    string
	OffersHint bool   // in place of the analysis of the reader's own board
	Origin     string // of the site, for a link to share

	AskedLevel rival.Level // the reader's choice, or their own level
	Views      Views       // if it is Judged

	At, Length                 int
	First, Back, Forward, Last string // empty if there is no such step
	ByHand                     bool
	Dealing                    string // changes ByHand
	Edit                       string
	Spots                      []Spot // while a new tile is to be placed

	Editor *Editor
}

// A Spot is a cell on which the new tile may be placed, with the addresses for a 2 and for a 4.
type Spot struct {
	Cell      int
	Two, Four string
}

// An Editor sets up a position.
type Editor struct {
	Brush       game.Tile
	Pasted      string // a text that was refused
	Done        string // empty while the board is
	Clear, Turn string
	Undo        string // empty if nothing has been changed
	Earlier     string // the positions that Undo goes back through
}

// LargestBrush is the largest tile that the editor offers. Larger ones can be pasted.
const LargestBrush game.Tile = 17

// words tells a screen reader what has come of a command.
func (a *Analysis) words(l *i18n.Language) string {
	switch {
	case a.Refusal != "":
		return ""
	case a.Editor != nil:
		return board.SpokenBoard(a.Board.Board)
	case a.Spots != nil:
		return l.Text("analysis.place")
	case a.Judged == nil:
		return l.Text("analysis.stuck")
	case a.At == 0:
		return advice.NarrateHint(l, a.Judged)
	default:
		return board.DirectionName(l, a.Board.Last.Direction) + ". " + board.Narrate(l, board.Moved, &a.Board) + " " + advice.NarrateHint(l, a.Judged)
	}
}

func cellLabel(l *i18n.Language, size game.Size, cell int, tile game.Tile) string {
	return l.Text("analysis.cell", cell/size.Cols+1, cell%size.Cols+1, board.CellName(l, tile))
}

// unit names the figures beside the moves.
func (a *Analysis) unit(l *i18n.Language) string {
	switch {
	case a.Judged.Goal == game.Empty:
		return advice.UnitOf(l, &a.Judged.Advice)
	case a.Views.Level.Valid():
		return advice.WhoseChance(l, a.Views.Level, a.Judged.Goal)
	default:
		return l.Text("chance.of", ui.TileValues[a.Judged.Goal])
	}
}
