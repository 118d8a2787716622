package templates

import (
	"strings"

	"github.com/a-h/templ"

	"live2048/game"
	"live2048/game/reason"
	"live2048/templates/i18n"
)

// A Study is a board that is no game: a line of analysis, a retry or a lesson.
// Each of its controls is a link, or a form, to the address of its next state.
type Study struct {
	Board   Board
	Marks   game.CellSet
	Address string
	Moves   [4]string // where each direction leads; empty if nowhere
	// AsFrame is set if the page is there already, and needs only what changes.
	AsFrame bool
}

// AnalysisPath returns the path of the analysis board for a position.
func AnalysisPath(rules game.Rules, b game.Board) string {
	return "/analysis?position=" + b.String() + "&rules=" + rules.String()
}

// An Analysis is the analysis board: playing a line, placing a new tile, or being set up.
type Analysis struct {
	Study
	Judged  *reason.Analysis // nil unless a move is to be made
	Refusal string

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
}

// LargestBrush is the largest tile that the editor offers. Larger ones can be pasted.
const LargestBrush game.Tile = 17

// cellIDs serve a board whose tiles do not slide.
var cellIDs = [game.MaxCells]uint8(texts(game.MaxCells, func(cell int) uint8 { return uint8(cell) }))

// StillBoard returns a position to be drawn by itself.
func StillBoard(rules game.Rules, b game.Board) *Board {
	return &Board{Game: game.From(rules, b), Key: b.Size().String(), IDs: &cellIDs}
}

// words tells a screen reader what has come of a command.
func (a *Analysis) words(l *i18n.Language) string {
	switch {
	case a.Refusal != "":
		return ""
	case a.Editor != nil:
		return spokenBoard(a.Board.Board)
	case a.Spots != nil:
		return l.Text("analysis.place")
	case a.Judged == nil:
		return l.Text("analysis.stuck")
	case a.At == 0:
		return NarrateHint(l, a.Judged)
	default:
		return directionName(l, a.Board.Last.Direction) + ". " + Narrate(l, Moved, &a.Board) + " " + NarrateHint(l, a.Judged)
	}
}

// cellAt returns a cell as data-at holds it.
func cellAt(size game.Size, cell int) string { return string(cellNames[size.Cols][cell][:]) }

func cellLabel(l *i18n.Language, size game.Size, cell int, tile game.Tile) string {
	return l.Text("analysis.cell", cell/size.Cols+1, cell%size.Cols+1, cellName(l, tile))
}

// spokenBoard writes a position for a screen reader, row by row.
func spokenBoard(b game.Board) string {
	return strings.NewReplacer(",", " ", "/", "; ").Replace(b.String())
}

// linkTo makes a link, which without an address is disabled.
func linkTo(address string) templ.Attributes {
	if address == "" {
		return templ.Attributes{"role": "link", "aria-disabled": "true", "tabindex": "-1"}
	}
	return templ.Attributes{"href": address}
}
