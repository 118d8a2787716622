package account_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"live2048/web"
	"live2048/web/admin"
	"live2048/web/internal/api"
	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

// mergeInto signs the guest in as another, with their games.
func mergeInto(g *webtest.Guest, other *webtest.Guest) {
	g.T.Helper()
	g.Post(other.Post("/continue").Location(), "bring", "on").Want(http.StatusSeeOther)
}

func playerWithGames(s *webtest.Site, n int) *webtest.Visitor {
	v := s.Player()
	l := v.Dial("/ws")
	for range n {
		l.Ask("new")
		l.PlayUntil(`data-moves="1"`)
	}
	return v
}

func TestTwoPlayersWhoConfirmEachOthersLinksLoseNothing(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	players := []*webtest.Visitor{playerWithGames(s, 40), playerWithGames(s, 40)}
	links := []string{players[1].Post("/continue").Location(), players[0].Post("/continue").Location()}
	var statuses [2]int
	var both sync.WaitGroup
	for i, v := range players {
		both.Go(func() { statuses[i] = v.Post(links[i], "bring", "on").Status })
	}
	both.Wait()
	webtest.WantEqual(t, "the lower status", min(statuses[0], statuses[1]), http.StatusSeeOther)
	webtest.WantEqual(t, "the higher status", max(statuses[0], statuses[1]), http.StatusNotFound)
	for _, v := range players {
		webtest.WantEqual(t, "the games on the last page", v.Get("/history?page=5").Count(`<li class="entry">`), 80-4*18)
	}
}

func TestABrowserThatIsRefusedKeepsItsGames(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	owner, browsers := s.Player(), []*webtest.Visitor{playerWithGames(s, 3), playerWithGames(s, 3), playerWithGames(s, 3)}
	link := owner.Post("/continue").Location()
	var all sync.WaitGroup
	for _, v := range browsers {
		all.Go(func() {
			v.Post(link, "bring", "on")
			webtest.WantEqual(t, "a browser's games", v.ListedGames(), 3)
		})
	}
	all.Wait()
	webtest.WantEqual(t, "the owner's games", owner.ListedGames(), 3)
}

func TestARaceInAnotherTabGoesOnAfterAMerge(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.UnderWay("512", "Phone", "Bo")
		ada, phone := c.Named("Ada"), racers[0]
		answer := phone.Get("/recover").Want(http.StatusOK, `name="bring" checked`) // although it has not moved yet
		tab := phone.Dial(phone.Get(race).Data("socket"))
		game := tab.PlayUntil(`data-moves="2"`).Data("game")
		phone.Post("/recover", "once", answer.Once(), "code", ada.RecoveryCode(), "bring", "on").Want(http.StatusSeeOther)
		tab.WantClose(api.CloseGone)
		webtest.WantEqual(t, "the game once the tab has loaded again", phone.Get(race).Data("game"), game)
		phone.Play(`data-moves="3"`)
	})
}

func TestTheEarlierDailyStandsInEitherDirection(t *testing.T) {
	for _, signsInAsTheLater := range []bool{true, false} {
		webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
			first, window := c.Named("Ada"), c.Named("Ada")
			window.Post("/daily") // opening it first is no head start
			time.Sleep(time.Second)
			earlier := first.PlayDaily("12")
			time.Sleep(time.Second)
			later := window.PlayDaily("40")
			if signsInAsTheLater {
				mergeInto(first, window)
			} else {
				mergeInto(window, first)
			}

			webtest.WantEqual(t, "the current game", window.Get("/").Data("game"), earlier)
			c.Stranger().Get("/games/" + later).Want(http.StatusForbidden).Lacks("/delete")
			window.Get("/games/"+later).Want(http.StatusOK, "now practice", "/games/"+later+"/delete")
			window.Get("/games/" + later + "/record").Want(http.StatusForbidden)
			c.RestartAt("2000-01-02 01:00:00")
			c.Stranger().Get("/daily?day=2000-01-01").Want(http.StatusOK, "/games/"+earlier).Lacks(later)
			window.Post("/games/" + later + "/delete").Want(http.StatusSeeOther)
			window.Get("/daily").Want(http.StatusOK, "1 day in a row")
		})
	}
}

func TestADeletedDailyStillUsesUpTheAttemptAfterAMerge(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		first, window := c.Named("Ada"), c.Named("Window")
		first.Post("/games/" + first.PlayDaily("5") + "/delete").Want(http.StatusSeeOther)
		time.Sleep(time.Second)
		second := window.PlayDaily("20")
		mergeInto(first, window)
		window.Get("/").Want(http.StatusOK, "now practice")
		// Nobody else has played, and the first attempt is gone. The page must claim neither.
		window.Get("/games/"+second).Want(http.StatusOK, "Others may still play", "does not affect your first attempt")
		window.Post("/daily").Want(http.StatusForbidden, "already played today’s challenge")
		c.Stranger().Get("/daily").Lacks("Window")
	})
}

func TestABanFollowsTheGames(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	banned, replay := s.ListedPlayer("Spam")
	_, err := admin.SetBanned(t.Context(), s.Config.DB, "Spam", true)
	webtest.Check(t, err)
	fresh, _ := s.ListedPlayer("Fresh")
	link := fresh.Post("/continue").Location()
	banned.Get(link).Want(http.StatusOK, "the ban applies to you too").Lacks(`name="bring" checked`)
	banned.Post(link, "bring", "on").Want(http.StatusSeeOther)
	fresh.Post("/profile", "name", "Fresh", "listed", "on").Want(http.StatusForbidden)
	s.Visitor().Get("/leaderboard?size=2x2").Lacks(replay, "Fresh")
}

func TestARemovalFollowsTheGames(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		race, racers := c.Field("512", "Ada", "Rude", "Fresh", "Phone")
		ada, rude, fresh, phone := racers[0], racers[1], racers[2], racers[3]
		for _, name := range []string{"Rude", "Phone"} {
			ada.Post(race+"/remove", "ticket", ada.Get(race).TicketOf(name)).Want(http.StatusSeeOther)
		}
		mergeInto(rude, fresh)
		fresh.Post(race + "/join").Want(http.StatusForbidden)
		mergeInto(phone, ada) // the host's own
		webtest.WantEqual(t, "the field", ada.Get(race).Names(), "Ada")
	})
}

func TestNoNameRemainsOfTwoBrowsersThatRaced(t *testing.T) {
	for _, decided := range []bool{true, false} {
		webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
			race, racers := c.UnderWay("1m", "Laptop", "Phone", "Bo")
			racers[0].Play(`data-moves="3"`)
			racers[1].Play(`data-moves="3"`)
			if decided {
				time.Sleep(2 * time.Minute)
			}
			mergeInto(racers[1], racers[0])
			time.Sleep(2 * time.Minute)
			c.Stranger().Get(race).Want(http.StatusOK, "Laptop", "Phone")
			racers[0].Post("/history/delete").Want(http.StatusSeeOther)
			for _, path := range []string{race, race + "/results.csv", "/api" + race} {
				c.Stranger().Get(path).Want(http.StatusOK, "Bo").Lacks("Laptop", "Phone")
			}
		})
	}
}

func TestAMergeChangesNoTotal(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		laptop, phone, bo := c.Stranger(), c.Stranger(), c.Stranger()
		race, host := c.Event(laptop, bo)
		playRound := func(winner *webtest.Guest) {
			host.Post(race + "/start").Want(http.StatusSeeOther)
			time.Sleep(contest.Countdown)
			winner.OpenRace(race)
			winner.Play(`data-moves="12"`)
			time.Sleep(2 * time.Minute)
		}
		nextRound := func(name string, g *webtest.Guest) {
			race = host.Post(race + "/rematch").Location()
			bo.Post(race+"/join", "name", "B").Want(http.StatusSeeOther)
			g.Post(race+"/join", "name", name).Want(http.StatusSeeOther)
		}
		playRound(laptop)
		nextRound("Phone", phone)
		playRound(phone)
		before := host.Get(race + "/results.csv").Markup
		mergeInto(laptop, phone)
		webtest.WantEqual(t, "the sheet", host.Get(race+"/results.csv").Markup, before)

		nextRound("Phone", laptop)
		playRound(laptop)
		totals := map[string]string{}
		for line := range strings.Lines(string(host.Get(race + "/results.csv").Markup)) {
			cells := strings.Split(strings.TrimSpace(line), ",")
			totals[strings.Trim(cells[1], `"`)] = line
		}
		webtest.WantEqual(t, "the rows of the sheet", len(totals), 4) // the header, A, B and Phone
	})
}

func TestAMergedPlayersOtherDevicesAreSignedOut(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, phone, tablet := c.Named("Ada"), c.Named("Phone"), c.Stranger()
		phone.PlayDaily("3")
		code, link := phone.RecoveryCode(), phone.WatchPath()
		tablet.Post("/recover", "code", code).Want(http.StatusSeeOther)
		stale := twinOf(tablet.Visitor)
		stale.Client.Transport = tablet.Client.Transport
		mergeInto(phone, ada)

		c.Stranger().Post("/recover", "code", code).Want(http.StatusForbidden)
		c.Stranger().Get(link).Want(http.StatusNotFound)
		tablet.Get("/").Want(http.StatusOK, "merged into another")
		webtest.WantEqual(t, "the games on the tablet", tablet.ListedGames(), 0)
		webtest.WantEqual(t, "the page after asking for the daily", stale.Post("/daily").Location(), "/")
	})
}

func TestTheAnswerToASlowFormDoesNotUndoASignIn(t *testing.T) {
	s := webtest.Start(t)
	v := s.Player()
	for _, path := range []string{"/games", "/daily", "/profile", "/races"} {
		for _, line := range v.Post(path).Header.Values("Set-Cookie") {
			webtest.WantEqual(t, "whether "+path+" sets "+line, strings.HasPrefix(line, "live2048_flash"), true)
		}
	}
}
