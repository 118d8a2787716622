// Package milestone finds the moments that tell how a game has gone. It serves package web alone, and may change with it.
package milestone

import (
	"slices"

	"live2048/game"
)

// A Kind is what a milestone marks.
type Kind string

// The kinds.
const (
	Tile   Kind = "tile"   // a new largest tile
	Best   Kind = "best"   // the score has passed the player's best
	Escape Kind = "escape" // a quarter of the board is free again, after it was full with one merge left
)

// A Milestone is a moment of a game.
type Milestone struct {
	Kind  Kind
	Move  int
	Tile  game.Tile // of a Tile
	Count int       // of an Escape: how many the game has had
}

// A List holds the latest few milestones in order, followed by zero ones.
type List [keptTiles + 2]Milestone

const (
	keptTiles           = 4
	leastTile game.Tile = 4 // a 16
)

// A Tracker follows a game move by move. A copy goes on by itself.
type Tracker struct {
	// ToBeat is the player's best score in other games, or 0.
	ToBeat int64

	last         game.Game
	tiles        [keptTiles]Milestone
	best, escape Milestone
	cornered     bool
}

// Last returns the game that was added last.
func (t *Tracker) Last() game.Game { return t.last }

// Add takes the game as it is at first, and then after each move. The same move again changes nothing.
func (t *Tracker) Add(g game.Game) {
	before := t.last
	if t.last = g; !before.Board.Size().Valid() || g.Moves == before.Moves {
		return
	}
	if top := g.Board.Top(); top > before.Board.Top() && top >= leastTile {
		copy(t.tiles[:], t.tiles[1:])
		t.tiles[keptTiles-1] = Milestone{Kind: Tile, Move: g.Moves, Tile: top}
	}
	if t.ToBeat > 0 && before.Score <= t.ToBeat && g.Score > t.ToBeat {
		t.best = Milestone{Kind: Best, Move: g.Moves}
	}
	switch free := game.Original.SpawnCells(g.Board).Len(); {
	case free == 0 && merges(g.Board) == 1:
		t.cornered = true
	case t.cornered && free >= max(g.Board.Size().Cells()/4, 2):
		t.cornered, t.escape = false, Milestone{Kind: Escape, Move: g.Moves, Count: t.escape.Count + 1}
	}
}

func merges(b game.Board) int { return b.Slide(game.Left).Merged.Len() + b.Slide(game.Up).Merged.Len() }

// List returns the latest tiles, the personal best and the latest escape.
func (t *Tracker) List() (list List) {
	all := slices.DeleteFunc(append([]Milestone{t.best, t.escape}, t.tiles[:]...), func(m Milestone) bool { return m.Kind == "" })
	slices.SortStableFunc(all, func(a, b Milestone) int { return a.Move - b.Move })
	copy(list[:], all)
	return list
}
