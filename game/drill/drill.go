// Package drill holds tasks of several moves, with real new tiles, for what one move cannot
// teach. It serves package web alone, and may change with it.
package drill

import (
	"encoding/binary"
	"slices"

	"live2048/game"
	"live2048/game/habit"
	"live2048/game/internal/layout"
)

// Rules are those of every drill.
const Rules = game.Standard

// Finish names the drill that makes 2048. It practises no one habit.
const Finish = "finish"

// A Drill is an aim, to be reached within some moves from any of its starts.
type Drill struct {
	Name   string
	Moves  int
	Habit  habit.Kind // that it practises, if any
	starts []string
	// reached takes the start, and a board after a slide.
	reached func(start, after game.Board) bool
}

// All lists the drills. Their starts are from games of the level Hard.
var All = []Drill{
	{"corner", 25, habit.Corner, []string{
		"4,512,128,2/2,32,32,0/64,8,8,0/16,8,2,0",
		"8,1024,256,2/2,512,16,4/4,64,0,0/0,0,0,2",
		"2,1024,256,4/128,32,4,16/0,0,0,16/0,0,2,8",
		"2,512,128,8/8,64,16,2/0,0,4,2/2,0,4,4",
		"2,512,256,32/8,256,64,4/2,8,0,0/2,0,0,2",
		"4,256,64,2/2,16,8,8/0,4,4,128/0,0,2,0",
	}, isInCorner},
	{"buried", 50, habit.Row, []string{
		"1024,256,4,64/0,2,64,4/2,0,16,8/0,0,0,2",
		"1024,2,64,2/2,8,8,16/0,2,0,0/0,0,0,2",
		"1024,8,32,8/16,32,64,32/0,8,16,16/0,2,0,4",
		"512,256,2,64/64,128,64,4/0,0,16,2/2,0,0,2",
		"1024,512,4,32/32,16,32,16/2,8,4,4/0,0,0,4",
		"512,8,32,16/2,2,16,128/0,0,4,8/0,0,4,2",
	}, hasOrderedRow},
	{"fold", 18, habit.Chain, []string{
		"512,256,128,64/2,4,8,32/4,0,8,16/0,0,0,2",
		"1024,512,256,128/2,8,32,64/0,2,8,16/0,0,4,8",
		"512,256,128,64/2,8,8,32/0,2,8,16/0,0,2,2",
		"1024,512,256,128/0,16,32,64/2,4,4,16/0,0,2,4",
		"512,256,128,64/8,32,64,32/0,0,16,4/0,2,0,4",
		"512,256,128,64/2,32,64,32/4,2,0,0/16,4,2,0",
	}, hasNextTile},
	{Finish, 150, "", []string{
		"1024,512,256,64/0,0,4,16/0,0,2,8/0,0,4,0",
		"1024,512,256,32/2,2,8,2/0,4,16,4/0,0,0,2",
		"1024,512,256,32/0,8,32,4/0,0,0,2/0,0,2,2",
		"1024,512,256,64/0,2,16,8/0,4,2,4/0,0,2,0",
		"1024,512,256,64/4,2,4,8/4,0,2,0/8,0,0,0",
		"1024,512,256,64/0,4,8,16/0,0,0,8/2,0,0,0",
	}, hasNextTile},
}

// Named returns the drill with a name, or nil.
func Named(name string) *Drill { return find(func(d Drill) bool { return d.Name == name }) }

// For returns the drill that practises a habit, or nil.
func For(kind habit.Kind) *Drill { return find(func(d Drill) bool { return d.Habit == kind }) }

func find(is func(Drill) bool) *Drill {
	if i := slices.IndexFunc(All, is); i >= 0 {
		return &All[i]
	}
	return nil
}

// Start returns the board of a deal, which is any number from 0.
func (d *Drill) Start(deal int) game.Board {
	b, err := game.ParseBoard(d.starts[deal%len(d.starts)])
	if err != nil {
		panic(err) // it is part of the program
	}
	return b
}

// Seed returns the one that decides a deal's new tiles.
func Seed(deal int) (seed game.Seed) {
	binary.BigEndian.PutUint64(seed[:], uint64(deal))
	return seed
}

// Reached reports whether a board after a slide meets the aim.
func (d *Drill) Reached(start, after game.Board) bool { return d.reached(start, after) }

func isInCorner(_, after game.Board) bool {
	_, ok := layout.Corner(after)
	return ok
}

// hasOrderedRow reports whether the home row is full, and its tiles never rise from the corner on.
func hasOrderedRow(_, after game.Board) bool {
	corner, inCorner := layout.Corner(after)
	row, full := layout.HomeRow(after, corner)
	var tiles []game.Tile
	for cell := range after.Size().Cells() {
		if row.Has(cell) {
			tiles = append(tiles, after.At(cell))
		}
	}
	if tiles[0] == after.Top() {
		slices.Reverse(tiles)
	}
	return inCorner && full && slices.IsSorted(tiles)
}

func hasNextTile(start, after game.Board) bool { return after.Top() > start.Top() }
