package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	// MaxNameLength counts characters as a reader does, so a family emoji is one.
	MaxNameLength = 24
	// maxAccents is more than any script puts on one letter, and too few to reach the next line.
	maxAccents = 4
	// maxCharacterRunes is more than the longest emoji has.
	maxCharacterRunes = 12
)

// A LongNameError refuses a name of more than MaxNameLength characters.
type LongNameError struct{ Length int }

func (e LongNameError) Error() string { return fmt.Sprintf("a name has %d characters", e.Length) }

// Name returns a name without whatever could disturb a page or hide in
// it: controls, direction marks, blanks that pose as letters, and heaps of accents.
func Name(typed string) (string, error) {
	var kept strings.Builder
	for characters := uniseg.NewGraphemes(norm.NFC.String(strings.Map(KeepInName, typed))); characters.Next(); {
		kept.WriteString(trimCharacter(characters.Runes()))
	}
	name := strings.Join(strings.Fields(kept.String()), " ")
	if length := uniseg.GraphemeClusterCount(name); length > MaxNameLength {
		return "", LongNameError{length}
	}
	return name, nil
}

// isTag reports whether r is one of the unseen letters that spell the flag of a region.
func isTag(r rune) bool { return r >= '\U000E0020' && r <= '\U000E007F' }

// KeepInName maps a typed character to what a name keeps of it, for strings.Map.
func KeepInName(r rune) rune {
	const (
		nonJoiner, joiner = '\u200C', '\u200D' // Persian, Indic scripts and emoji need these
		brailleBlank      = '\u2800'
	)
	switch {
	case r == nonJoiner, r == joiner, isTag(r):
		return r
	case unicode.IsSpace(r), r == brailleBlank:
		return ' '
	case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// trimCharacter returns a character with a bounded number of accents, or nothing if it has no base.
func trimCharacter(runes []rune) string {
	if unicode.In(runes[0], unicode.Mn, unicode.Me, unicode.Cf) {
		return ""
	}
	if runes[0] == ' ' {
		return " "
	}
	var kept []rune
	accents := 0
	for _, r := range runes[:min(len(runes), maxCharacterRunes)] {
		if unicode.In(r, unicode.Mn, unicode.Me) {
			if accents++; accents > maxAccents {
				continue
			}
		}
		if !isTag(r) || runes[0] == '🏴' {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// NameKey returns a text that is the same for names which a reader could take for each other:
// whatever their case, spacing, punctuation, Latin accents or look-alike letters. No name counts as "Anonymous".
func NameKey(name string) string {
	// Look-alikes may be so in only one case, as a capital I and a small l are.
	capitals := strings.ToUpper(cases.Fold().String(norm.NFKC.String(name)))
	shapes := confusables.Skeleton(strings.ToLower(confusables.Skeleton(capitals)))
	key := strings.Map(func(r rune) rune {
		switch {
		case r == 'i':
			return 'l'
		case r >= '\u0300' && r <= '\u036F', unicode.In(r, unicode.Z, unicode.P, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return unicode.ToLower(r)
	}, shapes)
	if key == "" || key == "匿名" || key == "匿名玩家" {
		return NameKey("Anonymous")
	}
	return key
}

// NumberSigns are those with which a name could pass for a numbered one.
const NumberSigns = "#＃﹟♯⌗"
