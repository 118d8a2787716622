package i18n

import (
	"math"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/number"
)

// An Amount is an argument that is written as Number does, in whichever language.
type Amount int64

// pluralEndings are those of the keys of a message's plural forms. The key itself holds the form "other".
var pluralEndings = map[plural.Form]string{
	plural.Zero: ".zero", plural.One: ".one", plural.Two: ".two", plural.Few: ".few", plural.Many: ".many",
}

// Count returns a message about n things, with n as {0}, in the form that the language's plural rules ask for.
func (l *Language) Count(key string, n int64) string {
	const cycle = 10_000_000 // the rules look at no more digits, as long as a large number stays large
	speaker := l.speaker(key)
	form := plural.Cardinal.MatchPlural(speaker.tag, int(min(n, cycle+n%cycle)), 0, 0, 0, 0)
	if inflected := key + pluralEndings[form]; speaker.messages[inflected] != nil {
		key = inflected
	}
	return speaker.Text(key, l.Number(n))
}

// Number writes a count with its thousands marked.
func (l *Language) Number(n int64) string { return l.printer.Sprintf("%d", n) }

// Percent writes a fraction as a percentage with some decimals.
func (l *Language) Percent(fraction float64, decimals int) string {
	return l.printer.Sprint(number.Percent(fraction, number.Scale(decimals)))
}

// Chance writes a number from 0 to 1 as a percentage. It rounds nothing to 0% or 100%.
func (l *Language) Chance(chance float64) string {
	switch percent := math.Round(100 * chance); {
	case percent == 0 && chance > 0:
		return "<" + l.Percent(0.01, 0)
	case percent == 100 && chance < 1-1e-9:
		return ">" + l.Percent(0.99, 0)
	default:
		return l.Percent(percent/100, 0)
	}
}
