package e2e

import (
	"net/url"
	"testing"
)

// playOut plays the bot's current game until it has no move left.
func (b *bot) playOut(socketPath string) {
	b.tb.Helper()
	for socket := b.dial(socketPath); socket.shown.Status != "over"; {
		socket.play(1)
	}
}

// deleteEverything deletes the bot's player.
func (b *bot) deleteEverything() {
	b.tb.Helper()
	b.post("/history/delete", url.Values{})
}

// damageGame spoils what is stored of a game, while the server is down.
func (s *server) damageGame(key string) {
	s.tb.Helper()
	s.terminate()
	_, err := openDatabase(s.tb, s.db).Exec(`UPDATE games SET leg = x'00' WHERE key = ?`, key)
	must(s.tb, err)
	s.restart()
}

func TestAnOpenResultLosesADeletedName(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	loser, winner := visit(t, "loser", s.url+"/races", withStillness()), s.bot()
	loser.submit(newRaceButton)
	race := read[string](loser, "location.pathname")
	winner.post(race+"/join", url.Values{"name": {"Ada"}})
	loser.submit(raceButton("start"))
	read[any](loser, `void fetch(location.pathname + "/leave", { method: "POST", redirect: "manual" })`)
	loser.waitText(".result h2", "Ada")

	winner.deleteEverything()
	loser.waitText(".result h2", "Player 2")
	expectSame(t, "whether the page has the name", read[bool](loser, `document.body.textContent.includes("Ada")`), false)
}

func TestAStalledRaceCountsDownUntilSomeoneMoves(t *testing.T) {
	t.Parallel()
	axe := axeSource(t)
	s := startServer(t)
	leader := visit(t, "leader", s.url+"/races", withStillness())
	leader.choose("#goal", "2048")
	leader.submit(newRaceButton)
	race, stuck, leaver := read[string](leader, "location.pathname"), s.bot(), s.bot()
	stuck.inRace(race, "join")
	leaver.inRace(race, "join")
	leader.submit(raceButton("start"))
	leader.waitCountdown()
	watcher := visit(t, "watcher", s.url+race, withStillness())
	stage := leader.rectOf(".stage")

	leaver.deleteEverything()
	leader.waitText(".rivals #place-2", "Left")
	watcher.waitText(".gallery li:last-child .deleted", "Game deleted")
	stuck.playOut(stuck.get(race).data("socket"))
	leader.waitText(".rivals #place-1", "No moves")
	for _, p := range []*page{leader, watcher} {
		p.waitText("#stall", "Nobody is moving")
		waitFor(p, `/^[01]:\d\d$/.test(`+element("#clock")+".innerText.trim())", true)
		p.audit(axe, "a stalled race, for the "+p.name)
	}
	if now := leader.rectOf(".stage"); !now.near(stage) {
		t.Errorf("the board has moved from %v to %v", stage, now)
	}

	leader.move()
	for _, p := range []*page{leader, watcher} {
		waitFor(p, `/^2\d:\d\d$/.test(`+element("#clock")+".innerText.trim())", true)
		waitFor(p, element("#stall")+".textContent", "")
	}
}

func TestRivalsTilesAppearAtTheStartBeforeAnyMove(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	host := visit(t, "host", s.url, withStillness())
	race := host.hostRace()
	s.bot().inRace(race, "join")
	watcher := visit(t, "watcher", s.url+race, withStillness())
	host.submit(raceButton("start"))

	host.waitCountdown()
	for _, p := range []*page{host, watcher} {
		p.waitSmallBoard(1, host.board())
	}
}

func TestAResultKeepsItsReasonAndItsDeletedWinner(t *testing.T) {
	t.Parallel()
	axe := axeSource(t)
	s := startServer(t)
	loser := visit(t, "loser", s.url, withStillness())
	race, winner := loser.hostRace(), s.bot()
	winner.post(race+"/join", url.Values{"name": {"Bo"}})
	loser.submit(raceButton("start"))
	loser.openDialog("leave")
	loser.submit("#leave-dialog .danger")
	loser.waitText(".result", "The winner is Bo")

	winner.deleteEverything()
	loser.reload()
	loser.waitText(".result", "The winner is Player 2")
	loser.waitText("#ending", "Everyone else left")
	loser.waitText(".gallery .deleted", "Game deleted")
	loser.waitHidden(".gallery li + li .deleted")
	loser.audit(axe, "a result with a deleted winner")
}

func TestADamagedGameCostsOnlyItself(t *testing.T) {
	t.Parallel()
	axe := axeSource(t)
	s := startServer(t)
	p := play(t, s.url, withStillness())
	p.tolerateOutage()
	damaged := p.move()

	s.damageGame(damaged.Game)
	p.waitText(".verdict", "cannot be read")
	p.audit(axe, "a damaged game")
	p.click(".verdict .primary")
	p.expectNewGame(damaged)
	p.move()

	p.expectListed(2)
	p.click(".entry summary")
	p.audit(axe, "a damaged game in My games")
	p.submit(".entry .danger")
	p.expectListed(1)
}

func TestTheBannerCoversNothingAndMovesNothing(t *testing.T) {
	t.Parallel()
	axe := axeSource(t)
	s := startServer(t)
	p := play(t, s.url, withStillness())
	stages := map[screen]rect{}
	for _, s := range screens {
		p.do(s.viewport())
		stages[s] = p.rectOf(".stage")
	}

	host := p.newTab("host", s.url)
	race := host.hostRace()
	p.waitVisible(raceBanner + " a")
	for _, s := range screens {
		p.do(s.viewport())
		p.expectInView(s, "4x4")
		if now := p.rectOf(".stage"); !now.near(stages[s]) && !s.scrolls {
			t.Errorf("%s: the board has moved from %v to %v", s.name, stages[s], now)
		}
		banner := p.rectOf(raceBanner + " a")
		for _, other := range []string{".stage", ".scores", ".controls"} {
			if r := p.rectOf(other); min(banner.Right-r.Left, r.Right-banner.Left, banner.Bottom-r.Top, r.Bottom-banner.Top) > 0.5 {
				t.Errorf("%s: the banner at %v covers %s at %v", s.name, banner, other, r)
			}
		}
	}

	s.bot().inRace(race, "join")
	host.submit(raceButton("start"))
	for _, path := range []string{p.watchLink(), s.url, s.url + "/history"} {
		host.navigate(path)
		host.waitText(raceBanner, "Your race is on")
		host.audit(axe, "the banner at "+path)
	}
}

func TestAPageFromBeforeTheRaceGetsTheBanner(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	host := play(t, s.url, withStillness())
	earlier := host.newTab("earlier", s.url+"/leaderboard")
	host.hostRace()
	read[bool](earlier, `dispatchEvent(new Event("focus"))`)
	earlier.waitVisible(raceBanner + " a")
}
