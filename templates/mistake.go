package templates

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
	"live2048/templates/i18n"
)

// A Mistake is a move that mattered.
type Mistake struct {
	coach.Mistake
	Fact   reason.Fact
	Before Board
}

// cost tells in a sentence what the mistake has cost.
func (m *Mistake) cost(l *i18n.Language) string {
	if m.Goal == game.Empty {
		return l.Text("reason.riskier", coach.RiskMoves, l.Chance(m.BetterRisk), l.Chance(m.PlayedRisk))
	}
	return l.Text("reason.drop", tileValues[m.Goal], l.Chance(m.BetterChance), l.Chance(m.PlayedChance))
}

// unit names the mistake's figures.
func (m *Mistake) unit(l *i18n.Language) string {
	if m.Goal == game.Empty {
		return l.Text("review.risk", coach.RiskMoves)
	}
	return l.Text("review.chance", tileValues[m.Goal])
}

// figures returns what to show beside the move that was played, and beside the better one.
func (m *Mistake) figures(l *i18n.Language) (played, better string) {
	if m.Goal == game.Empty {
		return l.Chance(m.PlayedRisk), l.Chance(m.BetterRisk)
	}
	return l.Chance(m.PlayedChance), l.Chance(m.BetterChance)
}
