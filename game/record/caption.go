package record

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// assignment matches what gives a list its name in a program, and the list's first bracket.
var assignment = regexp.MustCompile(`(?m)^[ \t]*[A-Za-z_][\w .\[\]<>]*?[ \t]*(?::=|=|:|<-)\s*((?:[A-Za-z.]+\()?[\[({])`)

// withoutCode drops the name before a list, and the semicolon after it.
func withoutCode(text string) string {
	text = assignment.ReplaceAllString(text, "$1")
	return closingSemicolon.ReplaceAllString(text, "$1")
}

var closingSemicolon = regexp.MustCompile(`(?m)([\])}]) *; *$`)

// withoutCaptions drops the titles and scores above and below a board.
func withoutCaptions(text string) string {
	lines := strings.Split(text, "\n")
	isPart := func(line string) bool { return strings.Trim(line, " ") != "" && !isCaption(line) }
	first := slices.IndexFunc(lines, isPart)
	if first < 0 {
		return text
	}
	last := len(lines) - 1
	for !isPart(lines[last]) {
		last--
	}
	if last-first >= 2 && len(words(lines[first+1])) > 1 { // in a column of numbers, each is a cell
		if strings.TrimSpace(lines[first]) == "2048" { // the game's name
			first++
		}
		if isScore(lines[last]) {
			last--
		}
	}
	return strings.Join(lines[first:last+1], "\n")
}

// isCaption is careful not to take a row with a slip of the hand for one, as that would leave a smaller board.
func isCaption(line string) bool {
	if strings.ContainsAny(line, "[]{}") || strings.Contains(line, "((") {
		return false
	}
	all, cells, hasText := words(line), 0, false
	for _, word := range all {
		if _, ok := parseTile(word); ok {
			cells++
		} else if longWord.MatchString(word) && !isBoardCode(word) {
			hasText = true
		}
	}
	return hasText && 2*cells <= len(all)
}

var longWord = regexp.MustCompile(`\pL{3}|\p{Han}`)

func isBoardCode(word string) bool {
	_, ok := parseHex(word)
	return ok
}

// isScore reports whether a line is one number that cannot be the start of a row.
func isScore(line string) bool {
	_, isTile := parseTile(strings.TrimSpace(line))
	return !isTile && wholeNumber.MatchString(strings.TrimSpace(line))
}

func words(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;/|"'`, r) })
}
