package story

import (
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/coach/rival"
)

// cellsWhere returns the cells whose tiles pass a test.
func cellsWhere(b game.Board, test func(cell int, tile game.Tile) bool) (cells []int) {
	for cell := range 16 {
		if test(cell, b.At(cell)) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func holding(b game.Board, want game.Tile) []int {
	return cellsWhere(b, func(_ int, tile game.Tile) bool { return tile == want })
}

func isCorner(cell int) bool { return slices.Contains([]int{0, 3, 12, 15}, cell) }

func beside(a, b int) bool { return max(a/4-b/4, b/4-a/4)+max(a%4-b%4, b%4-a%4) == 1 }

func touch(b game.Board, one, other game.Tile) bool {
	return slices.ContainsFunc(holding(b, one), func(x int) bool {
		return slices.ContainsFunc(holding(b, other), func(y int) bool { return beside(x, y) })
	})
}

// inLineWithTop reports whether a cell shares a row or a column with a corner that holds the largest tile.
func inLineWithTop(b game.Board, cell int) bool {
	return slices.ContainsFunc(holding(b, b.Top()), func(top int) bool { return isCorner(top) && (top/4 == cell/4 || top%4 == cell%4) })
}

// isTrue checks what an event's sentence says, without the code that found it.
func isTrue(e Event, before, after game.Board) bool {
	pointed := cellsWhere(after, func(cell int, _ game.Tile) bool { return e.After.Has(cell) })
	smallNeighbours := func(inLine bool) int {
		return len(cellsWhere(after, func(cell int, tile game.Tile) bool {
			return beside(cell, pointed[0]) && tile < e.Tile+2 && (!inLine || inLineWithTop(after, cell))
		}))
	}
	left := e.Tile == after.Top() && slices.ContainsFunc(holding(before, e.Tile), isCorner) && !slices.ContainsFunc(holding(after, e.Tile), isCorner)
	free, wereFree := len(holding(after, game.Empty)), len(holding(before, game.Empty))
	switch e.Kind {
	case LeftCorner:
		return left
	case Displaced:
		return left && slices.ContainsFunc(holding(before, e.Tile), func(cell int) bool { return isCorner(cell) && after.At(cell) == e.Other })
	case Buried:
		return after.At(pointed[0]) == e.Tile && inLineWithTop(after, pointed[0]) && smallNeighbours(true) == 0
	case Trapped:
		return after.At(pointed[0]) == e.Tile && smallNeighbours(false) == 0
	case ChainBroke:
		return touch(before, e.Tile, e.Other) && !touch(after, e.Tile, e.Other) && len(holding(after, e.Other)) > 0
	case Split:
		all := game.Directions()
		return len(holding(after, e.Tile)) == 2 && !slices.ContainsFunc(all[:], func(d game.Direction) bool {
			slide := after.Slide(d)
			return slide.Landing(pointed[0]) == slide.Landing(pointed[1])
		})
	case RowOpened:
		return after.At(pointed[0]) == game.Empty && before.At(pointed[0]) != game.Empty && inLineWithTop(before, pointed[0])
	case Locked:
		return after.Stuck()
	case Filled:
		return len(pointed) == free && free < wereFree
	case Crowded:
		return len(pointed) == free && free <= 2 && wereFree <= 2
	default:
		return e == Event{}
	}
}

func TestEveryEventIsTrueOfItsBoards(t *testing.T) {
	seen := map[EventKind]bool{}
	for seed := range byte(6) {
		_, boards := played(rival.Levels()[seed%2], seed)
		for from, before := range boards {
			for _, after := range boards[from+1 : min(from+1+LongestFall, len(boards))] {
				e := EventBetween(before, after)
				if seen[e.Kind] = true; !isTrue(e, before, after) {
					t.Fatalf("%+v is not true from %v to %v", e, before, after)
				}
			}
		}
	}
	if len(seen) != 11 {
		t.Errorf("the games had only %v", seen)
	}
}

func TestTheMostTellingEventIsTold(t *testing.T) {
	before := boardOf(t, "512,256,64,0/8,4,2,0/2,0,0,0/0,0,0,0")
	for after, want := range map[string]Event{
		"2,512,256,64/0,8,4,2/0,0,0,2/0,0,0,0": {Kind: Displaced, Tile: 9, Other: 1, Before: 1, After: 3},
		"512,2,256,64/8,4,2,0/2,0,0,0/0,0,0,0": {Kind: Buried, Tile: 1, After: 2},
		"512,256,8,4/8,4,2,64/2,0,0,0/0,0,0,0": {Kind: ChainBroke, Tile: 8, Other: 6, Before: 6, After: 130},
		"512,256,64,2/8,4,2,0/2,0,0,0/0,0,0,0": {},
	} {
		if got := EventBetween(before, boardOf(t, after)); got != want {
			t.Errorf("%s: got %+v, want %+v", after, got, want)
		}
	}
}
