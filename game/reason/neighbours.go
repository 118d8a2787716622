package reason

import (
	"live2048/game"
	"live2048/game/internal/layout"
)

// These facts are about which tiles end up side by side.

func (f *fork) largePair() Fact { return f.pairFrom(layout.Tile16) }

func (f *fork) anyPair() Fact { return f.pairFrom(1) }

// pairFrom finds the largest tile of which only one move merges or lines up two. That must be the better move.
func (f *fork) pairFrom(least game.Tile) Fact {
	for tile := f.better.Board.Top(); tile >= least; tile-- {
		_, worse := progress(&f.worse, tile)
		kind, better := progress(&f.better, tile)
		if worse != 0 && better == 0 {
			break
		}
		if better != 0 && worse == 0 {
			return Fact{Kind: kind, Tile: tile, Worse: Side{Cells: layout.Holding(f.worse.Board, tile)}, Better: Side{Cells: better}}
		}
	}
	return Fact{}
}

// progress returns what a slide has merged two such tiles into, or else two that it has lined up.
func progress(slide *game.Slide, tile game.Tile) (Kind, game.CellSet) {
	if made := slide.Merged & layout.Holding(slide.Board, tile+1); made != 0 {
		return Merge, made
	}
	return Pair, layout.LinedUp(slide.Board, tile)
}

func (f *fork) trap() Fact {
	var found Fact
	surplus := 0 // of the tiles that the worse move leaves trapped
	for from := range f.before.Size().Cells() {
		tile := f.before.At(from)
		if tile == game.Empty {
			continue
		}
		worse, better := f.worse.Landing(from), f.better.Landing(from)
		switch isTrapped, alsoTrapped := layout.Trapped(f.worse.Board, worse), layout.Trapped(f.better.Board, better); {
		case alsoTrapped && !isTrapped:
			surplus--
		case isTrapped && !alsoTrapped:
			if surplus++; f.worse.Board.At(worse) == tile && (found.Kind == None || tile < found.Tile) {
				found = Fact{Kind: Trap, Tile: tile, Worse: Side{Cells: layout.Set(worse)}, Better: Side{Cells: layout.Set(better)}}
			}
		}
	}
	if surplus <= 0 {
		return Fact{}
	}
	return found
}

// chain goes down the four largest tiles, to the first two that only one move leaves side by side.
func (f *fork) chain() Fact {
	worse, better := f.worse.Board, f.better.Board
	ranked, alsoRanked := layout.Ranked(better), layout.Ranked(worse)
	for i := 1; i < min(4, len(ranked), len(alsoRanked)); i++ {
		tile, other := better.At(ranked[i-1]), better.At(ranked[i])
		if other < layout.Tile16 || tile == other || tile != worse.At(alsoRanked[i-1]) || other != worse.At(alsoRanked[i]) {
			break
		}
		together, alsoTogether := layout.Touching(better, tile, other), layout.Touching(worse, tile, other)
		if alsoTogether != 0 && together == 0 {
			break
		}
		if together != 0 && alsoTogether == 0 {
			apart := layout.Holding(worse, tile) | layout.Holding(worse, other)
			return Fact{Kind: Chain, Tile: tile, Other: other, Worse: Side{Cells: apart}, Better: Side{Cells: together}}
		}
	}
	return Fact{}
}
