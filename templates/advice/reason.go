package advice

import (
	"fmt"
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// Reason tells in a sentence what sets an open move apart, or that nothing simple does.
// A second sentence follows if the figures seem to contradict the coach's verdict.
func Reason(l *i18n.Language, a *reason.Analysis, d game.Direction) string {
	sentence := mainReason(l, a, d)
	for _, other := range a.Order() {
		if (d == a.Best || d == other) && seemsBetterThanBest(l, &a.Advice, other) {
			return l.Text("reason.close", sentence, board.DirectionName(l, a.Best), board.DirectionName(l, other))
		}
	}
	return sentence
}

// seemsBetterThanBest reports whether a move shows a higher chance than the best.
func seemsBetterThanBest(l *i18n.Language, advice *coach.Advice, d game.Direction) bool {
	chance, best := advice.Options[d].Chance, advice.Options[advice.Best].Chance
	return chance > best && l.Chance(chance) != l.Chance(best)
}

func mainReason(l *i18n.Language, a *reason.Analysis, d game.Direction) string {
	isSafer := func(o coach.Option) bool { return o.Open && o.Risk < a.Options[d].Risk-coach.Margin }
	if d == a.Best && slices.ContainsFunc(a.Options[:], isSafer) {
		return l.Text("reason.bolder", board.DirectionName(l, d), l.Chance(a.Options[d].Risk), coach.RiskMoves)
	}
	if fact := &a.Facts[d]; fact.Kind != reason.None {
		return FactSentence(l, fact, d)
	}
	switch order, option, name := a.Order(), a.Options[d], board.DirectionName(l, d); {
	case a.Goal != game.Empty && option.Chance == 1:
		return l.Text("reason.makes", name, ui.TileValues[a.Goal])
	case a.Goal == game.Empty && option.Risk > 0:
		return l.Text("reason.risk", name, l.Chance(option.Risk), coach.RiskMoves)
	case a.Goal == game.Empty:
		return l.Text("reason.safe", name, coach.RiskMoves)
	case len(order) == 1:
		return l.Text("reason.only", name)
	case !a.IsClose(d):
		return NoSimpleReason(l, d, MoveName(l, a.Best))
	case a.IsClose(order[len(order)-1]):
		return l.Text("reason.even")
	default:
		return l.Text("reason.subtle.for", MoveName(l, d), MoveName(l, order[len(order)-1]))
	}
}

// NoSimpleReason says that a move is worse than another, for no reason that the board shows at once.
func NoSimpleReason(l *i18n.Language, worse game.Direction, betterMove string) string {
	return l.Text("reason.subtle.against", MoveName(l, worse), betterMove)
}

// MoveName names a move within a sentence.
func MoveName(l *i18n.Language, d game.Direction) string {
	return l.Text("reason.move", board.DirectionName(l, d))
}

// MistakeReason tells in a sentence how a mistake compares with the better move.
func MistakeReason(l *i18n.Language, m *Mistake) string {
	if m.Fact.Kind != reason.None {
		return FactSentence(l, &m.Fact, m.Played)
	}
	return NoSimpleReason(l, m.Played, MoveName(l, m.Better))
}

// FactSentence words a fact as seen from one of its two moves.
func FactSentence(l *i18n.Language, f *reason.Fact, d game.Direction) string {
	better := MoveName(l, f.Better.Move)
	if f.Favours(d) {
		return FactInWords(l, "reason.for.", f, better)
	}
	return FactInWords(l, "reason.against.", f, better)
}

// FactInWords gives its message the worse move, the better, the two tiles, the two figures and coach.RiskMoves.
func FactInWords(l *i18n.Language, voice string, f *reason.Fact, betterMove string) string {
	worse, better := l.Chance(f.Worse.Figure), l.Chance(f.Better.Figure)
	switch f.Kind {
	case reason.Room:
		worse, better = l.Count("reason.cells", int64(f.Worse.Figure)), l.Count("reason.cells", int64(f.Better.Figure))
	case reason.Later:
		worse, better = fmt.Sprintf("%.1f", f.Worse.Figure), fmt.Sprintf("%.1f", f.Better.Figure)
	default:
	}
	return l.Text(voice+string(f.Kind), MoveName(l, f.Worse.Move), betterMove,
		ui.TileValues[f.Tile], ui.TileValues[f.Other], worse, better, coach.RiskMoves)
}

// FigureOf returns an open move's chance or, where there is none, its place.
func FigureOf(l *i18n.Language, advice *coach.Advice, d game.Direction) string {
	if advice.Goal == game.Empty {
		return PlaceOf(l, advice, d)
	}
	return l.Chance(advice.Options[d].Chance)
}

// UnitOf names what FigureOf returns.
func UnitOf(l *i18n.Language, advice *coach.Advice) string {
	if advice.Goal == game.Empty {
		return l.Text("analysis.order")
	}
	return l.Text("review.chance", ui.TileValues[advice.Goal])
}

// DrillText returns one of a drill's messages.
func DrillText(l *i18n.Language, drill, part string) string {
	return l.Text("drill." + drill + "." + part)
}

// LessonText returns one of a lesson's messages.
func LessonText(l *i18n.Language, lesson, part string) string {
	return l.Text("lesson." + lesson + "." + part)
}
