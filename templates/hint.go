package templates

import (
	"slices"
	"strings"

	"live2048/game"
	"live2048/game/coach"
	"live2048/templates/i18n"
)

// verdictOn puts a direction into a few words for its edge of the board: its chance, or else its place and its risk.
func verdictOn(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch option := advice.Options[d]; {
	case !option.Open:
		return l.Text("hint.blocked")
	case advice.Goal != game.Empty && d == advice.Best:
		return l.Text("hint.best.chance", i18n.Chance(option.Chance), tileValues[advice.Goal])
	case advice.Goal != game.Empty:
		return i18n.Chance(option.Chance)
	case option.Risk > 0:
		return l.Text("hint.risk", placeOf(l, advice, d), i18n.Chance(option.Risk))
	default:
		return placeOf(l, advice, d)
	}
}

func placeOf(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch {
	case d == advice.Best:
		return l.Text("hint.best")
	case advice.Options[d].Loss == 0:
		return l.Text("hint.same")
	default:
		return l.Text("hint.place." + decimal(slices.Index(advice.Order(), d)+1))
	}
}

// Reason tells in a sentence what the coach knows of an open move.
func Reason(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch option, name := advice.Options[d], l.Text("direction."+d.String()); {
	case advice.Goal != game.Empty && option.Chance == 1:
		return l.Text("reason.goal", name, tileValues[advice.Goal])
	case advice.Goal != game.Empty:
		return l.Text("reason.chance", name, i18n.Chance(option.Chance), tileValues[advice.Goal])
	case option.Risk > 0:
		return l.Text("reason.risk", name, i18n.Chance(option.Risk), coach.RiskMoves)
	default:
		return l.Text("reason.safe", name, coach.RiskMoves)
	}
}

// MistakeReason tells in a sentence how a mistake compares with the better move.
func MistakeReason(l *i18n.Language, m *coach.Mistake) string {
	if m.Goal == game.Empty {
		return l.Text("reason.riskier", coach.RiskMoves, i18n.Chance(m.BetterRisk), i18n.Chance(m.PlayedRisk))
	}
	return l.Text("reason.drop", tileValues[m.Goal], i18n.Chance(m.BetterChance), i18n.Chance(m.PlayedChance))
}

// NarrateHint tells a screen reader the open directions, from the best to the worst.
func NarrateHint(l *i18n.Language, advice *coach.Advice) string {
	var parts []string
	for _, d := range advice.Order() {
		parts = append(parts, l.Text("direction."+d.String())+": "+verdictOn(l, advice, d)+".")
	}
	return strings.Join(parts, " ")
}
