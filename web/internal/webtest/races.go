package webtest

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing/synctest"
	"time"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
)

// Field returns the path of a race on a large board, and its entrants. The first is the host.
func (c Calendar) Field(goal string, names ...string) (string, []*Guest) {
	c.T.Helper()
	racers := []*Guest{c.Stranger()}
	race := racers[0].Post("/races", "goal", goal, "size", "6", "name", names[0]).Location()
	for _, name := range names[1:] {
		g := c.Stranger()
		WantEqual(c.T, "where joining leads", g.Post(race+"/join", "name", name).Location(), race)
		racers = append(racers, g)
	}
	return race, racers
}

// StartAll starts a race, and has every entrant open its page.
func StartAll(race string, racers []*Guest) {
	racers[0].Post(race + "/start").Want(http.StatusSeeOther)
	for _, g := range racers {
		g.OpenRace(race)
	}
}

// OpenRace opens the page of a race that the guest can play. Play and Command then use that page's socket.
func (g *Guest) OpenRace(race string) Reply {
	g.T.Helper()
	page := g.Get(race).Want(http.StatusOK, `data-socket="/ws?game=`)
	g.socket = page.Data("socket")
	return page
}

// BackFrom presses "Back to your game" on a race's page. Play and Command then go to the current game again.
func (g *Guest) BackFrom(race string) {
	g.T.Helper()
	g.socket = "/ws"
	WantEqual(g.T, "where the way back leads", g.Post(race+"/back").Location(), "/")
}

// UnderWay is Field for a race whose countdown has ended.
func (c Calendar) UnderWay(goal string, names ...string) (string, []*Guest) {
	c.T.Helper()
	race, racers := c.Field(goal, names...)
	StartAll(race, racers)
	time.Sleep(contest.Countdown)
	return race, racers
}

// Event returns a waiting race of one minute, and its host, who only watches.
func (c Calendar) Event(pupils ...*Guest) (race string, host *Guest) {
	host = c.Stranger()
	race = host.Post("/races", "host", "watches", "goal", "1m").Location()
	for i, pupil := range pupils {
		pupil.Post(race+"/join", "name", string(rune('A'+i))).Want(http.StatusSeeOther)
	}
	return race, host
}

// Winners returns the names in a race's verdict, which are none while it is undecided.
func (g *Guest) Winners(race string) string {
	synctest.Wait() // for a deadline that falls on this very moment
	return Markup(g.Get(race).Find(`(?s)class="panel result">(.*?)</h2>`)).Names()
}

// PlaceInLane returns what a race says of an entrant's place.
func (m Markup) PlaceInLane(lane int) string {
	words := m.Find(`(?s) id="place-` + strconv.Itoa(lane) + `"[^>]*>(.*?)</small>`)
	return strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(words, " ")), " ")
}

// TicketOf returns the ticket of an entrant whom a host's page offers to remove.
func (m Markup) TicketOf(name string) string {
	return m.Find(`ticket=(\d+)" aria-label="Remove ` + name + `"`)
}

// Standings returns a race as the JSON interface shows it to the visitor.
func (v *Visitor) Standings(racePath string) (race api.Race) {
	v.T.Helper()
	Check(v.T, json.Unmarshal([]byte(v.Get("/api"+racePath).Want(http.StatusOK).Markup), &race))
	return race
}
