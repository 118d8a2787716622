package webtest

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

// RankedRow is a row of a leaderboard, as its page shows it.
type RankedRow struct{ Rank, Name, Replay, Value string }

// Rows returns the rows of all the rankings on a page.
func (r Reply) Rows() []RankedRow {
	var rows []RankedRow
	for _, text := range regexp.MustCompile(`(?s)<tr.*?</tr>`).FindAllString(string(r.Want(http.StatusOK).Markup), -1) {
		if row := Markup(text); row.Data("place") != "" {
			rows = append(rows, RankedRow{row.Data("place"), row.Names(), row.Find(`class="figure"><a href="([^"]+)"`), row.Find(`>([^<>]+)(?:</a>)?</td></tr>`)})
		}
	}
	return rows
}

// Names returns the names in a page or frame, in order. It stops at a race's standings, which repeat them.
func (m Markup) Names() string {
	var names []string
	before, _, _ := strings.Cut(string(m), `id="standings"`)
	for _, match := range regexp.MustCompile(`<bdi[^>]*>(?:<span>([^<]*)</span>)?([^<]*)`).FindAllStringSubmatch(before, -1) {
		names = append(names, match[1]+match[2])
	}
	return strings.Join(names, " ")
}

// Online returns a listed guest who has made some moves, and keeps their page open.
func (c Calendar) Online(name string, moves int, fields ...string) *Guest {
	g := c.Named(name, fields...)
	g.Play(`data-moves="` + strconv.Itoa(moves) + `"`)
	g.Dial("/ws").KeepReading()
	return g
}

// FirstInLobby returns the path of the best live game.
func (g *Guest) FirstInLobby() string { return g.Get("/watch").Find(`class="cover" href="([^"]+)"`) }

// PlayDaily makes some moves in today's challenge, and returns the game's key.
func (g *Guest) PlayDaily(moves string) string {
	g.T.Helper()
	g.Post("/daily").Want(http.StatusSeeOther)
	return g.Play(`data-moves="` + moves + `"`).Data("game")
}

// ListedPlayer returns a visitor with a finished game on the leaderboard of 2x2, and that game's path.
func (s *Site) ListedPlayer(name string) (*Visitor, string) {
	v := s.Player("size", "2x2")
	v.Post("/profile", "name", name, "listed", "on").Want(http.StatusSeeOther)
	return v, "/games/" + v.Dial("/ws").Finish().Data("game")
}

// OnEveryList returns a listed guest who is on the daily's results, on a leaderboard and in the lobby.
func (c Calendar) OnEveryList(name string) (g *Guest, replay string) {
	g = c.Named(name, "size", "2x3")
	replay = "/games/" + g.Finish().Data("game")
	g.Post("/daily").Want(http.StatusSeeOther)
	g.Play(`data-moves="15"`)
	g.Post("/games").Want(http.StatusSeeOther)
	g.Dial("/ws").KeepReading()
	return g, replay
}

// PublicLists are the pages on which OnEveryList puts a player.
var PublicLists = []string{"/watch", "/watch/tv", "/daily", "/leaderboard?size=2x3", "/leaderboard?size=2x3&period=today"}
