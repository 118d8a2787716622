package study

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
)

// An Outcome is the judgement of a move in a lesson or a retry.
type Outcome struct {
	Right bool
	Fact  reason.Fact // the reason to show, if there is one
	Cells game.CellSet
}

// Judge judges a move in a lesson. It gives the coach's reason only if the
// lessons teach that kind, as others would distract from the task.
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

// JudgeRetry judges a move on the board of a mistake. A right one is compared with the mistake.
func JudgeRetry(g game.Game, m *coach.Mistake, a *reason.Analysis, d game.Direction) Outcome {
	o := Outcome{Right: a.AsGood(d), Fact: a.Facts[d]}
	if o.Right {
		o.Fact = a.Compare(g.Rules, g.Board, m.Played, d)
	}
	o.Cells = o.Fact.Cells(d)
	return o
}
