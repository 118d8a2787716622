package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

const (
	slowRoundTrip = 200 * time.Millisecond
	tapGap        = 120 * time.Millisecond

	myGameButton   = ".controls .in-contest button"
	practiceButton = `[action$="/practice"] button`
)

// doubleTap taps an element twice on a slow network, so that the second tap beats the first one's answer.
func (p *page) doubleTap(network *relay, selector string) {
	p.tb.Helper()
	p.waitVisible(selector)
	read[any](p, element(selector)+`.scrollIntoView({ block: "center", behavior: "instant" })`)
	at := p.centreOf(selector)
	p.press(kb.Shift) // so that the first tap is not a second one
	network.setRoundTrip(slowRoundTrip)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	time.Sleep(tapGap)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

// doubleSubmit double-taps an element and waits for the page that this loads. The network is then fast again.
func (p *page) doubleSubmit(network *relay, selector string) {
	p.tb.Helper()
	read[bool](p, "window.aboutToLeave = true")
	p.doubleTap(network, selector)
	waitFor(p, `!window.aboutToLeave && document.readyState === "complete"`, true)
	network.setRoundTrip(0)
}

// expectListed checks how many games My games lists.
func (p *page) expectListed(want int) {
	p.tb.Helper()
	p.visitPath("/history")
	expectSame(p.tb, "the number of games in My games", read[int](p, `document.querySelectorAll(".entry").length`), want)
}

// importGame imports a game of so many moves, which opens its replay. It returns the game at each move.
func (p *page) importGame(t *testing.T, moves int) []game.Game {
	t.Helper()
	text, games := recordedGame(t, moves)
	p.visitPath("/import")
	p.fill("#record-text", string(text))
	p.submit(importButton)
	p.expectGame(games[moves])
	return games
}

func TestDoubleTapOnMyGameLeavesTheDailyOnce(t *testing.T) {
	t.Parallel()
	keepWithinOneDay()
	network := startRelay(t, startServer(t))
	p := play(t, network.url, withStillness(), withWiretap())
	own := p.move()
	p.visitPath("/daily")
	p.enterDaily()
	p.move()

	p.doubleTap(network, myGameButton)
	p.waitHidden(myGameButton)
	p.waitAnswered()
	network.setRoundTrip(0)
	p.expectBoard(own)
	p.reload()
	p.expectBoard(own)
}

func TestDoubleTapOnADeviceLinkSignsIn(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	laptop := play(t, network.url, withStillness())
	current := laptop.move()
	phone := visit(t, "phone", laptop.deviceLink(), withStillness())

	phone.doubleSubmit(network, "main .primary")
	phone.expectBoard(current)
}

func TestDoubleTapOnImportImportsOnce(t *testing.T) {
	t.Parallel()
	for name, firstPage := range map[string]string{"player": "/", "visitor without a cookie": "/import"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t)
			network := startRelay(t, s)
			text, games := recordedGame(t, 20)
			p := visit(t, "importer", network.url+firstPage, withStillness())
			p.visitPath("/import")
			p.fill("#record-text", string(text))

			p.doubleSubmit(network, importButton)
			p.expectGame(games[20])
			p.expectListed(1)
			// A copy under a second new player would be on no page.
			expectSame(t, "the number of players", queryValue[int](t, openDatabase(t, s.db), "SELECT count(*) FROM players"), 1)
		})
	}
}

func TestDoubleTapStartsOnePracticeGame(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T, *page){
		"Play from here": func(t *testing.T, p *page) { p.importGame(t, 20) },
		"After a retry": func(_ *testing.T, p *page) {
			p.reviewBlunder()
			p.submit("[href*=mistakes]")
			p.click("[data-do=show]")
			p.waitText(".answer", "The move was")
			read[any](p, `for (const _ of "123") document.querySelector("[data-do=show]")?.click()`) // the retry goes on, as only two moves were open
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			network := startRelay(t, startServer(t))
			p := play(t, network.url, withStillness())
			open(t, p)
			// An untouched game is on no list, but another tab shows each as it begins.
			witness := p.newTab("witness", network.url)
			witness.waitOnline()
			witness.noteGames()
			before := witness.board()

			p.doubleSubmit(network, practiceButton)
			p.waitText("#mode", "Practice")
			practice := p.board()
			witness.expectBoard(practice)
			witness.expectGamesShown(before, practice)
		})
	}
}

func TestDoubleTapOnDeleteEndsInMyGames(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	p := play(t, network.url, withStillness())
	p.importGame(t, 20)
	p.openDeletion()

	p.doubleSubmit(network, deleteGameButton)
	expectSame(t, "the page after deleting", read[string](p, "location.pathname"), "/history")
	p.expectListed(0)
}
