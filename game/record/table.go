package record

import (
	"regexp"
	"slices"
	"strings"
)

// plainLine maps the characters that boxes are drawn with to ASCII.
func plainLine(r rune) rune {
	switch {
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		return '|'
	case '─' <= r && r <= '╿':
		return '+'
	default:
		return r
	}
}

var (
	// A rule holds no cell. Single dashes between bars are empty cells.
	rule        = regexp.MustCompile(`^[-=+~_|:. ]*(\+|--|==|~~|:-|-:)[-=+~_|:. ]*$`)
	underscores = regexp.MustCompile(`^[_| ]*__[_| ]*$`)
	shortRule   = regexp.MustCompile(`^\|?-(\|-)+\|?$`) // as Markdown allows
	padded      = regexp.MustCompile(`_\d|\d_`)
	dashAsCell  = regexp.MustCompile(`(?m)\d.*(\| *- *(\||$))|(^|\|) *- *\|.*\d`)
)

// splitTable cuts text whose cells stand between bars, or returns nil.
func splitTable(text string) grid {
	if !strings.Contains(text, "|") {
		return nil
	}
	// Underscores that pad the numbers also fill the empty cells. Otherwise they draw lines.
	underscoresDraw, dashesDraw := !padded.MatchString(text), !dashAsCell.MatchString(text)
	bands := [][]string{nil} // the lines between two rules
	for line := range strings.Lines(strings.TrimSpace(text)) {
		switch line = strings.TrimSpace(line); {
		case rule.MatchString(line), dashesDraw && shortRule.MatchString(line),
			underscores.MatchString(line) && (underscoresDraw || !strings.Contains(line, "|")):
			bands = append(bands, nil)
		case line != "":
			bands[len(bands)-1] = append(bands[len(bands)-1], line)
		}
	}
	mayBeMarkdown := len(bands) == 2 && len(bands[0]) == 1 && len(bands[1]) > 1
	g := cellsBetweenBars(rowsOf(slices.DeleteFunc(bands, func(band []string) bool { return band == nil })))
	if mayBeMarkdown && g.hasHeading() {
		return g[1:]
	}
	return g
}

// rowsOf takes each band for one row if they are all as tall, with one line of writing at most. Otherwise each line is a row.
func rowsOf(bands [][]string) (rows []string) {
	for _, band := range bands {
		written := slices.DeleteFunc(slices.Clone(band), func(line string) bool { return strings.Trim(line, "| ") == "" })
		if len(bands) < 2 || len(band) != len(bands[0]) || len(written) > 1 {
			return slices.Concat(bands...)
		}
		rows = append(rows, append(written, band[0])[0])
	}
	return rows
}

func cellsBetweenBars(rows []string) (g grid) {
	boxed := !slices.ContainsFunc(rows, func(row string) bool { return len(row) < 2 || row[0] != '|' || row[len(row)-1] != '|' })
	for _, row := range rows {
		if boxed {
			row = row[1 : len(row)-1]
		}
		cells := strings.Split(row, "|")
		for i, cell := range cells {
			if cells[i] = strings.Trim(cell, " \t_*`"); cells[i] == "" {
				cells[i] = "0"
			}
		}
		g = append(g, cells)
	}
	return g
}

// hasHeading reports whether a Markdown table's first row is only there because one must be: labels, or blanks above a square.
func (g grid) hasHeading() bool {
	labels, blanks := 0, 0
	for _, cell := range g[0] {
		if _, ok := parseTile(cell); !ok {
			labels++
		} else if cell == "0" {
			blanks++
		}
	}
	return 2*labels >= len(g[0]) || (blanks == len(g[0]) && len(g)-1 == len(g[0]))
}
