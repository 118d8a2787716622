package web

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

// field returns the path of a race on a large board, and its entrants. The first is the host.
func (c calendar) field(goal string, names ...string) (string, []*guest) {
	c.t.Helper()
	racers := []*guest{c.stranger()}
	race := racers[0].post("/races", "goal", goal, "size", "6", "name", names[0]).location()
	for _, name := range names[1:] {
		g := c.stranger()
		wantEqual(c.t, "where joining leads", g.post(race+"/join", "name", name).location(), race)
		racers = append(racers, g)
	}
	return race, racers
}

// startAll starts a race, and has every entrant open its page.
func startAll(race string, racers []*guest) {
	racers[0].post(race + "/start").want(http.StatusSeeOther)
	for _, g := range racers {
		g.get(race).want(http.StatusOK, `data-socket="/ws?game=`)
	}
}

// underWay is field for a race whose countdown has ended.
func (c calendar) underWay(goal string, names ...string) (string, []*guest) {
	c.t.Helper()
	race, racers := c.field(goal, names...)
	startAll(race, racers)
	time.Sleep(contest.Countdown)
	return race, racers
}

// event returns a waiting race of one minute, and its host, who only watches.
func (c calendar) event(pupils ...*guest) (race string, host *guest) {
	host = c.stranger()
	race = host.post("/races", "host", "watches", "goal", "1m").location()
	for i, pupil := range pupils {
		pupil.post(race+"/join", "name", string(rune('A'+i))).want(http.StatusSeeOther)
	}
	return race, host
}

// winners returns the names in a race's verdict, which are none while it is undecided.
func (g *guest) winners(race string) string {
	synctest.Wait() // for a deadline that falls on this very moment
	return markup(g.get(race).find(`(?s)class="panel result">(.*?)</h2>`)).names()
}

func (m markup) placeInLane(lane int) string {
	words := m.find(`(?s) id="place-` + strconv.Itoa(lane) + `"[^>]*>(.*?)</small>`)
	return strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(words, " ")), " ")
}

// ticketOf returns the ticket of an entrant whom a host's page offers to remove.
func (m markup) ticketOf(name string) string {
	return m.find(`ticket=(\d+)" aria-label="Remove ` + name + `"`)
}

// standings returns a race as the JSON interface shows it to the visitor.
func (v *visitor) standings(racePath string) (race api.Race) {
	v.t.Helper()
	check(v.t, json.Unmarshal([]byte(v.get("/api"+racePath).want(http.StatusOK).markup), &race))
	return race
}
