package races

import (
	"bytes"
	"encoding/csv"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/templates/i18n"
	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/request"
)

func (h *Pages) standingsPage(c *request.Context) error {
	race, shown, err := h.viewedRace(c)
	if err != nil {
		return err
	}
	if race.Phase() == contest.Waiting {
		return c.SeeOther(ui.RacePath(shown.Key))
	}
	return c.Show(http.StatusOK, templates.StandingsPage(c.Page(), shown))
}

func (h *Pages) resultsFile(c *request.Context) error {
	_, shown, err := h.viewedRace(c)
	if err != nil {
		return err
	}
	file := bytes.NewBufferString("\uFEFF") // without it, Excel does not read UTF-8
	table := csv.NewWriter(file)
	table.UseCRLF = true
	if err := table.WriteAll(resultRows(c.Language(), shown)); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="live2048-race-`+shown.Key+`.csv"`)
	return c.Send(http.StatusOK, "text/csv; charset=utf-8", file.Bytes())
}

// resultRows returns a row for each entrant, the best first, and then for those who were only in earlier rounds.
func resultRows(l *i18n.Language, r *templates.Race) [][]string {
	rows := [][]string{{"place", "name", "score", "largest_tile", "moves", "kind", "left", "total_place", "total_points", "total_wins"}}
	number := func(n int64) string { return strconv.FormatInt(n, 10) }
	add := func(racer *templates.Racer, inRound bool, total int) {
		var place, score, tile, moves, left string
		if inRound && !r.Waiting {
			place, score, left = strconv.Itoa(racer.Place), number(racer.Score), map[bool]string{false: "no", true: "yes"}[racer.Left]
		}
		if b := racer.Board; b != nil && !b.Hidden {
			tile, moves = number(b.Board.Top().Value()), strconv.Itoa(b.Moves)
		}
		sums := make([]string, 3)
		if total >= 0 {
			t := &r.Totals[total]
			sums = []string{strconv.Itoa(t.Place), strconv.Itoa(t.Points), strconv.Itoa(t.Wins)}
		}
		rows = append(rows, append([]string{place, asText(racer.ShownName(l)), score, tile, moves, kindOf(racer), left}, sums...))
	}
	for _, lane := range r.Order {
		add(&r.Racers[lane], true, slices.IndexFunc(r.Totals, func(t templates.Total) bool { return t.Lane == lane }))
	}
	for i := range r.Totals {
		if r.Totals[i].Lane < 0 {
			add(&r.Totals[i].Racer, false, i)
		}
	}
	return rows
}

func kindOf(racer *templates.Racer) string {
	switch {
	case racer.Ghost:
		return "ghost"
	case racer.Program:
		return "program"
	default:
		return "player"
	}
}

var (
	// notText matches what a spreadsheet may take for a formula, a number, a truth value or a date.
	notText = regexp.MustCompile(`(?i)^([^\pL\p{So}]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d)`)
	// innerFormula matches one after a semicolon, at which spreadsheets in many countries begin a new cell.
	innerFormula = regexp.MustCompile(`;([ "]*[=+@\-＝＋＠－])`)
)

// asText guards a name with the apostrophe that spreadsheets know as the sign of text.
func asText(name string) string {
	if name = innerFormula.ReplaceAllString(name, ";'$1"); notText.MatchString(name) {
		return "'" + name
	}
	return name
}
