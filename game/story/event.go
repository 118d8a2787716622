package story

import (
	"live2048/game"
	"live2048/game/internal/layout"
)

// An EventKind is a way in which a board got worse.
type EventKind string

// The kinds of event, the most telling first. Each holds for the later board, and all but Crowded not for the earlier.
const (
	NoEvent    EventKind = ""
	Displaced  EventKind = "displaced" // the largest tile, Tile, left its corner, and the much smaller Other is there
	LeftCorner EventKind = "corner"    // it is in no corner
	Buried     EventKind = "buried"    // Tile is in the home row, with only much larger tiles beside it in that row
	ChainBroke EventKind = "chain"     // Tile and Other, which are next in rank, are apart
	Trapped    EventKind = "trapped"   // Tile has only much larger neighbours
	Split      EventKind = "split"     // there are two of the large Tile, neither side by side nor lined up
	RowOpened  EventKind = "row"       // the home row of Tile has a gap
	Locked     EventKind = "locked"    // no move is left
	Filled     EventKind = "filled"    // few cells are free
	Crowded    EventKind = "crowded"   // few are free, and no more were before
)

// An Event is what happened between two boards.
type Event struct {
	Kind          EventKind
	Tile, Other   game.Tile
	Before, After game.CellSet // to point at. For Filled and Crowded, the free cells
}

// EventBetween returns the most telling way in which a later board of a game is worse than an earlier one.
func EventBetween(before, after game.Board) Event {
	for _, find := range []func(before, after game.Board) Event{leftCorner, buried, chainBroke, trapped, split, rowOpened, filled} {
		if event := find(before, after); event.Kind != NoEvent {
			return event
		}
	}
	return Event{}
}

func leftCorner(before, after game.Board) Event {
	top := before.Top()
	corner, wasIn := layout.Corner(before)
	if _, isIn := layout.Corner(after); !wasIn || isIn || top < layout.Tile32 || after.Top() != top {
		return Event{}
	}
	event := Event{Kind: LeftCorner, Tile: top, Before: layout.Set(corner), After: layout.Holding(after, top)}
	if other := after.At(corner); other != game.Empty && other+2 < top {
		event.Kind, event.Other, event.After = Displaced, other, event.After|layout.Set(corner)
	}
	return event
}

func buried(before, after game.Board) Event {
	if _, already := buriedCell(before); already {
		return Event{}
	}
	if cell, ok := buriedCell(after); ok {
		return Event{Kind: Buried, Tile: after.At(cell), After: layout.Set(cell)}
	}
	return Event{}
}

// buriedCell finds a tile of the home row that is trapped, or lies between two of at least four times its value.
func buriedCell(b game.Board) (cell int, ok bool) {
	corner, inCorner := layout.Corner(b)
	if !inCorner {
		return 0, false
	}
	row, _ := layout.HomeRow(b, corner)
	for cell := range b.Size().Cells() {
		if !row.Has(cell) || b.At(cell) == game.Empty {
			continue
		}
		larger := 0
		for _, next := range layout.Neighbours(b.Size(), cell) {
			if row.Has(next) && b.At(next) >= max(b.At(cell)+2, layout.Tile16) {
				larger++
			}
		}
		if larger == 2 || layout.Trapped(b, cell) {
			return cell, true
		}
	}
	return 0, false
}

// chainBroke goes down the four largest tiles, to the first two that are no longer side by side.
func chainBroke(before, after game.Board) Event {
	was, is := layout.Ranked(before), layout.Ranked(after)
	for i := 1; i < min(4, len(was), len(is)); i++ {
		tile, other := before.At(was[i-1]), before.At(was[i])
		if other < layout.Tile32 || tile == other || tile != after.At(is[i-1]) || other != after.At(is[i]) {
			break
		}
		if together := layout.Touching(before, tile, other); together != 0 && layout.Touching(after, tile, other) == 0 {
			return Event{Kind: ChainBroke, Tile: tile, Other: other, Before: together, After: layout.Set(is[i-1], is[i])}
		}
	}
	return Event{}
}

func trapped(before, after game.Board) Event {
	was, is := trappedCells(before), trappedCells(after)
	for cell := range after.Size().Cells() {
		if is.Len() > was.Len() && is.Has(cell) && was&layout.Holding(before, after.At(cell)) == 0 {
			return Event{Kind: Trapped, Tile: after.At(cell), After: layout.Set(cell)}
		}
	}
	return Event{}
}

func trappedCells(b game.Board) (cells game.CellSet) {
	for cell := range b.Size().Cells() {
		if layout.Trapped(b, cell) {
			cells |= layout.Set(cell)
		}
	}
	return cells
}

func split(before, after game.Board) Event {
	for tile := after.Top(); tile >= layout.Tile32; tile-- {
		apart := func(b game.Board) bool { return layout.Holding(b, tile).Len() >= 2 && layout.LinedUp(b, tile) == 0 }
		if both := layout.Holding(after, tile); both.Len() == 2 && apart(after) && !apart(before) {
			return Event{Kind: Split, Tile: tile, After: both}
		}
	}
	return Event{}
}

func rowOpened(before, after game.Board) Event {
	top := before.Top()
	corner, inCorner := layout.Corner(before)
	row, wasFull := layout.HomeRow(before, corner)
	gaps := row & layout.Holding(after, game.Empty)
	if !inCorner || !wasFull || gaps == 0 || top < layout.Tile32 || after.At(corner) != top {
		return Event{}
	}
	return Event{Kind: RowOpened, Tile: top, Before: row, After: gaps}
}

func filled(before, after game.Board) Event {
	const few = 2
	event := Event{Before: layout.Holding(before, game.Empty), After: layout.Holding(after, game.Empty)}
	switch {
	case after.Stuck():
		event.Kind = Locked
	case event.After.Len() > few:
		return Event{}
	case event.Before.Len() > event.After.Len():
		event.Kind = Filled
	default:
		event.Kind = Crowded
	}
	return event
}
