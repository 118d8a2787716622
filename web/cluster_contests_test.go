package web

import (
	"net/http"
	"strconv"
	"sync"
	"testing"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
)

// race returns a race to 128 that has been started, and its entrants, who are on the two servers in turn.
func (c cluster) race(names ...string) (string, []*visitor) {
	racers := []*visitor{c.a.player()}
	race := racers[0].post("/races", "goal", "128", "size", "6", "name", names[0]).location()
	for i, name := range names[1:] {
		racers = append(racers, []*site{c.b, c.a}[i%2].player())
		racers[i+1].post(race+"/join", "name", name).want(http.StatusSeeOther)
	}
	racers[0].post(race + "/start").want(http.StatusSeeOther)
	return race, racers
}

func testOneWinnerAcrossServers(t *testing.T, c cluster) {
	race, racers := c.race("Ada", "Bo")
	var lines []*line
	for _, v := range racers {
		lines = append(lines, v.dial(v.get(race).data("socket")))
	}
	watching := c.b.visitor().dial(race + "/ws")
	watching.until(`class="tile"`) // the countdown has ended
	var last [2]markup
	var both sync.WaitGroup
	// With the same luck and the same keys in step, both go for the goal at the same moment.
	for !t.Failed() && last[0].data("status") != "over" && last[1].data("status") != "over" {
		for i, l := range lines {
			both.Go(func() { last[i] = l.press() })
		}
		both.Wait()
		wantEqual(t, "the notices", last[0].text("notice")+last[1].text("notice"), "")
	}
	watching.until(`data-phase="2"`)
	if last[0].has(`data-v="7"`) == last[1].has(`data-v="7"`) {
		t.Fatalf("the last boards are %s and %s, want the goal on one", last[0].data("cells"), last[1].data("cells"))
	}
	winner, name := 0, "Ada"
	if last[1].has(`data-v="7"`) {
		winner, name = 1, "Bo"
	}
	wantWinner := func(want string) {
		t.Helper()
		for _, s := range []*site{c.a, c.b} {
			page := s.visitor().get(race).want(http.StatusOK, "First to make 128.")
			wantEqual(t, "the winner", page.find(`The winner is <bdi>([^<]*)`), want)
		}
	}
	wantWinner(name)

	var next [2]reply
	for i, v := range racers {
		both.Go(func() { next[i] = v.post(race + "/rematch") })
	}
	both.Wait()
	wantEqual(t, "the rematch on the other server", next[1].location(), next[0].location())

	racers[winner].post("/history/delete").want(http.StatusSeeOther)
	wantWinner([]string{"Player 1", "Player 2"}[winner])
}

func testLastLaneAcrossServers(t *testing.T, c cluster) {
	race := c.a.player().post("/races").location()
	answers := make([]reply, contest.UsualPlaces+3)
	var all sync.WaitGroup
	for i := range answers {
		v := []*site{c.a, c.b}[i%2].player()
		all.Go(func() { answers[i] = v.post(race + "/join") })
	}
	all.Wait()
	counts := map[int]int{}
	for _, answer := range answers {
		counts[answer.status]++
	}
	wantEqual(t, "those who are let in", counts[http.StatusSeeOther], contest.UsualPlaces-1)
	wantEqual(t, "those who are turned away", counts[http.StatusConflict], 4)
	c.b.visitor().get(race).want(http.StatusOK, "8 of 8")
}

func testDeletionsInARaceAcrossServers(t *testing.T, c cluster) {
	race, racers := c.race("Ada", "Bo", "Cy")
	ada, bo, cy := racers[0], racers[1], racers[2]
	adas, banner := ada.dial(ada.get(race).data("socket")), cy.dial("/banner/ws")
	banner.until("Your race is on")
	cys, lanes := cy.dial(cy.get(race).data("socket")), cy.dial(race+"/ws")

	ada.on(c.b).post("/history/delete").want(http.StatusSeeOther)
	adas.wantClose(api.CloseGone)
	wantEqual(t, "what a rival is told", lanes.until("Left the race").placeInLane(0), "Left the race")
	bo.post("/games/" + bo.get(race).data("game") + "/delete").want(http.StatusSeeOther)
	cys.until("The race is over")
	banner.until(`<div id="race-banner"></div>`)
	cy.get(race).want(http.StatusOK, "The winner is <bdi>Cy", "Everyone else left").lacks("<bdi>Ada")
}

func testAnEventAcrossServers(t *testing.T, c cluster) {
	host := c.a.player()
	race := host.post("/races", "host", "watches", "places", "20", "rival", "expert", "goal", "128").location()
	projector, join := host.dial(race+"/ws"), "/join?code="+host.get(race).text("race-code")
	var class []*visitor
	for i := range 12 {
		class = append(class, []*site{c.a, c.b}[i%2].player())
		class[i].post(class[i].get(join).location()+"/join", "name", "P"+strconv.Itoa(i)).want(http.StatusSeeOther)
	}
	ticket := projector.until("12 of 20").find(`ticket=(\d+)" aria-label="Remove P1"`)
	host.post(race+"/remove", "ticket", ticket).want(http.StatusSeeOther)
	class[1].post(race + "/join").want(http.StatusForbidden)
	host.on(c.b).post(race + "/start").want(http.StatusSeeOther)
	projector.until(`data-phase="1"`)
	for _, v := range class[2:] {
		v.post(race + "/leave").want(http.StatusSeeOther)
	}
	class[0].on(c.b).post(race + "/leave")
	projector.until(`data-phase="2"`)
	wantEqual(t, "the winner", class[1].standings(race).Entrants[0].Level, "expert")
}
