package record

import (
	"html"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// A rewrite replaces every match of a regular expression.
type rewrite func(text string) string

func replace(pattern, with string) rewrite {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllString(text, with) }
}

// within makes a rewrite only inside the matches of pattern.
func within(pattern string, inner rewrite) rewrite {
	re := regexp.MustCompile(pattern)
	return func(text string) string { return re.ReplaceAllStringFunc(text, inner) }
}

func inOrder(steps ...rewrite) rewrite {
	return func(text string) string {
		for _, step := range steps {
			text = step(text)
		}
		return text
	}
}

// plainText maps what files, keyboards, terminals, links and string literals hold to ASCII.
var plainText = inOrder(
	func(text string) string {
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), text) // its decoders never fail
		return norm.NFKC.String(html.UnescapeString(text))
	},
	replace(`\p{Cf}|\x{fe0f}|\x1b\[[\d;?]*[A-Za-z]`, ""), // invisible marks and colours
	replace(`\r\n|[\r\v\f\x{85}\x{2028}\x{2029}]|(?:\\r)?\\n|(?:%0D)?%0A`, "\n"),
	strings.NewReplacer(`\t`, "\t", "、", ",", "【", "[", "】", "]", "×", "x", "%2C", ",", "%2c", ",", "%2F", "/", "%2f", "/", "%5B", "[", "%5D", "]").Replace,
	within(`(?s).*[┐╗╮┓] ?[┌╔╭┏].*`, replace(`[│┃║] ?[│┃║]`, "|")), // each cell has its own box
	replace(`[│┃║┆┇┊┋╎╏¦]`, "|"), replace(`[─-╿]`, "+"),
	replace(`[。·•∙⋅・◦○∅░□▢◻⬜⬛]`, "."), replace(`[–—−]`, "-"), replace(`\\*["“”]`, `"`),
)

const (
	// note is a word that stands in for text whose numbers are no cells.
	note = " note: "
	// counter matches the name of a number that is shown beside a board.
	counter = `(?i:(?:(?:high|best|max)[ _]?)?(?:score|best|moves?|points|time|turn|steps?|tile|col|column)\b|得分|分数|最高分|步数)`
)

// withoutSyntax leaves cells, separators and words, with a slash wherever a list begins or ends.
var withoutSyntax = inOrder(
	within(`\[[^\[\]]*\]|\{[^{}\[\]:]*\}`, replace(`\s`, " ")),                                        // a list is one row, however it is wrapped
	replace(`(?:\[\])+(\pL)`, "$1"),                                                                   // Go's types
	within(`\B(?:\[ *[\w.*-]* *\] ?){2,}`, inOrder(replace(`-+`, "0"), replace(`\] ?\[|\[|\]`, "|"))), // brackets around each cell are bars
	within(`"[^"\n]*"|'[^'\n]*'`, replace(`^. ?.$`, "0")), replace("[\"'‘’`]", ""),                    // empty strings, and quotes
	replace(`\b(\d+)[,. ](024|048|096|192|384|768|536|072|144|288)\b`, "$1$2"),                          // thousands that can be no cell
	replace(`(?:Some|np\.\w+)\(([\d.]+)\)|(\pL)(?:\[\w*\])+|\[(?:,\d|\d,)\]`, "$1$2"),                   // types and subscripts
	replace(`https?://[^\s?#,]*[/?#]|(?:#+|//) ?\pL+|:[()]|\b[a-w](?:/[a-w])+\b`, note),                 // links, comments, smileys and keys
	replace(`\d+(?::\d\d)+|\d+[/-]\d+[/-]\d\d+\b|\(\+\d+\)|\bat \(\d, ?\d\)`, note),                     // times, dates, gains and places
	replace(`\$ \./\w+|\bIn \[\d+\]|\b[3-8]x[3-8]\b|(?i:size|shape)[:= ]*(?:\d x \d|\(\d, \d\))`, note), // prompts and sizes
	replace(`(?m)\A\s*(?:#+ 2048|[*=]{2,} 2048 [*=]{2,}|2048 [-|] \pL{3}.*)$`, note),                    // the game's name as a heading

	// A counter has its number below it, after it or before it.
	replace(`(?m)^(?:[ \t|,;]*`+counter+`:?)+[ \t|,;]*\n(?:[-=+| ]*\n)?(?:[ \t|,;]*\d+){1,2}[ \t|,;]*$`, note),
	replace(`(?m)(\S(?:  +|\t+))`+counter+`:? *\n(.*[^\s,;|]|\|.*\|)(?:  +|\t\t)\d+ *$`, "$1"+note+"\n$2"+note),
	replace(counter+`[ \t]*[:=#,;]?[ \t]*\d+(?:[,./]\d+\b)?|\d+ (?:points|moves|rows|columns)\b`, note),

	replace(`(?m)([:=] *\d+),$`, "$1"), replace(`[:=]+`, "$0 "), // a name is a word, and its value no row
	replace(`(?m)^ *>_`, "|_"), replace(`(?m)^ *(> ?)+`, ""), // a marked row, and quoted lines
	within(`(?s).*\[\s*\[.*`, replace(`\w+ ?[:=] *[\[(][^\[\]()]*[\])]`, note)), // a named list beside a list of lists
	// Single dashes under a table's first line are Markdown's rule, unless the table has more of them.
	replace(`\A([^|]*\|[^-\n]*\n)\|?(?: ?- ?\|)+(?: ?-)? *(\n[^-]*\d[^-]*)\z`, "$1---$2"),
	replace(`([\])}]),\s*([\[({])`, "$1$2"),
	replace(`,? *[\[({]|,? *[\])}] *[,;]?|\\`, "/"),
)
