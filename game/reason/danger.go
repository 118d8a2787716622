package reason

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/internal/layout"
)

// These facts are about winning and losing within a few moves.

func (f *fork) makesGoal() Fact {
	if f.goal == game.Empty || f.better.Board.Top() < f.goal || f.worse.Board.Top() >= f.goal {
		return Fact{}
	}
	return Fact{
		Kind: Goal, Tile: f.goal,
		Worse: Side{Cells: layout.Holding(f.worse.Board, f.goal-1)}, Better: Side{Cells: layout.Holding(f.better.Board, f.goal)},
	}
}

func (f *fork) losesAtOnce() Fact {
	fact := f.aboutFreeCells(Loses, coach.Risk(f.rules, f.worse.Board, 1), coach.Risk(f.rules, f.better.Board, 1))
	if fact.Worse.Figure-fact.Better.Figure < max(f.gap/3, coach.Margin) {
		return Fact{}
	}
	if fact.Better.Figure > 0 {
		fact.Kind = Likelier
	}
	return fact
}

func (f *fork) room() Fact {
	const cramped = 4
	worse, better := layout.Holding(f.worse.Board, game.Empty).Len(), layout.Holding(f.better.Board, game.Empty).Len()
	if worse >= better || worse > cramped {
		return Fact{}
	}
	return f.aboutFreeCells(Room, float64(worse), float64(better))
}

func (f *fork) laterRoom() Fact {
	const cramped, leastGap = 5, 0.4
	if layout.Holding(f.worse.Board, game.Empty).Len() > cramped || layout.Holding(f.better.Board, game.Empty).Len() > cramped {
		return Fact{}
	}
	worse, better := roomAfter(f.rules, f.worse.Board, 2), roomAfter(f.rules, f.better.Board, 2)
	if better-worse < leastGap {
		return Fact{}
	}
	return f.aboutFreeCells(Later, worse, better)
}

// roomAfter returns the mean number of free cells after so many more moves, if those free as many as they can.
func roomAfter(rules game.Rules, after game.Board, moves int) (mean float64) {
	cells, fourChance := rules.SpawnCells(after), 1/float64(rules.FourOdds())
	if moves == 0 {
		return float64(layout.Holding(after, game.Empty).Len())
	}
	most := func(b game.Board) (room float64) {
		for _, d := range game.Directions() {
			if s := b.Slide(d); s.Moved {
				room = max(room, roomAfter(rules, s.Board, moves-1))
			}
		}
		return room
	}
	for cell := range after.Size().Cells() {
		if cells.Has(cell) {
			mean += (1-fourChance)*most(after.With(cell, 1)) + fourChance*most(after.With(cell, 2))
		}
	}
	return mean / float64(cells.Len())
}

func (f *fork) risk() Fact {
	if f.worseRisk-f.betterRisk < max(f.gap/4, coach.Margin) {
		return Fact{}
	}
	return f.aboutFreeCells(Risk, f.worseRisk, f.betterRisk)
}

func (f *fork) aboutFreeCells(kind Kind, worse, better float64) Fact {
	return Fact{
		Kind:   kind,
		Worse:  Side{Figure: worse, Cells: layout.Holding(f.worse.Board, game.Empty)},
		Better: Side{Figure: better, Cells: layout.Holding(f.better.Board, game.Empty)},
	}
}
