package web_test

import (
	"net/http"
	"strconv"
	"sync"
	"testing"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

// race returns a race to 128 that has been started, and its entrants, who are on the two servers in turn.
func (c cluster) race(names ...string) (string, []*webtest.Visitor) {
	racers := []*webtest.Visitor{c.a.Player()}
	race := racers[0].Post("/races", "goal", "128", "size", "6", "name", names[0]).Location()
	for i, name := range names[1:] {
		racers = append(racers, []*webtest.Site{c.b, c.a}[i%2].Player())
		racers[i+1].Post(race+"/join", "name", name).Want(http.StatusSeeOther)
	}
	racers[0].Post(race + "/start").Want(http.StatusSeeOther)
	return race, racers
}

func testOneWinnerAcrossServers(t *testing.T, c cluster) {
	race, racers := c.race("Ada", "Bo")
	var lines []*webtest.Socket
	for _, v := range racers {
		lines = append(lines, v.Dial(v.Get(race).Data("socket")))
	}
	watching := c.b.Visitor().Dial(race + "/ws")
	watching.Until(`class="tile"`) // the countdown has ended
	var last [2]webtest.Markup
	var both sync.WaitGroup
	// With the same luck and the same keys in step, both go for the goal at the same moment.
	for !t.Failed() && last[0].Data("status") != "over" && last[1].Data("status") != "over" {
		for i, l := range lines {
			both.Go(func() { last[i] = l.Press() })
		}
		both.Wait()
		webtest.WantEqual(t, "the notices", last[0].Text("notice")+last[1].Text("notice"), "")
	}
	watching.Until(`data-phase="decided"`)
	if last[0].Has(`data-v="7"`) == last[1].Has(`data-v="7"`) {
		t.Fatalf("the last boards are %s and %s, want the goal on one", last[0].Data("cells"), last[1].Data("cells"))
	}
	winner, name := 0, "Ada"
	if last[1].Has(`data-v="7"`) {
		winner, name = 1, "Bo"
	}
	wantWinner := func(want string) {
		t.Helper()
		for _, s := range []*webtest.Site{c.a, c.b} {
			page := s.Visitor().Get(race).Want(http.StatusOK, "First to make 128.")
			webtest.WantEqual(t, "the winner", page.Find(`The winner is <bdi>([^<]*)`), want)
		}
	}
	wantWinner(name)

	var next [2]webtest.Reply
	for i, v := range racers {
		both.Go(func() { next[i] = v.Post(race + "/rematch") })
	}
	both.Wait()
	webtest.WantEqual(t, "the rematch on the other server", next[1].Location(), next[0].Location())

	racers[winner].Post("/history/delete").Want(http.StatusSeeOther)
	wantWinner([]string{"Player 1", "Player 2"}[winner])
}

func testLastLaneAcrossServers(t *testing.T, c cluster) {
	race := c.a.Player().Post("/races").Location()
	answers := make([]webtest.Reply, contest.UsualPlaces+3)
	var all sync.WaitGroup
	for i := range answers {
		v := []*webtest.Site{c.a, c.b}[i%2].Player()
		all.Go(func() { answers[i] = v.Post(race + "/join") })
	}
	all.Wait()
	counts := map[int]int{}
	for _, answer := range answers {
		counts[answer.Status]++
	}
	webtest.WantEqual(t, "those who are let in", counts[http.StatusSeeOther], contest.UsualPlaces-1)
	webtest.WantEqual(t, "those who are turned away", counts[http.StatusConflict], 4)
	c.b.Visitor().Get(race).Want(http.StatusOK, "8 of 8")
}

func testDeletionsInARaceAcrossServers(t *testing.T, c cluster) {
	race, racers := c.race("Ada", "Bo", "Cy")
	ada, bo, cy := racers[0], racers[1], racers[2]
	adas, banner := ada.Dial(ada.Get(race).Data("socket")), cy.Dial("/banner/ws")
	banner.Until("Your race is on")
	cys, lanes := cy.Dial(cy.Get(race).Data("socket")), cy.Dial(race+"/ws")

	ada.On(c.b).Post("/history/delete").Want(http.StatusSeeOther)
	adas.WantClose(api.CloseGone)
	webtest.WantEqual(t, "what a rival is told", lanes.Until("Left the race").PlaceInLane(0), "Left the race")
	bo.Post("/games/" + bo.Get(race).Data("game") + "/delete").Want(http.StatusSeeOther)
	cys.Until("The race is over")
	banner.Until(`<div id="race-banner"></div>`)
	cy.Get(race).Want(http.StatusOK, "The winner is <bdi>Cy", "Everyone else left").Lacks("<bdi>Ada")
}

func testAnEventAcrossServers(t *testing.T, c cluster) {
	host := c.a.Player()
	race := host.Post("/races", "host", "watches", "places", "20", "rival", "expert", "goal", "128").Location()
	projector, join := host.Dial(race+"/ws"), "/join?code="+host.Get(race).Text("race-code")
	var class []*webtest.Visitor
	for i := range 12 {
		class = append(class, []*webtest.Site{c.a, c.b}[i%2].Player())
		class[i].Post(class[i].Get(join).Location()+"/join", "name", "P"+strconv.Itoa(i)).Want(http.StatusSeeOther)
	}
	ticket := projector.Until("12 of 20").Find(`ticket=(\d+)" aria-label="Remove P1"`)
	host.Post(race+"/remove", "ticket", ticket).Want(http.StatusSeeOther)
	class[1].Post(race + "/join").Want(http.StatusForbidden)
	host.On(c.b).Post(race + "/start").Want(http.StatusSeeOther)
	projector.Until(`data-phase="running"`)
	for _, v := range class[2:] {
		v.Post(race + "/leave").Want(http.StatusSeeOther)
	}
	class[0].On(c.b).Post(race + "/leave")
	projector.Until(`data-phase="decided"`)
	webtest.WantEqual(t, "the winner", class[1].Standings(race).Entrants[0].Level, "expert")
}
