package study

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
)

// An Outcome is what comes of a move that was asked for.
type Outcome struct {
	Right bool
	Fact  reason.Fact // to tell, if there is one
	Cells game.CellSet
}

// Judge answers a move in a lesson. Of the coach's reasons it tells those that
// the lessons are about. Others, true as they are, would lead away from the task.
func (s *Step) Judge(a *reason.Analysis, d game.Direction) Outcome {
	if answer, ok := s.Answer(d); ok {
		return Outcome{Right: true, Cells: answer.Cells}
	}
	switch fact := a.Facts[d]; fact.Kind {
	case reason.Leaves, reason.Enters, reason.Forced, reason.Row, reason.Loses, reason.Likelier, reason.Risk:
		return Outcome{Fact: fact, Cells: fact.Cells(d)}
	default:
		return Outcome{}
	}
}

// JudgeRetry answers a move on the board of a mistake. A right one is compared with the mistake.
func JudgeRetry(g game.Game, m *coach.Mistake, a *reason.Analysis, d game.Direction) Outcome {
	o := Outcome{Right: a.AsGood(d), Fact: a.Facts[d]}
	if o.Right {
		o.Fact = a.Compare(g.Rules, g.Board, m.Played, d)
	}
	o.Cells = o.Fact.Cells(d)
	return o
}
