package templates

import (
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
	"live2048/templates/i18n"
)

// Reason tells in a sentence what sets an open move apart or, if nothing is known to, its chance.
func Reason(l *i18n.Language, a *reason.Analysis, d game.Direction) string {
	if fact := &a.Facts[d]; fact.Kind != reason.None {
		return factSentence(l, fact, d)
	}
	isSafer := func(o coach.Option) bool { return o.Open && o.Risk < a.Options[d].Risk-reason.Margin }
	if d == a.Best && slices.ContainsFunc(a.Options[:], isSafer) {
		return l.Text("reason.bolder", directionName(l, d), l.Chance(a.Options[d].Risk), coach.RiskMoves)
	}
	return chanceSentence(l, &a.Advice, d)
}

func chanceSentence(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	switch option, name := advice.Options[d], directionName(l, d); {
	case advice.Goal != game.Empty && option.Chance == 1:
		return l.Text("reason.makes", name, tileValues[advice.Goal])
	case advice.Goal != game.Empty:
		return l.Text("reason.chance", name, l.Chance(option.Chance), tileValues[advice.Goal])
	case option.Risk > 0:
		return l.Text("reason.risk", name, l.Chance(option.Risk), coach.RiskMoves)
	default:
		return l.Text("reason.safe", name, coach.RiskMoves)
	}
}

// MistakeReason tells in a sentence how a mistake compares with the better move.
func MistakeReason(l *i18n.Language, m *Mistake) string {
	if m.Fact.Kind != reason.None {
		return factSentence(l, &m.Fact, m.Played)
	}
	return m.cost(l)
}

// factSentence words a fact as seen from one of its two moves.
func factSentence(l *i18n.Language, f *reason.Fact, d game.Direction) string {
	better := l.Text("reason.move", directionName(l, f.Better.Move))
	if f.Favours(d) {
		return wordFact(l, "reason.for.", f, better)
	}
	return wordFact(l, "reason.against.", f, better)
}

// wordFact gives its message the worse move, the better, the two tiles, the two figures and coach.RiskMoves.
func wordFact(l *i18n.Language, voice string, f *reason.Fact, betterMove string) string {
	worse, better := l.Chance(f.Worse.Figure), l.Chance(f.Better.Figure)
	if f.Kind == reason.Room {
		worse, better = l.Count("reason.cells", int64(f.Worse.Figure)), l.Count("reason.cells", int64(f.Better.Figure))
	}
	return l.Text(voice+string(f.Kind), l.Text("reason.move", directionName(l, f.Worse.Move)), betterMove,
		tileValues[f.Tile], tileValues[f.Other], worse, better, coach.RiskMoves)
}

// figureOf returns an open move's chance or, where there is none, its place.
func figureOf(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	if advice.Goal == game.Empty {
		return placeOf(l, advice, d)
	}
	return l.Chance(advice.Options[d].Chance)
}

// unitOf names what figureOf returns.
func unitOf(l *i18n.Language, advice *coach.Advice) string {
	if advice.Goal == game.Empty {
		return l.Text("analysis.order")
	}
	return l.Text("review.chance", tileValues[advice.Goal])
}

func lessonText(l *i18n.Language, lesson, part string) string {
	return l.Text("lesson." + lesson + "." + part)
}
