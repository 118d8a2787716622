package web

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
)

// mergeInto signs the guest in as another, with their games.
func mergeInto(g *guest, other *guest) {
	g.t.Helper()
	g.post(other.post("/continue").location(), "bring", "on").want(http.StatusSeeOther)
}

func playerWithGames(s *site, n int) *visitor {
	v := s.player()
	l := v.dial("/ws")
	for range n {
		l.ask("new")
		l.playUntil(`data-moves="1"`)
	}
	return v
}

func TestTwoPlayersWhoConfirmEachOthersLinksLoseNothing(t *testing.T) {
	t.Parallel()
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	players := []*visitor{playerWithGames(s, 40), playerWithGames(s, 40)}
	links := []string{players[1].post("/continue").location(), players[0].post("/continue").location()}
	var statuses [2]int
	var both sync.WaitGroup
	for i, v := range players {
		both.Go(func() { statuses[i] = v.post(links[i], "bring", "on").status })
	}
	both.Wait()
	wantEqual(t, "the lower status", min(statuses[0], statuses[1]), http.StatusSeeOther)
	wantEqual(t, "the higher status", max(statuses[0], statuses[1]), http.StatusNotFound)
	for _, v := range players {
		wantEqual(t, "the games on the last page", v.get("/history?page=5").count(`<li class="entry">`), 80-4*18)
	}
}

func TestABrowserThatIsRefusedKeepsItsGames(t *testing.T) {
	t.Parallel()
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	owner, browsers := s.player(), []*visitor{playerWithGames(s, 3), playerWithGames(s, 3), playerWithGames(s, 3)}
	link := owner.post("/continue").location()
	var all sync.WaitGroup
	for _, v := range browsers {
		all.Go(func() {
			v.post(link, "bring", "on")
			wantEqual(t, "a browser's games", v.listedGames(), 3)
		})
	}
	all.Wait()
	wantEqual(t, "the owner's games", owner.listedGames(), 3)
}

func TestARaceInAnotherTabGoesOnAfterAMerge(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.underWay("512", "Phone", "Bo")
		ada, phone := c.named("Ada"), racers[0]
		answer := phone.get("/recover").want(http.StatusOK, `name="bring" checked`) // although it has not moved yet
		tab := phone.dial("/ws")
		game := tab.playUntil(`data-moves="2"`).data("game")
		phone.post("/recover", "once", answer.once(), "code", ada.recoveryCode(), "bring", "on").want(http.StatusSeeOther)
		tab.wantClose(api.CloseGone)
		wantEqual(t, "the game once the tab has loaded again", phone.get(race).data("game"), game)
		phone.play(`data-moves="3"`)
	})
}

func TestTheEarlierDailyStandsInEitherDirection(t *testing.T) {
	for _, signsInAsTheLater := range []bool{true, false} {
		inCalendar(t, func(t *testing.T, c calendar) {
			first, window := c.named("Ada"), c.named("Ada")
			window.post("/daily") // opening it first is no head start
			time.Sleep(time.Second)
			earlier := first.playDaily("12")
			time.Sleep(time.Second)
			later := window.playDaily("40")
			if signsInAsTheLater {
				mergeInto(first, window)
			} else {
				mergeInto(window, first)
			}

			wantEqual(t, "the current game", window.get("/").data("game"), earlier)
			c.stranger().get("/games/" + later).want(http.StatusForbidden).lacks("/delete")
			window.get("/games/"+later).want(http.StatusOK, "now practice", "/games/"+later+"/delete")
			window.get("/games/" + later + "/record").want(http.StatusForbidden)
			c.restartAt("2000-01-02 01:00:00")
			c.stranger().get("/daily?day=2000-01-01").want(http.StatusOK, "/games/"+earlier).lacks(later)
			window.post("/games/" + later + "/delete").want(http.StatusSeeOther)
			window.get("/daily").want(http.StatusOK, "1 day in a row")
		})
	}
}

func TestADeletedDailyStillUsesUpTheAttemptAfterAMerge(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		first, window := c.named("Ada"), c.named("Window")
		first.post("/games/" + first.playDaily("5") + "/delete").want(http.StatusSeeOther)
		time.Sleep(time.Second)
		second := window.playDaily("20")
		mergeInto(first, window)
		window.get("/").want(http.StatusOK, "now practice")
		// Nobody else has played, and the first attempt is gone. The page must claim neither.
		window.get("/games/"+second).want(http.StatusOK, "Others may still play", "does not affect your first attempt")
		window.post("/daily").want(http.StatusForbidden, "had today’s attempt")
		c.stranger().get("/daily").lacks("Window")
	})
}

func TestABanFollowsTheGames(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	banned, replay := s.listedPlayer("Spam")
	_, err := SetBanned(t.Context(), s.config.DB, "Spam", true)
	check(t, err)
	fresh, _ := s.listedPlayer("Fresh")
	link := fresh.post("/continue").location()
	banned.get(link).want(http.StatusOK, "that applies to you too").lacks(`name="bring" checked`)
	banned.post(link, "bring", "on").want(http.StatusSeeOther)
	fresh.post("/profile", "name", "Fresh", "listed", "on").want(http.StatusForbidden)
	s.visitor().get("/leaderboard?size=2x2").lacks(replay, "Fresh")
}

func TestARemovalFollowsTheGames(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		race, racers := c.field("512", "Ada", "Rude", "Fresh", "Phone")
		ada, rude, fresh, phone := racers[0], racers[1], racers[2], racers[3]
		for _, name := range []string{"Rude", "Phone"} {
			ada.post(race+"/remove", "ticket", ada.get(race).ticketOf(name)).want(http.StatusSeeOther)
		}
		mergeInto(rude, fresh)
		fresh.post(race + "/join").want(http.StatusForbidden)
		mergeInto(phone, ada) // the host's own
		wantEqual(t, "the field", ada.get(race).names(), "Ada")
	})
}

func TestNoNameRemainsOfTwoBrowsersThatRaced(t *testing.T) {
	for _, decided := range []bool{true, false} {
		inCalendar(t, func(t *testing.T, c calendar) {
			race, racers := c.underWay("1m", "Laptop", "Phone", "Bo")
			racers[0].play(`data-moves="3"`)
			racers[1].play(`data-moves="3"`)
			if decided {
				time.Sleep(2 * time.Minute)
			}
			mergeInto(racers[1], racers[0])
			time.Sleep(2 * time.Minute)
			c.stranger().get(race).want(http.StatusOK, "Laptop", "Phone")
			racers[0].post("/history/delete").want(http.StatusSeeOther)
			for _, path := range []string{race, race + "/results.csv", "/api" + race} {
				c.stranger().get(path).want(http.StatusOK, "Bo").lacks("Laptop", "Phone")
			}
		})
	}
}

func TestAMergeChangesNoTotal(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		laptop, phone, bo := c.stranger(), c.stranger(), c.stranger()
		race, host := c.event(laptop, bo)
		playRound := func(winner *guest) {
			host.post(race + "/start").want(http.StatusSeeOther)
			time.Sleep(contest.Countdown)
			winner.get(race)
			winner.play(`data-moves="12"`)
			time.Sleep(2 * time.Minute)
		}
		nextRound := func(name string, g *guest) {
			race = host.post(race + "/rematch").location()
			bo.post(race+"/join", "name", "B").want(http.StatusSeeOther)
			g.post(race+"/join", "name", name).want(http.StatusSeeOther)
		}
		playRound(laptop)
		nextRound("Phone", phone)
		playRound(phone)
		before := host.get(race + "/results.csv").markup
		mergeInto(laptop, phone)
		wantEqual(t, "the sheet", host.get(race+"/results.csv").markup, before)

		nextRound("Phone", laptop)
		playRound(laptop)
		totals := map[string]string{}
		for line := range strings.Lines(string(host.get(race + "/results.csv").markup)) {
			cells := strings.Split(strings.TrimSpace(line), ",")
			totals[strings.Trim(cells[1], `"`)] = line
		}
		wantEqual(t, "the rows of the sheet", len(totals), 4) // the header, A, B and Phone
	})
}

func TestAMergedPlayersOtherDevicesAreSignedOut(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		ada, phone, tablet := c.named("Ada"), c.named("Phone"), c.stranger()
		phone.playDaily("3")
		code, link := phone.recoveryCode(), phone.watchPath()
		tablet.post("/recover", "code", code).want(http.StatusSeeOther)
		stale := twinOf(tablet.visitor)
		stale.client.Transport = tablet.client.Transport
		mergeInto(phone, ada)

		c.stranger().post("/recover", "code", code).want(http.StatusForbidden)
		c.stranger().get(link).want(http.StatusNotFound)
		tablet.get("/").want(http.StatusOK, "merged into another")
		wantEqual(t, "the games on the tablet", tablet.listedGames(), 0)
		wantEqual(t, "the page after asking for the daily", stale.post("/daily").location(), "/")
	})
}

func TestTheAnswerToASlowFormDoesNotUndoASignIn(t *testing.T) {
	s := startSite(t)
	v := s.player()
	for _, path := range []string{"/games", "/daily", "/profile", "/races"} {
		for _, line := range v.post(path).header.Values("Set-Cookie") {
			wantEqual(t, "whether "+path+" sets "+line, strings.HasPrefix(line, "live2048_flash"), true)
		}
	}
}
