package web

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/contest"
)

func TestARematchsHostHasNoSayOverTheRoundBefore(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		bo.post(race + "/leave")
		ada.get(race + "/standings").lacks("Remove")
		next := bo.post(race + "/rematch").location()
		ada.post(race + "/rematch")
		bo.post(next+"/remove", "ticket", bo.get(next).find(`ticket=(\d+)`)).want(http.StatusSeeOther)
		wantEqual(t, "the rematch", bo.get(next).names(), "Bo")
		wantEqual(t, "the winner", bo.winners(race), "Ada")
	})
}

func TestASignInBringsNoRemovedPlayerBack(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Rude", "Phone")
		ada := racers[0]
		ada.post(race+"/remove", "ticket", ada.get(race).ticketOf("Rude")).want(http.StatusSeeOther)
		racers[2].post("/recover", "code", racers[1].recoveryCode()).want(http.StatusSeeOther)
		wantEqual(t, "the field", ada.get(race).names(), "Ada")
	})
}

func TestASignInBringsNoRemovedPlayerIntoARunningRace(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Rude", "Phone")
		ada, rude, phone := racers[0], racers[1], racers[2]
		ada.post(race+"/remove", "ticket", ada.get(race).ticketOf("Rude"))
		startAll(race, []*guest{ada, phone})
		time.Sleep(contest.Countdown)
		phone.play(`data-moves="3"`)
		phone.post("/recover", "code", rude.recoveryCode(), "bring", "on").want(http.StatusSeeOther)
		rude.get(race).want(http.StatusOK, "has removed you").lacks("playable racing")
		wantEqual(t, "the winner", ada.winners(race), "Ada")
	})
}

func TestAHostIsNeverKeptOutOfTheirEvent(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		phone := c.named("Teacher")
		race, host := c.event(c.stranger(), c.stranger(), phone)
		host.post(race+"/remove", "ticket", host.get(race).ticketOf("C"))
		host.post("/recover", "code", phone.recoveryCode()).want(http.StatusSeeOther)
		host.post(race + "/start").want(http.StatusSeeOther)
		time.Sleep(2 * time.Minute)
		host.get(race).want(http.StatusOK, ">Rematch<").lacks("has removed you")
	})
}

func TestARemovalAfterTheEndIsRefusedUnlessItIsDone(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		race, racers := c.underWay("1m", "Ada", "Rude")
		ticket := racers[0].get(race + "/standings").ticketOf("Rude")
		time.Sleep(2 * time.Minute)
		racers[0].post(race+"/remove", "ticket", ticket).want(http.StatusConflict, "nobody was removed")

		race, racers = c.underWay("1m", "Ada", "Rude")
		ticket = racers[0].get(race + "/standings").ticketOf("Rude")
		for range 2 {
			racers[0].post(race+"/remove", "ticket", ticket).want(http.StatusSeeOther)
		}
	})
}

func TestAResultShowsTheDoorOfItsRematch(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		a, b, late := c.stranger(), c.stranger(), c.stranger()
		race, host := c.event(a, b)
		host.post(race+"/door", "door", "closed")
		host.post(race + "/start")
		time.Sleep(2 * time.Minute)
		next := host.post(race + "/rematch").location()
		late.get(race).want(http.StatusOK, "closed the door", next).lacks("Join the rematch")
		host.post(next+"/door", "door", "open")
		late.get(race).want(http.StatusOK, "Join the rematch").lacks("closed the door")

		a.post(race + "/rematch")
		b.post(race + "/rematch")
		host.post(next+"/door", "door", "closed")
		host.post(next + "/start").want(http.StatusSeeOther)
		late.get(race).want(http.StatusOK, "Go to the rematch", next)
	})
}

func TestALateRematchKeepsTheNameTypedForIt(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Ada", "Bo")
		ada, bo := racers[0], racers[1]
		bo.post(race + "/leave")
		next := ada.post(race + "/rematch").location()
		bo.post(next+"/join", "name", "Bob").want(http.StatusSeeOther)
		wantEqual(t, "where the rematch leads", bo.post(race+"/rematch").location(), next)
		wantEqual(t, "the field", ada.get(next).names(), "Ada Bob")
	})
}

func TestTheRematchOfARaceWithoutACodeHasOne(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada := c.stranger()
		race := ada.post("/races", "rival", "easy", "start", "now", "goal", "1m").location()
		time.Sleep(2 * time.Minute)
		next := ada.post(race + "/rematch").location()
		wantEqual(t, "where its code leads", c.stranger().get("/join?code="+ada.get(next).text("race-code")).location(), next)
	})
}
