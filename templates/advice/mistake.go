package advice

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/reason"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Mistake is a move that mattered.
type Mistake struct {
	coach.Mistake
	Fact   reason.Fact
	Level  rival.Level // whose chances it has; the coach's, unless it is valid
	Before board.Board
}

// Cost tells in a sentence what the mistake has cost.
func (m *Mistake) Cost(l *i18n.Language) string {
	if m.Goal == game.Empty {
		return l.Text("reason.riskier", coach.RiskMoves, l.Chance(m.BetterRisk), l.Chance(m.PlayedRisk))
	}
	if m.Level.Valid() {
		return l.Text("story.drop", m.Unit(l), l.Chance(m.BetterChance), l.Chance(m.PlayedChance))
	}
	return l.Text("reason.drop", ui.TileValues[m.Goal], l.Chance(m.BetterChance), l.Chance(m.PlayedChance))
}

// Unit names the mistake's figures.
func (m *Mistake) Unit(l *i18n.Language) string {
	if m.Goal == game.Empty {
		return l.Text("review.risk", coach.RiskMoves)
	}
	return WhoseChance(l, m.Level, m.Goal)
}

// Figures returns what to show beside the move that was played, and beside the better one.
func (m *Mistake) Figures(l *i18n.Language) (played, better string) {
	if m.Goal == game.Empty {
		return l.Chance(m.PlayedRisk), l.Chance(m.BetterRisk)
	}
	return l.Chance(m.PlayedChance), l.Chance(m.BetterChance)
}
