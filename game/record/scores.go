package record

import (
	"regexp"
	"strings"
)

// scoreName matches the name of a number that is shown beside a board.
const scoreName = `(?i:(?:(?:high|best|max)[ _]?)?(?:score|best|moves?|points|time|turn|steps?|tile|col|column)\b|得分|分数|最高分|步数)`

var (
	scoreNames, numbers = regexp.MustCompile(scoreName), regexp.MustCompile(`\d+(?:[,.:/]\d\d+)*`)
	// panelTop matches a line up to a second box, and panelLine any line of that box.
	panelTop, panelLine = regexp.MustCompile(`(?m)^(.*\S +)\+[-+=]{3,} *$`), regexp.MustCompile(`^ [+|].*[+|] *$`)
)

// holdsOnlyScores reports whether each number in text has a name.
func holdsOnlyScores(text string) bool {
	names := len(scoreNames.FindAllString(text, -1))
	return names > 0 && len(numbers.FindAllString(text, -1)) <= names
}

// withoutScores drops each name with the number below it, after it or before it.
var withoutScores = inOrder(
	within(`(?m)^(?:[ \t|,;]*`+scoreName+`:?)+[ \t|,;]*\n(?:[-=+| ]*\n)?(?:[ \t|,;]*\d+\b){1,2}[ \t|,;]*$`, func(table string) string {
		if holdsOnlyScores(table) {
			return note
		}
		return table
	}),
	replace(`(?m)(\S(?:  +|\t+))`+scoreName+`:? *\n(.*[^\s,;|]|\|.*\|)(?:  +|\t\t)\d+ *$`, "$1"+note+"\n$2"+note),
	replace(scoreName+`[ \t]*[:=#,;]?[ \t]*\d+(?:[,./]\d+\b)?|\d+ (?:points|moves|rows|columns)\b`, note),
)

// withoutPanel cuts off a box of scores that stands to the right of the rows.
func withoutPanel(text string) string {
	top := panelTop.FindStringSubmatch(text)
	if top == nil {
		return text
	}
	edge, lines, panel := len(top[1]), strings.Split(text, "\n"), ""
	for n, line := range lines {
		if len(line) > edge && panelLine.MatchString(line[edge-1:]) {
			lines[n], panel = strings.TrimRight(line[:edge], " "), panel+line[edge:]
		}
	}
	if !holdsOnlyScores(panel) {
		return text
	}
	return strings.Join(lines, "\n")
}
