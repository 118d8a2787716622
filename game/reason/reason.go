// Package reason tells why the coach prefers one move to another, in facts that
// anyone can check on the board. game/docs/reasons.md defines them. It serves
// package web alone, and may change with it.
package reason

import (
	"slices"

	"live2048/game"
	"live2048/game/coach"
)

// Margin is the chance that a move may give up, or the risk that it may add, and be as good as the best.
const Margin = 0.02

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
		if a.outdoes(a.Best, d) {
			a.Facts[d] = a.Compare(rules, b, d, a.Best)
			continue
		}
		for _, other := range a.Order() {
			if a.Facts[d].Kind == None && a.outdoes(d, other) {
				a.Facts[d] = a.Compare(rules, b, other, d)
			}
		}
	}
	for _, d := range a.Order() {
		if a.Facts[d].Kind == None && !a.outdoes(a.Best, d) {
			a.Facts[d] = untidy(b, d, slices.DeleteFunc(a.Order(), func(other game.Direction) bool { return !a.AsGood(other) }))
		}
	}
	return a
}

// Compare is Between for two of the open moves on b.
func (a *Analysis) Compare(rules game.Rules, b game.Board, worse, better game.Direction) Fact {
	return Between(rules, b, worse, better, a.Goal, a.gap(better, worse))
}

// outdoes reports whether one move is clearly above another. Where there are no chances, its value shows that too.
func (a *Analysis) outdoes(better, worse game.Direction) bool {
	return a.gap(better, worse) > Margin || (a.Goal == game.Empty && a.Options[worse].Loss-a.Options[better].Loss > Margin)
}

// AsGood reports whether a move is open, and either within Margin of the best or too close to it to tell.
func (a *Analysis) AsGood(d game.Direction) bool {
	return a.Options[d].Open && a.gap(a.Best, d) <= Margin
}

func (a *Analysis) gap(better, worse game.Direction) float64 {
	b, w := a.Options[better], a.Options[worse]
	if a.Goal != game.Empty && w.Loss == 0 { // the coach cannot tell it from the best, whatever their chances
		return 0
	}
	return b.Chance - w.Chance + w.Risk - b.Risk
}

// OfMistake returns the fact that Explain has for a mistake that was made on b.
func OfMistake(rules game.Rules, b game.Board, m *coach.Mistake) Fact {
	return Between(rules, b, m.Played, m.Better, m.Goal, m.Cost())
}
