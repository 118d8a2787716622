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
	if fact.Worse.Figure-fact.Better.Figure < max(f.gap/3, Margin) {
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

func (f *fork) risk() Fact {
	if f.worseRisk-f.betterRisk < max(f.gap/4, Margin) {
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
