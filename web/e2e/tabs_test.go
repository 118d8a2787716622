package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	underWayNote     = "#new-game .underway"
	deleteGameButton = `.replay [action$="/delete"] button`
)

// noteGames makes the page note each game that its board shows, until it is left.
func (p *page) noteGames() {
	p.tb.Helper()
	read[any](p, `((board) => {
		window.gamesShown = new Set([board.dataset.game]);
		new MutationObserver(() => gamesShown.add(board.dataset.game)).observe(board, { attributes: true });
	})(`+element("#board")+")")
}

// expectGamesShown checks that since noteGames the page has shown the games of these boards, and no other.
func (p *page) expectGamesShown(want ...board) {
	p.tb.Helper()
	var keys []string
	for _, b := range want {
		keys = append(keys, b.Game)
	}
	expectSame(p.tb, "the games that "+p.name+" has shown", read[string](p, "[...gamesShown].join()"), strings.Join(keys, ","))
}

func TestTheUndoQuestionClosesWithItsGame(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := play(t, s.url, withStillness())
	earlier := p.move()
	p.openDialog("new")
	p.click(startButton)
	p.expectNewGame(earlier)
	p.waitHidden("#new-dialog")
	p.move()
	p.press("z")
	p.waitVisible("#undo-dialog")

	other := p.newTab("other tab", s.url+"/history")
	other.submit(`[action="/games/` + earlier.Game + `/resume"] button`)
	p.expectBoard(earlier)
	p.waitHidden("#undo-dialog")

	other.expectBoard(p.move())
	waitFor(other, `"counts" in `+element("#mode")+".dataset", true)
}

func TestNewGameAsksAboutTheGameThatWaitsBehindTheDaily(t *testing.T) {
	t.Parallel()
	keepWithinOneDay()
	p := play(t, startServer(t).url, withStillness())
	p.move()
	p.visitPath("/daily")
	p.enterDaily()

	p.press("n")
	p.waitVisible(underWayNote)
}

func TestNewGameAsksOnceAnotherTabHasMoved(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := play(t, s.url, withStillness())
	p.openDialog("new")
	p.waitHidden(underWayNote)

	other := p.newTab("other tab", s.url)
	other.waitOnline()
	other.move()
	p.waitVisible(underWayNote)
}

func TestOpenTabsFollowADeviceLink(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	laptop := play(t, s.url, withStillness())
	current, link := laptop.move(), laptop.deviceLink()
	laptop.visitPath("/")
	phone := visit(t, "phone", s.url, withStillness())
	phone.waitOnline()
	phone.move()

	phone.tolerate("status of 503") // The tab may reload before the new cookie has come, and is told to wait.
	phone.newTab("link", link).submit("main .primary")
	phone.expectBoard(current)
	phone.waitOnline()
	laptop.expectBoard(phone.move())
}

// openDeletion opens a replay's question about deleting its game. Whatever the replay is
// fetching when that is answered may find the game gone.
func (p *page) openDeletion() {
	p.tb.Helper()
	p.tolerate("404 (Not Found) at " + read[string](p, "location.origin + location.pathname") + "/")
	p.click(".replay summary")
}

func TestAReplaySaysThatItsGameWasDeleted(t *testing.T) {
	t.Parallel()
	p := visit(t, "viewer", startServer(t).url, withStillness())
	p.tolerate("status of 404")
	games := p.importGame(t, 150) // more frames than the page fetches at once
	p.press(kb.ArrowLeft)
	p.expectGame(games[149])

	other := p.newTab("other tab", read[string](p, "location.href"))
	other.openDeletion()
	other.submit(deleteGameButton)
	p.press(kb.ArrowLeft) // to a frame that the page has
	p.waitText("#judgement", "game cannot be found")
	p.press(kb.Home)
	p.waitText(".replay .refusal", "game cannot be found")
	p.waitHidden("#judgement")
}
