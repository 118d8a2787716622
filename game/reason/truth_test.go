package reason

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/coach"
)

// These check each fact by the engine, with none of the code that found it. Means over several moves have tests of their own.

func TestEveryFactHoldsOnItsBoard(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(3, 4)), map[Kind]int{}
	for i := range 36 {
		rules, size := game.RuleSets()[i%3], []game.Size{{Rows: 4, Cols: 4}, {Rows: 3, Cols: 3}, {Rows: 3, Cols: 4}, {Rows: 5, Cols: 2}}[i%4]
		_, boards := casualGame(rules, size, random)
		for _, b := range boards {
			worse, better := game.Direction(random.IntN(4)), game.Direction(random.IntN(4))
			if worse == better || !b.Slide(worse).Moved || !b.Slide(better).Moved {
				continue
			}
			fact := Between(rules, b, worse, better, max(b.Top()+1, 7), 0.1)
			if seen[fact.Kind]++; !holds(rules, b, &fact) {
				t.Errorf("%v, %v: %+v is not true", rules, b, fact)
			}
		}
	}
	if len(seen) != 15 {
		t.Errorf("not every kind has come up: %v", seen)
	}
}

func holds(rules game.Rules, b game.Board, f *Fact) bool {
	worse, better := b.Slide(f.Worse.Move), b.Slide(f.Better.Move)
	w, g := worse.Board, better.Board
	figuresAre := func(of func(game.Board) float64) bool {
		return math.Abs(of(w)-f.Worse.Figure) < 1e-9 && math.Abs(of(g)-f.Better.Figure) < 1e-9
	}
	switch f.Kind {
	case Goal:
		return g.Top() == f.Tile && w.Top() < f.Tile
	case Loses, Likelier:
		return figuresAre(func(b game.Board) float64 { return share(rules, b, game.Board.Stuck) }) &&
			f.Worse.Figure > f.Better.Figure && (f.Kind == Likelier) == (f.Better.Figure > 0) && len(cellsOf(w, game.Empty)) == 1
	case Leaves, Enters:
		return b.Top() == f.Tile && !inCorner(w, f.Tile) && inCorner(g, f.Tile) && (f.Kind == Enters || cellsOf(b, f.Tile)[0] == cellsOf(g, f.Tile)[0])
	case Forced:
		return f.Worse.Figure > 0 && figuresAre(func(b game.Board) float64 {
			corner := cellsOf(b, f.Tile)[0]
			return share(rules, b, func(b game.Board) bool {
				return !b.Stuck() && !anySlide(b, func(s game.Slide) bool { return s.Moved && s.Board.At(corner) >= f.Tile && s.Landing(corner) == corner })
			})
		})
	case Merge:
		return makes(better, f.Tile+1) && !makes(worse, f.Tile+1)
	case Pair:
		next := func(s game.Slide) bool { return makes(s, f.Tile+1) }
		return anySlide(g, next) && !anySlide(w, next)
	case Trap:
		return slices.ContainsFunc(cellsOf(w, f.Tile), func(cell int) bool {
			return f.Worse.Cells.Has(cell) && slices.Min(around(w, cell)).Value() >= 4*f.Tile.Value()
		})
	case Chain:
		touch := func(b game.Board) bool {
			return slices.ContainsFunc(cellsOf(b, f.Tile), func(cell int) bool { return slices.Contains(around(b, cell), f.Other) })
		}
		return touch(g) && !touch(w)
	case Row:
		fills := func(b game.Board) bool { return !slices.ContainsFunc(cellsOf(b, game.Empty), f.Better.Cells.Has) }
		return fills(g) && !fills(w) && inCorner(b, f.Tile) && f.Better.Cells.Has(cellsOf(b, f.Tile)[0])
	case Room:
		return f.Worse.Figure < f.Better.Figure && figuresAre(func(b game.Board) float64 { return float64(len(cellsOf(b, game.Empty))) })
	case Later:
		return f.Worse.Figure < f.Better.Figure && figuresAre(func(b game.Board) float64 { return roomAfter(rules, b, 2) })
	case Risk:
		return f.Worse.Figure > f.Better.Figure && figuresAre(func(b game.Board) float64 { return coach.Risk(rules, b, coach.RiskMoves) })
	default:
		return *f == Fact{}
	}
}

func cellsOf(b game.Board, tile game.Tile) (cells []int) {
	for cell := range b.Size().Cells() {
		if b.At(cell) == tile {
			cells = append(cells, cell)
		}
	}
	return cells
}

func around(b game.Board, cell int) (tiles []game.Tile) {
	cols := b.Size().Cols
	for other := range b.Size().Cells() {
		if down, across := other/cols-cell/cols, other%cols-cell%cols; down*down+across*across == 1 {
			tiles = append(tiles, b.At(other))
		}
	}
	return tiles
}

func inCorner(b game.Board, tile game.Tile) bool {
	return slices.ContainsFunc(cellsOf(b, tile), func(cell int) bool { return len(around(b, cell)) == 2 })
}

func makes(s game.Slide, tile game.Tile) bool {
	return slices.ContainsFunc(cellsOf(s.Board, tile), s.Merged.Has)
}

func anySlide(b game.Board, is func(game.Slide) bool) bool {
	return is(b.Slide(game.Up)) || is(b.Slide(game.Down)) || is(b.Slide(game.Left)) || is(b.Slide(game.Right))
}

// share returns how often the board is so once its new tile has fallen.
func share(rules game.Rules, b game.Board, is func(game.Board) bool) float64 {
	var count, all float64
	for _, cell := range cellsOf(b, game.Empty) {
		for draw := range rules.FourOdds() {
			if !rules.SpawnCells(b).Has(cell) {
				continue
			}
			if all++; is(b.With(cell, game.Tile(2-min(draw, 1)))) {
				count++
			}
		}
	}
	return count / all
}
