package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const raceBanner = "#race-banner"

// hostRace makes a race, and returns its path.
func (p *page) hostRace() string {
	p.tb.Helper()
	p.visitPath("/races")
	p.submit(newRaceButton)
	return read[string](p, "location.pathname")
}

// inRace makes a bot join, start or leave the race at a path.
func (b *bot) inRace(path, action string) {
	b.tb.Helper()
	expectSame(b.tb, "the status after "+action, b.post(path+"/"+action, url.Values{}).status, http.StatusOK)
}

// keepPressing goes round the directions, also while one page replaces another, until stop is called.
func (p *page) keepPressing() (stop func()) {
	done := make(chan struct{})
	var pressing sync.WaitGroup
	pressing.Go(func() {
		for {
			for _, key := range []string{kb.ArrowLeft, kb.ArrowDown, kb.ArrowRight, kb.ArrowUp} {
				_, _ = run(p, chromedp.KeyEvent(key)) // A key between two pages may find neither.
			}
			select {
			case <-done:
				return
			case <-time.After(tapGap):
			}
		}
	})
	stop = sync.OnceFunc(func() {
		close(done)
		pressing.Wait()
	})
	p.tb.Cleanup(stop)
	return stop
}

// backToOwnGame follows the link or button of that name.
func (p *page) backToOwnGame() {
	p.tb.Helper()
	waitFor(p, `(() => {
		const way = [...document.querySelectorAll("main a, main button")]
			.find((control) => control.checkVisibility() && control.innerText.trim() === "Back to your game");
		way?.setAttribute("data-way-back", "");
		return !!way;
	})()`, true)
	p.submit("[data-way-back]")
}

func TestKeysInARaceNeverReachTheOrdinaryGame(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	network := startRelay(t, s)
	racer := play(t, network.url, withStillness())
	racer.startAt(middle)
	own := racer.move()
	race, rival := racer.hostRace(), s.bot()
	rival.inRace(race, "join")
	racer.submit(raceButton("start"))
	racer.waitCountdown()
	racer.noteGames()
	raced := racer.move()

	other := racer.newTab("other tab", network.url)
	other.waitOnline()
	other.click(myGameButton)
	other.expectBoard(own)
	racer.expectBoard(raced)
	other.expectBoard(racer.move()) // The race is the current game again, until it ends.
	racer.expectGamesShown(raced)

	network.setRoundTrip(slowRoundTrip)
	stop := racer.keepPressing()
	rival.inRace(race, "leave")
	racer.waitVisible(".result")
	stop()
	racer.backToOwnGame()
	racer.expectBoard(own)
}

func TestOtherPagesTellAnEntrantOfTheRace(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	host := s.bot()
	link, err := url.Parse(host.post("/races", url.Values{}).between(`id="race-link" href="`, `"`))
	must(t, err)
	race := link.Path
	entrant := visit(t, "entrant", s.url+race, withStillness())
	entrant.submit(raceButton("join"))
	entrant.visitPath("/")
	pages := []*page{entrant, entrant.newTab("history", s.url+"/history")}
	wayBack := fmt.Sprintf("%s a[href=%q]", raceBanner, race)
	for _, p := range pages {
		p.waitText(raceBanner, "has not started yet")
		p.waitVisible(wayBack)
		read[bool](p, "window.notReloaded = true")
	}

	host.inRace(race, "start")
	for _, p := range pages {
		p.waitText(raceBanner, "Your race is on")
		p.waitVisible(wayBack)
	}

	host.inRace(race, "leave")
	for _, p := range pages {
		waitFor(p, element(raceBanner)+".textContent.trim()", "")
		waitFor(p, "window.notReloaded === true", true)
	}
}
