package races_test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func eventOf(firstRound string) string { return "/events/" + path.Base(firstRound) }

// finish has the host start a round and end it, and returns the next.
func finish(host *webtest.Guest, round string, terms ...string) string {
	host.T.Helper()
	host.Post(round + "/start").Want(http.StatusSeeOther)
	time.Sleep(contest.Countdown)
	host.Post(round + "/end").Want(http.StatusSeeOther)
	return host.Post(round+"/rematch", terms...).Location()
}

func TestAMemberHasOneLabelAndStaysSeated(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		first, host := c.Event()
		var class []*webtest.Guest
		for _, name := range []string{"Gone", "Sam", "", "SAM", "Player 3"} {
			class = append(class, c.Stranger())
			class[len(class)-1].Post(first+"/join", "name", name).Want(http.StatusSeeOther)
		}
		class[0].Post(first + "/leave")
		const labels = "Sam Player 3 SAM #4 Player 3 #5"
		second := finish(host, first, "goal", "256", "rules", "original", "size", "3x3")
		webtest.WantEqual(t, "the second round", class[1].Get(second).Want(http.StatusOK, "First to 256", "3×3").Names(), labels)
		webtest.WantEqual(t, "where the first leads a member", class[1].Get(first).Data("next"), second)
		c.Stranger().Get(first).Lacks("data-next")

		host.Post(eventOf(first)+"/members/4/name", "name", "Samuel").Want(http.StatusSeeOther)
		class[1].Post(eventOf(first)+"/members/4/name", "name", "Rude").Want(http.StatusForbidden)
		class[3].Post(second+"/join", "name", "Rude").Want(http.StatusSeeOther)
		class[2].Post(eventOf(first) + "/leave").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the third round", host.Get(finish(host, second)).Want(http.StatusOK, "First to 256").Names(), "Sam Samuel Player 3 #5")
		for _, page := range []string{first, first + "/results.csv", second + "/standings", eventOf(first)} {
			c.Stranger().Get(page).Want(http.StatusOK, "Samuel", "Player 3").Lacks("SAM", "Rude")
		}
	})
}

func TestOnlyTheHostOpensOrEndsARound(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		a, b, late := c.Stranger(), c.Stranger(), c.Stranger()
		late.Post("/races", "name", "Elsewhere")
		race, host := c.Event(a, b)
		host.Post(race+"/end").Want(http.StatusConflict, "not started")
		host.Post(race + "/start")
		time.Sleep(contest.Countdown)
		b.OpenRace(race)
		b.Play(`data-moves="12"`)
		a.Post(race + "/end").Want(http.StatusForbidden)
		late.Get(race).Want(http.StatusOK, "Join the next round", `name="name" value=""`)
		for range 2 {
			host.Post(race + "/end").Want(http.StatusSeeOther)
		}
		webtest.WantEqual(t, "the winner", a.Winners(race), "B")
		for _, g := range []*webtest.Guest{a, late} {
			webtest.WantEqual(t, "where Rematch leads a pupil", g.Post(race+"/rematch").Location(), race)
			g.Get(race).Want(http.StatusOK, "The host ended the round", "You have a place in the next round")
		}
		host.Post(race+"/rematch", "goal", "2048", "size", "3").Want(http.StatusBadRequest, "3×3 board cannot make 2048")
		webtest.WantEqual(t, "the next round", host.Get(host.Post(race+"/rematch").Location()).Names(), "A B Player 3")
	})
}

func TestAnEventCanBeFoundAgain(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		pupil := c.Stranger()
		first, host := c.Event(pupil, c.Stranger())
		pupil.Get(first).Want(http.StatusOK, "2 of 200")
		rounds := []string{first}
		for range 31 {
			rounds = append(rounds, finish(host, rounds[len(rounds)-1]))
		}
		present := rounds[31]
		for _, g := range []*webtest.Guest{host, pupil} {
			g.Get("/races").Want(http.StatusOK, eventOf(first), present, "Event of 32 rounds")
			g.Get(eventOf(first)).Want(http.StatusOK, present, rounds[2], rounds[30]+"/results.csv", "?round=2", `"figure">31<`).Lacks(rounds[1])
			g.Get(eventOf(first)+"?round=2").Want(http.StatusOK, rounds[1], first+"#result")
		}
		webtest.WantEqual(t, "the present round", pupil.Get(eventOf(first)+"/present").Location(), present)
		webtest.WantEqual(t, "where the code leads", pupil.Get("/join/"+host.Get(present).Text("race-code")).Location(), present)
		c.Stranger().Get("/races").Lacks(eventOf(first))

		race, racers := c.UnderWay("1m", "Ada", "Bo")
		racers[0].Play(`data-moves="5"`)
		time.Sleep(2 * time.Minute)
		racers[0].Get("/history").Want(http.StatusOK, race+"#result")
		key := racers[0].Standings(race).Game
		racers[0].Get("/races").Lacks("/challenges/")
		racers[0].Get("/races").Want(http.StatusOK, race)
		challenge := racers[0].Post("/games/" + key + "/challenge").Location()
		racers[0].Get("/races").Want(http.StatusOK, challenge)
	})
}

func TestARemovalIsCalledOneAndWinsNothing(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("1m", "Host", "Leader")
		host, leader := racers[0], racers[1]
		leader.Play(`data-moves="12"`)
		host.Post(race+"/remove", "ticket", host.Get(race+"/standings").TicketOf("Leader")).Want(http.StatusSeeOther)
		host.Get(race).Want(http.StatusOK, "Nobody wins", "removed a racer", ">Removed<").Lacks("The winner", "Left the race", "left the race")
		webtest.WantEqual(t, "the host's points", strings.HasSuffix(strings.Split(string(host.Get(race+"/results.csv").Markup), "\r\n")[2], ",0,0"), true)
		for _, page := range []string{"/", "/history", "/leaderboard", race} {
			leader.Get(page).Want(http.StatusOK, "has removed you")
		}
		leader.BackFrom(race)
		leader.Get("/").Lacks("has removed you")
	})
}

func TestARacerIsToldOfTheirRemovalOnTheirBoard(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("1m", "Host", "Bo", "Cy")
		board := racers[1].Dial(racers[1].OpenRace(race).Data("socket"))
		racers[0].Post(race+"/remove", "ticket", racers[0].Get(race+"/standings").TicketOf("Bo")).Want(http.StatusSeeOther)
		board.Until(">The host has removed you<")
	})
}

func TestTheHostLetsARemovedMemberBackIn(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		b := c.Stranger()
		race, host := c.Event(c.Stranger(), b, c.Stranger())
		next, member := finish(host, race), eventOf(race)+"/members/2"
		host.Post(member + "/remove").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the round after the removal", host.Get(next).Names(), "A C")
		b.Get(eventOf(race)).Want(http.StatusOK, "Player 2").Lacks("<bdi>B<")
		b.Get(member).Want(http.StatusForbidden)
		b.Post(member + "/readmit").Want(http.StatusForbidden)
		host.Get(member).Want(http.StatusOK, "<bdi>B<", "Let them back in")
		for range 2 {
			host.Post(member + "/readmit").Want(http.StatusSeeOther)
		}
		webtest.WantEqual(t, "the round after that", b.Get(next).Lacks("has removed you").Names(), "A C B")
		host.Get(eventOf(race) + "/members/9").Want(http.StatusNotFound)
	})
}

func TestThoseWhoRacedKeepTheirPlaces(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, bo, watcher := c.Stranger(), c.Stranger(), c.Stranger()
		race := ada.Post("/races", "places", "2", "goal", "1m", "name", "Ada").Location()
		bo.Post(race+"/join", "name", "Bo")
		ada.Post(race + "/start")
		time.Sleep(2 * time.Minute)
		watcher.Post(race+"/rematch").Want(http.StatusConflict, "kept for those who raced")
		next := ada.Post(race + "/rematch").Location()
		watcher.Post(next + "/join").Want(http.StatusConflict)
		bo.Post(next+"/places", "places", "3").Want(http.StatusForbidden)
		ada.Post(next+"/places", "places", "3").Want(http.StatusSeeOther)
		watcher.Get(race).Want(http.StatusOK, `name="name"`)
		watcher.Post(race+"/rematch", "name", "Cy")
		bo.Post(race + "/rematch")
		webtest.WantEqual(t, "the rematch", ada.Get(next).Names(), "Ada Cy Bo")
	})
}

func TestAClosedRoomAlwaysHasAWayIn(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		for _, places := range []string{"8", "30"} {
			host := c.Stranger()
			race := host.Post("/races", "places", places, "name", "Ada").Location()
			host.Post(race+"/door", "door", "closed")
			host.Post(race + "/leave")
			host.Get(race).Want(http.StatusOK, race+"/join").Lacks("data-barred")
			host.Post(race + "/join").Want(http.StatusSeeOther)
			webtest.WantEqual(t, "the room", host.Get(race).Names(), "Ada")
			c.Stranger().Post(race + "/join").Want(http.StatusForbidden)
			host.Post("/history/delete").Want(http.StatusSeeOther)
			c.Stranger().Post(race + "/join").Want(http.StatusSeeOther)
		}
	})
}

func TestAGoalMustFitTheBoard(t *testing.T) {
	v := webtest.Start(t).Visitor()
	v.Post("/races", "size", "2", "goal", "128").Want(http.StatusBadRequest, "2×2 board cannot make 128")
	for want, fields := range map[string][]string{"512 8": nil, "3m 8": {"size", "2"}, "3m 200": {"host", "watches"}} {
		race := v.Standings(v.Post("/races", fields...).Location())
		webtest.WantEqual(t, fmt.Sprint("the goal and places for ", fields), fmt.Sprint(race.Goal, " ", race.Places), want)
	}
}

func TestARaceThatBelongsToNobodyIsClearedAway(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		everyone := []*webtest.Guest{c.Stranger(), c.Stranger()}
		race, host := c.Event(everyone...)
		host.Post(race+"/rival", "rival", "easy")
		next := finish(host, race)
		finish(host, next)
		for _, g := range append(everyone, host) {
			time.Sleep(20 * time.Minute)
			c.Stranger().Get(race).Want(http.StatusOK)
			g.Post("/history/delete").Want(http.StatusSeeOther)
		}
		time.Sleep(20 * time.Minute)
		for _, gone := range []string{race, next, eventOf(race)} {
			c.Stranger().Get(gone).Want(http.StatusNotFound)
		}
	})
}
