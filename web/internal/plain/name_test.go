package plain

import (
	"strings"
	"testing"
)

func TestNamesKeepEveryScriptAndNothingUnseen(t *testing.T) {
	const (
		family   = "👨\u200D👩\u200D👧\u200D👦"
		scotland = "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"
		accents  = "\u0301\u0302\u0303\u0304"
	)
	names := map[string]string{
		"\t Ada \t\r\n\u2028 L\n":         "Ada L",
		"A\x00d\x1b\u0085a\xff":           "Ad a",
		"\u202EAda\u2066\u200F\u061C":     "Ada",
		"\u3164\u2800\u200B\uFEFF\u200D":  "",
		"Zoe\u0308":                       "Zoë",
		"\u0301Ada":                       "Ada",
		"A\U000E0068\U000E0069da":         "Ada",
		"q" + strings.Repeat(accents, 50): "q" + accents,
		"q" + accents + "\u200D\u0301":    "q" + accents + "\u200D",

		strings.Repeat("a \u0301 ", 11) + "aa": strings.Repeat("a ", 11) + "aa",
	}
	for _, name := range []string{
		"", "小明", "مریم\u200Cخانم", "שָׁלוֹם", "लक्ष्मी", "น้ำผึ้ง", "བསྒྲུབས", "Nguyễn", "민준", "❤️🇧🇷👍🏽", scotland,
		strings.Repeat(family, 24), strings.Repeat("é", 24),
	} {
		names[name] = name
	}
	for typed, want := range names {
		if got, err := Name(typed); got != want || err != nil {
			t.Errorf("%+q becomes %+q (%v), want %+q", typed, got, err, want)
		}
	}
}

func TestNamesThatLookAlikeShareAKey(t *testing.T) {
	groups := [][]string{
		{"Mira", "mira", "MIRA", "Mıra", "Мirа", "Ｍｉｒａ", "M i r a.", "Mlra", "M1ra", "rnira", "Mirá", "𝐌𝐢𝐫𝐚", "Mi\u200Dra", "ΜΙRΑ"},
		{"Иван", "ИВАН", "иван"}, {"Νίκος", "ΝΊΚΟΣ"}, {"Straße", "STRASSE"},
		{"Bob", "B0b", "Воb"}, {"", "anonymous", "...", "匿名"}, {"Mara"}, {"Mira2", "Mira #2"}, {"小明"}, {"小朋"}, {"🙂"}, {"कि"}, {"की"},
	}
	seen := map[string]bool{}
	for _, group := range groups {
		key := NameKey(group[0])
		for _, name := range group {
			if NameKey(name) != key || seen[key] {
				t.Errorf("%q has the key %q, and %q has %q", name, NameKey(name), group[0], key)
			}
		}
		seen[key] = true
	}
}
