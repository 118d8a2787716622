package races_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func TestARematchsHostHasNoSayOverTheRoundBefore(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		bo.Post(race + "/leave")
		ada.Get(race + "/standings").Lacks("Remove")
		next := bo.Post(race + "/rematch").Location()
		ada.Post(race + "/rematch")
		bo.Post(next+"/remove", "ticket", bo.Get(next).Find(`ticket=(\d+)`)).Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the rematch", bo.Get(next).Names(), "Bo")
		webtest.WantEqual(t, "the winner", bo.Winners(race), "Ada")
	})
}

func TestASignInBringsNoRemovedPlayerBack(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Rude", "Phone")
		ada := racers[0]
		ada.Post(race+"/remove", "ticket", ada.Get(race).TicketOf("Rude")).Want(http.StatusSeeOther)
		racers[2].Post("/recover", "code", racers[1].RecoveryCode()).Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the field", ada.Get(race).Names(), "Ada")
	})
}

func TestASignInBringsNoRemovedPlayerIntoARunningRace(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Rude", "Phone")
		ada, rude, phone := racers[0], racers[1], racers[2]
		ada.Post(race+"/remove", "ticket", ada.Get(race).TicketOf("Rude"))
		webtest.StartAll(race, []*webtest.Guest{ada, phone})
		time.Sleep(contest.Countdown)
		phone.Play(`data-moves="3"`)
		phone.Post("/recover", "code", rude.RecoveryCode(), "bring", "on").Want(http.StatusSeeOther)
		rude.Get(race).Want(http.StatusOK, "has removed you").Lacks("playable racing")
		webtest.WantEqual(t, "the winner", ada.Winners(race), "Ada")
	})
}

func TestAHostIsNeverKeptOutOfTheirEvent(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		phone := c.Named("Teacher")
		race, host := c.Event(c.Stranger(), c.Stranger(), phone)
		host.Post(race+"/remove", "ticket", host.Get(race).TicketOf("C"))
		host.Post("/recover", "code", phone.RecoveryCode()).Want(http.StatusSeeOther)
		host.Post(race + "/start").Want(http.StatusSeeOther)
		time.Sleep(2 * time.Minute)
		host.Get(race).Want(http.StatusOK, ">Open the next round<").Lacks("has removed you")
	})
}

func TestARemovalAfterTheEndIsRefusedUnlessItIsDone(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("1m", "Ada", "Rude")
		ticket := racers[0].Get(race + "/standings").TicketOf("Rude")
		time.Sleep(2 * time.Minute)
		racers[0].Post(race+"/remove", "ticket", ticket).Want(http.StatusConflict, "nobody was removed")

		race, racers = c.UnderWay("1m", "Ada", "Rude")
		ticket = racers[0].Get(race + "/standings").TicketOf("Rude")
		for range 2 {
			racers[0].Post(race+"/remove", "ticket", ticket).Want(http.StatusSeeOther)
		}
	})
}

func TestAResultShowsTheDoorOfItsRematch(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		a, b, late := c.Stranger(), c.Stranger(), c.Stranger()
		race, host := c.Event(a, b)
		host.Post(race+"/door", "door", "closed")
		host.Post(race + "/start")
		time.Sleep(2 * time.Minute)
		next := host.Post(race + "/rematch").Location()
		late.Get(race).Want(http.StatusOK, "closed the race", next).Lacks("Join the next round")
		host.Post(next+"/door", "door", "open")
		late.Get(race).Want(http.StatusOK, "Join the next round").Lacks("closed the race")

		a.Post(race + "/rematch")
		b.Post(race + "/rematch")
		host.Post(next+"/door", "door", "closed")
		host.Post(next + "/start").Want(http.StatusSeeOther)
		late.Get(race).Want(http.StatusOK, "Go to the present round", next)
	})
}

func TestALateRematchKeepsTheNameTypedForIt(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		bo.Post(race + "/leave")
		next := ada.Post(race + "/rematch").Location()
		bo.Post(next+"/join", "name", "Bob").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "where the rematch leads", bo.Post(race+"/rematch").Location(), next)
		webtest.WantEqual(t, "the field", ada.Get(next).Names(), "Ada Bob")
	})
}

func TestTheRematchOfARaceWithoutACodeHasOne(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada := c.Stranger()
		race := ada.Post("/races", "rival", "easy", "start", "now", "goal", "1m").Location()
		time.Sleep(2 * time.Minute)
		next := ada.Post(race + "/rematch").Location()
		webtest.WantEqual(t, "where its code leads", c.Stranger().Get("/join?code="+ada.Get(next).Text("race-code")).Location(), next)
	})
}

func TestAWatcherWhoAsksForTheRematchIsHostOnlyUntilARacerJoins(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Ada", "Bo")
		ada, watcher := racers[0], c.Stranger()
		racers[1].Post(race + "/leave")
		next := watcher.Post(race+"/rematch", "name", "Cy").Location()
		ada.Post(race + "/rematch")
		watcher.Post(next+"/door", "door", "closed").Want(http.StatusForbidden)
		ada.Post(next+"/door", "door", "closed").Want(http.StatusSeeOther)
		c.Stranger().Get(race).Want(http.StatusOK, "closed the race")
	})
}

func TestARoundThatIsEndedInItsCountdownGivesNothing(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		race, host := c.Event(c.Stranger(), c.Stranger())
		host.Post(race + "/start")
		host.Post(race + "/end")
		host.Get(race).Want(http.StatusOK, "Nobody wins", "before it began")
		host.Get(race+"/results.csv").Want(http.StatusOK, ",0,0\r\n")
	})
}

func TestAnEventCanBeMadeAheadAndItsMembersPagesListen(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		pupil := c.Stranger()
		race, host := c.Event(pupil, c.Stranger())
		c.RestartAt("2000-01-04 08:00:00")
		code := host.Get(race).Want(http.StatusOK).Text("race-code")
		host.Post(race + "/start")
		time.Sleep(2 * time.Minute)
		webtest.WantEqual(t, "where the code leads", c.Stranger().Get("/join/"+code).Location(), race)
		pupil.Get("/history").Want(http.StatusOK, "data-expected")
		c.RestartAt("2000-01-06 08:00:00")
		pupil.Get("/history").Lacks("data-expected")
	})
}

func TestAHiddenNameStaysHiddenWhenTheHostIsDeleted(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		rude, other := c.Stranger(), c.Stranger()
		race, host := c.Event(other)
		rude.Post(race+"/join", "name", "Rudeword")
		host.Post(race + "/start")
		time.Sleep(2 * time.Minute)
		host.Post(strings.Replace(race, "races", "events", 1) + "/members/2/remove").Want(http.StatusSeeOther)
		host.Post("/history/delete").Want(http.StatusSeeOther)
		time.Sleep(time.Second)
		other.Get(race).Want(http.StatusOK, "Player 2").Lacks("Rudeword")
	})
}
