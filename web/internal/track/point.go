// Package track follows a game through its moves: it gives tiles the ids that
// animations need, and packs the moves into legs of bounded size, so that
// neither a move nor a resume costs more as a game grows.
package track

import (
	"time"

	"live2048/game"
	"live2048/game/record"
)

// A Point is a game between two moves, with what is needed to draw it.
type Point struct {
	game.Game
	// IDs holds the id of the tile on each cell. A tile keeps its id until it
	// merges; the tile that a merge makes is a new one.
	IDs [game.MaxCells]uint8
	// Elapsed is the time from the first move to the last.
	Elapsed time.Duration

	// The step that led here and its effects, unless Moves is 0.
	Last   record.Step
	Merged game.CellSet
	Gain   int64

	lastID uint8 // the id most recently given out
}

// StartPoint gives ids to the tiles that a game starts with.
func StartPoint(g game.Game) Point {
	p := Point{Game: g}
	for cell := range g.Board.Size().Cells() {
		if g.Board.At(cell) != game.Empty {
			p.lastID++
			p.IDs[cell] = p.lastID
		}
	}
	return p
}

// advance makes a step, or leaves p alone if the rules refuse it.
func (p *Point) advance(step record.Step) error {
	next, err := p.Replay(step.Move)
	if err != nil {
		return err
	}
	slide := p.Board.Slide(step.Direction)
	p.carryIDs(&slide, slide.Merged|1<<step.Cell)
	p.Game, p.Elapsed = next, p.Elapsed+step.Took
	p.Last, p.Merged, p.Gain = step, slide.Merged, slide.Gain
	return nil
}

// carryIDs moves the ids along with a slide, and gives new ones to the tiles on some cells.
func (p *Point) carryIDs(slide *game.Slide, fresh game.CellSet) {
	cells := p.Board.Size().Cells()
	// Ids of tiles that merge stay taken for this move, while they slide out of sight.
	var taken [256]bool
	var ids [game.MaxCells]uint8
	for cell := range cells {
		if p.Board.At(cell) != game.Empty {
			taken[p.IDs[cell]] = true
			ids[slide.Landing(cell)] = p.IDs[cell]
		}
	}
	for cell := range cells {
		if fresh.Has(cell) {
			p.lastID++
			for taken[p.lastID] {
				p.lastID++
			}
			ids[cell] = p.lastID
		}
	}
	p.IDs = ids
}

// Slid returns the point in the middle of an open move: after its slide, and before its new tile.
func (p Point) Slid(d game.Direction) Point {
	slide := p.Board.Slide(d)
	p.carryIDs(&slide, slide.Merged|1<<firstFree(slide.Board))
	p.Board, p.Moves, p.Score = slide.Board, p.Moves+1, p.Score+slide.Gain
	p.Last, p.Merged, p.Gain = record.Step{Move: game.Move{Direction: d}}, slide.Merged, slide.Gain
	return p
}

// With ends the move that Slid has begun. The other tiles' ids do not depend on where the new one falls.
func (p Point) With(cell int, tile game.Tile) Point {
	p.IDs[cell] = p.IDs[firstFree(p.Board)]
	p.Board, p.Last.Cell, p.Last.Tile = p.Board.With(cell, tile), cell, tile
	return p
}

// firstFree returns the first empty cell. Slid keeps the new tile's id there, until With moves it.
func firstFree(b game.Board) (cell int) {
	for b.At(cell) != game.Empty {
		cell++
	}
	return cell
}
