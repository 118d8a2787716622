package advice

import (
	"slices"
	"strings"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// verdictOn puts a direction into a few words: its chance, or else its place and its risk.
func verdictOn(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch option := advice.Options[d]; {
	case !option.Open:
		return l.Text("hint.blocked")
	case advice.Goal != game.Empty && d == advice.Best:
		return l.Text("hint.best.chance", l.Chance(option.Chance), ui.TileValues[advice.Goal])
	case advice.Goal != game.Empty && option.AsGood:
		return l.Text("hint.same.chance", l.Chance(option.Chance))
	case advice.Goal != game.Empty:
		return l.Chance(option.Chance)
	case option.Risk > 0:
		return l.Text("hint.risk", PlaceOf(l, advice, d), l.Chance(option.Risk))
	default:
		return PlaceOf(l, advice, d)
	}
}

// noteOn is the small print below a direction's figure.
func noteOn(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch option := advice.Options[d]; {
	case !option.Open:
		return l.Text("hint.blocked")
	case advice.Goal != game.Empty && d == advice.Best:
		return l.Text("hint.best.for", ui.TileValues[advice.Goal])
	case advice.Goal != game.Empty && option.AsGood:
		return l.Text("hint.same")
	case advice.Goal == game.Empty && option.Risk > 0:
		return l.Text("terminal.risk", l.Chance(option.Risk))
	default:
		return ""
	}
}

// PlaceOf puts a direction's place among the open ones into words.
func PlaceOf(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch {
	case d == advice.Best:
		return l.Text("hint.best")
	case advice.Options[d].AsGood:
		return l.Text("hint.same")
	default:
		return l.Text("hint.place." + ui.Decimal(slices.Index(advice.Order(), d)+1))
	}
}

// NarrateHint tells a screen reader the open directions, from the best to the worst, and then why.
func NarrateHint(l *i18n.Language, a *reason.Analysis) string {
	var parts []string
	for _, d := range a.Order() {
		parts = append(parts, board.DirectionName(l, d)+": "+verdictOn(l, &a.Advice, d)+".")
	}
	if a.Facts[a.Best].Kind != reason.None {
		parts = append(parts, Reason(l, a, a.Best))
	}
	return strings.Join(parts, " ")
}
