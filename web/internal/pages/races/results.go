package races

import (
	"bytes"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/templates/i18n"
	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/request"
)

func (h *Pages) standingsPage(c *request.Context) error {
	race, shown, err := h.viewRace(c, c.Param("key"))
	if err != nil {
		return err
	}
	if race.Phase() == contest.Waiting {
		return c.SeeOther(ui.RacePath(shown.Key))
	}
	return c.Show(http.StatusOK, templates.StandingsPage(c.Page(), shown))
}

func (h *Pages) resultsFile(c *request.Context) error {
	_, shown, err := h.viewRace(c, c.Param("key"))
	if err != nil {
		return err
	}
	file := bytes.NewBufferString("\uFEFF") // without it, Excel does not read UTF-8
	for _, row := range resultRows(c.Language(), shown) {
		file.WriteString(strings.Join(row, ",") + "\r\n")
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
		rows = append(rows, append([]string{place, nameCell(racer.ShownName(l)), score, tile, moves, kindOf(racer), left}, sums...))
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
	// notText matches what a spreadsheet takes for a formula, a number, a truth value or a date.
	notText = regexp.MustCompile(`(?i)^([=+@\-＝＋＠－']|(true|false)$|[\pP\pS ]*\pN[\pN\pP\pS ]*(e[+-]?\d+| ?[ap]m)?$|` +
		`(\d+[ ./-]*)?(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)[ ./-]*\d+$)`)
	// innerFormula matches one after a semicolon. Where that is the separator, Excel begins a cell there even inside quotes.
	innerFormula = regexp.MustCompile(`;([ "]*[=+@\-＝＋＠－])`)
)

// nameCell guards a name with the apostrophe that spreadsheets know as the sign of text. It also quotes
// one with a semicolon, at which LibreOffice begins a new cell. Package csv cannot be made to do that.
func nameCell(name string) string {
	if name = innerFormula.ReplaceAllString(name, ";'$1"); notText.MatchString(name) {
		name = "'" + name
	}
	if strings.ContainsAny(name, `,;"`) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}
