package templates

import (
	"fmt"
	"strings"

	"live2048/game"
	"live2048/game/coach"
	"live2048/templates/i18n"
)

// verdictOn puts into a word or a figure how a direction compares with the best.
func verdictOn(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch option := advice.Options[d]; {
	case d == advice.Best:
		return l.Text("hint.best")
	case !option.Open:
		return l.Text("hint.blocked")
	case option.Loss == 0:
		return l.Text("hint.same")
	default:
		return "−" + share(option.Loss)
	}
}

// NarrateHint tells a screen reader the best direction, and then the others.
func NarrateHint(l *i18n.Language, advice *coach.Advice) string {
	say := func(d game.Direction) string {
		return l.Text("direction."+d.String()) + ": " + verdictOn(l, advice, d) + "."
	}
	parts := []string{say(advice.Best)}
	for _, d := range game.Directions() {
		if d != advice.Best {
			parts = append(parts, say(d))
		}
	}
	return strings.Join(parts, " ")
}

// share writes a part of a whole as a percentage, with a decimal if it is small.
func share(part float64) string {
	if part < 0.0995 {
		return fmt.Sprintf("%.1f%%", max(100*part, 0.1))
	}
	return fmt.Sprintf("%.0f%%", 100*part)
}
