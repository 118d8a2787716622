// Package reason tells why the coach prefers one move to another, in facts that
// anyone can check on the board. game/docs/reasons.md defines them. It serves
// package web alone, and may change with it.
package reason

import (
	"live2048/game"
	"live2048/game/coach"
)

// An Analysis is the coach's advice with its reasons.
type Analysis struct {
	coach.Advice
	// Facts holds for a worse move what sets it apart from the best, and for the
	// others what sets them apart from a worse one. There may be no such fact.
	Facts [4]Fact
}

// Explain finds the reasons for the coach's advice on b.
func Explain(rules game.Rules, b game.Board, advice coach.Advice) Analysis {
	a := Analysis{Advice: advice}
	for _, d := range a.Order() {
		if !a.IsClose(d) {
			a.Facts[d] = a.Compare(rules, b, d, a.Best)
			continue
		}
		for _, other := range a.Order() {
			if a.Facts[d].Kind == None && a.outdoes(d, other) {
				a.Facts[d] = a.Compare(rules, b, other, d)
			}
		}
		if a.Facts[d].Kind == None {
			a.Facts[d] = untidy(b, d, a.Best)
		}
	}
	return a
}

// Compare is Between for two of the open moves on b.
func (a *Analysis) Compare(rules game.Rules, b game.Board, worse, better game.Direction) Fact {
	return Between(rules, b, worse, better, a.Goal, a.Options[better].Lead(a.Options[worse]))
}

// outdoes reports whether one move is clearly above another. One that makes the goal always is.
func (a *Analysis) outdoes(better, worse game.Direction) bool {
	b, w := a.Options[better], a.Options[worse]
	return !w.AsGood && (w.Loss-b.Loss > coach.Margin || b.Chance == 1)
}

// IsClose reports whether a move is open, and not clearly below the best. It may be known to be a little worse.
func (a *Analysis) IsClose(d game.Direction) bool { return a.Options[d].Open && !a.outdoes(a.Best, d) }

// OfMistake returns the fact that Explain has for a mistake that was made on b.
func OfMistake(rules game.Rules, b game.Board, m *coach.Mistake) Fact {
	return Between(rules, b, m.Played, m.Better, m.Goal, m.Cost())
}
