package web

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

type rankedRow struct{ rank, name, replay, value string }

// rows returns the rows of all the rankings on a page.
func (r reply) rows() []rankedRow {
	var rows []rankedRow
	for _, text := range regexp.MustCompile(`(?s)<tr.*?</tr>`).FindAllString(string(r.want(http.StatusOK).markup), -1) {
		if row := markup(text); row.data("place") != "" {
			rows = append(rows, rankedRow{row.data("place"), row.names(), row.find(`href="([^"]+)"`), row.find(`>([^<>]+)(?:</a>)?</td></tr>`)})
		}
	}
	return rows
}

// names returns the names in a page or frame, in order. It stops at a race's standings, which repeat them.
func (m markup) names() string {
	var names []string
	before, _, _ := strings.Cut(string(m), `id="standings"`)
	for _, match := range regexp.MustCompile(`<bdi>([^<]*)`).FindAllStringSubmatch(before, -1) {
		names = append(names, match[1])
	}
	return strings.Join(names, " ")
}

// online returns a listed guest who has made some moves, and keeps their page open.
func (c calendar) online(name string, moves int, fields ...string) *guest {
	g := c.named(name, fields...)
	g.play(`data-moves="` + strconv.Itoa(moves) + `"`)
	g.dial("/ws").keepReading()
	return g
}

func (g *guest) firstInLobby() string { return g.get("/watch").find(`class="cover" href="([^"]+)"`) }

// playDaily makes some moves in today's challenge, and returns the game's key.
func (g *guest) playDaily(moves string) string {
	g.t.Helper()
	g.post("/daily").want(http.StatusSeeOther)
	return g.play(`data-moves="` + moves + `"`).data("game")
}

// listedPlayer returns a visitor with a finished game on the leaderboard of 2x2, and that game's path.
func (s *site) listedPlayer(name string) (*visitor, string) {
	v := s.player("size", "2x2")
	v.post("/profile", "name", name, "listed", "on").want(http.StatusSeeOther)
	return v, "/games/" + v.dial("/ws").playUntil(`data-status="over"`).data("game")
}

// onEveryList returns a listed guest who is on the daily's results, on a leaderboard and in the lobby.
func (c calendar) onEveryList(name string) (g *guest, replay string) {
	g = c.named(name, "size", "2x3")
	replay = "/games/" + g.finish().data("game")
	g.post("/daily").want(http.StatusSeeOther)
	g.play(`data-moves="15"`)
	g.post("/games").want(http.StatusSeeOther)
	g.dial("/ws").keepReading()
	return g, replay
}

var publicLists = []string{"/watch", "/watch/tv", "/daily", "/leaderboard?size=2x3", "/leaderboard?size=2x3&period=today"}
