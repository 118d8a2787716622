package board

import (
	"github.com/a-h/templ"

	"live2048/game"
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

// LinkTo makes a link, which without an address is disabled.
func LinkTo(address string) templ.Attributes {
	if address == "" {
		return templ.Attributes{"role": "link", "aria-disabled": "true", "tabindex": "-1"}
	}
	return templ.Attributes{"href": address}
}
