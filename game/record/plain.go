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
	within(`(?s).*[┌╔╭┏][─═━]+[┐╗╮┓] ?[┌╔╭┏].*`, replace(`[│┃║] ?[│┃║]`, "|")), // each cell has its own box
	replace(`[│┃║┆┇┊┋╎╏¦]`, "|"), replace(`[─-╿]`, "+"),
	replace(`[。·•∙⋅・◦○∅░□▢◻⬜⬛]`, "."), replace(`[–—−]`, "-"), replace(`\\*["“”]`, `"`),
)

// note is a word that stands in for text whose numbers are no cells.
const note = " note: "

// withoutMarkup turns an HTML table into rows between bars, and drops the tags that only style text.
var withoutMarkup = inOrder(
	replace(`\s*<tr\b[^<>]*>\s*`, "\n|"),
	replace(`\s*</t[dh]>\s*`, "|"),
	replace(`<br ?/?>\n?`, "\n"),
	replace(`</?(?:t[dhr]|b|i|em|strong|span)\b[^<>]*>|\[/?b\]`, " "),
)

// joinedRow matches a line of three or more cells with colons or dashes between them.
const joinedRow = ` *(?:\d+|\.)(?:(?: *: *|-)(?:\d+|\.)){2,} *`

// withCommas takes colons and dashes for separators if two rows show that they are. Elsewhere they make names, times and dates.
var withCommas = within(`(?ms).*^`+joinedRow+`\n+`+joinedRow+`$.*`,
	within(`[\w.?]+(?:(?: *: *|-)[\w.?]+)+`, replace(`[:-]`, ",")))

var bracketed = regexp.MustCompile(`(?m)(^|[\s|,])[\[(<](\d+)[\])>]([\s|,]|$)`)

// withoutHighlight frees one marked tile from its brackets. Several numbers in brackets, or a 0 or 1, may be labels.
func withoutHighlight(text string) string {
	if all := bracketed.FindAllStringSubmatch(text, 2); len(all) != 1 || all[0][2] == "0" || all[0][2] == "1" {
		return text
	}
	return bracketed.ReplaceAllString(text, "$1 $2 $3")
}

// withoutSyntax leaves cells, separators and words, with a slash wherever a list begins or ends.
var withoutSyntax = inOrder(
	withoutMarkup, withoutPanel, withCommas,
	replace(`\[\[\w+; \d\]; \d\]|(?:\bArray\(\d\),? ?)+|\(\d+\) (\[)`, note+"$1"), // the lengths of lists
	withoutHighlight,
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

	withoutScores,
	replace(`(?m)([:=] *\d+),$`, "$1"), replace(`[:=]+`, "$0 "), // a name is a word, and its value no row
	replace(`(?m)^ *>_`, "|_"), replace(`(?m)^ *(> ?)+`, ""), // a marked row, and quoted lines
	within(`(?s).*\[\s*\[.*`, replace(`\w+ ?[:=] *[\[(][^\[\]()]*[\])]`, note)), // a named list beside a list of lists
	// Single dashes under a table's first line are Markdown's rule, unless the table has more of them.
	replace(`\A([^|]*\|[^-\n]*\n)\|?(?: ?- ?\|)+(?: ?-)? *(\n[^-]*\d[^-]*)\z`, "$1---$2"),
	replace(`([\])}]),\s*([\[({])`, "$1$2"),
	replace(`,? *[\[({]|,? *[\])}] *[,;]?|\\`, "/"),
)
