package reason

import (
	"live2048/game"
	"live2048/game/internal/layout"
)

// These facts are about the largest tile and its corner.

// largest returns the tile that both moves leave as the one largest, if it is worth a corner.
func (f *fork) largest() (top game.Tile, ok bool) {
	top = f.before.Top()
	isAlone := func(b game.Board) bool { return b.Top() == top && layout.Holding(b, top).Len() == 1 }
	return top, top >= layout.Tile32 && isAlone(f.before) && isAlone(f.worse.Board) && isAlone(f.better.Board)
}

func (f *fork) corner() Fact {
	top, ok := f.largest()
	before, wasIn := layout.Corner(f.before)
	_, worseIn := layout.Corner(f.worse.Board)
	better, betterIn := layout.Corner(f.better.Board)
	if !ok || worseIn || !betterIn {
		return Fact{}
	}
	fact := Fact{Kind: Enters, Tile: top, Worse: Side{Cells: layout.Holding(f.worse.Board, top)}, Better: Side{Cells: layout.Set(better)}}
	if wasIn && before == better {
		fact.Kind = Leaves
	}
	return fact
}

// corners returns where each move leaves the largest tile, if both leave it in a corner.
func (f *fork) corners() (top game.Tile, worse, better int, ok bool) {
	top, ok = f.largest()
	worse, worseIn := layout.Corner(f.worse.Board)
	better, betterIn := layout.Corner(f.better.Board)
	return top, worse, better, ok && worseIn && betterIn
}

func (f *fork) forced() Fact {
	top, worse, better, ok := f.corners()
	if !ok {
		return Fact{}
	}
	often, spots := forcedOut(f.rules, f.worse.Board, worse)
	if alsoOften, _ := forcedOut(f.rules, f.better.Board, better); often == 0 || alsoOften > 0 {
		return Fact{}
	}
	return Fact{Kind: Forced, Tile: top, Worse: Side{Figure: often, Cells: spots | layout.Set(worse)}, Better: Side{Cells: layout.Set(better)}}
}

// forcedOut returns how often the new tile leaves only moves that take a tile out of its corner, and where it then falls.
func forcedOut(rules game.Rules, after game.Board, corner int) (often float64, spots game.CellSet) {
	cells, four := rules.SpawnCells(after), 1/float64(rules.FourOdds())
	for cell := range after.Size().Cells() {
		for i, odds := range [...]float64{1 - four, four} {
			if cells.Has(cell) && mustLeave(after.With(cell, game.Tile(i+1)), corner) {
				often, spots = often+odds/float64(cells.Len()), spots|layout.Set(cell)
			}
		}
	}
	return often, spots
}

func mustLeave(b game.Board, corner int) bool {
	for _, d := range game.Directions() {
		if slide := b.Slide(d); slide.Moved && slide.Landing(corner) == corner {
			return false
		}
	}
	return !b.Stuck()
}

func (f *fork) row() Fact {
	top, worse, better, ok := f.corners()
	if !ok || worse != better || f.before.At(worse) != top {
		return Fact{}
	}
	row, _ := layout.HomeRow(f.before, worse)
	gaps := row & layout.Holding(f.worse.Board, game.Empty)
	if gaps == 0 || row&layout.Holding(f.better.Board, game.Empty) != 0 {
		return Fact{}
	}
	return Fact{Kind: Row, Tile: top, Worse: Side{Cells: gaps}, Better: Side{Cells: row}}
}

// untidy tells of a move that gives up the corner, though the best keeps it.
func untidy(b game.Board, d, best game.Direction) Fact {
	f := fork{before: b, worse: b.Slide(d), better: b.Slide(best)}
	fact := f.corner()
	if fact.Kind != Leaves {
		return Fact{}
	}
	fact.Kind, fact.Worse.Move, fact.Better.Move = Untidy, d, best
	return fact
}
