package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
)

// overTheBoard lists the matching elements that overlap the board.
func overTheBoard(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((element) => {
		const [a, b] = [element, document.querySelector(".stage")].map((each) => each.getBoundingClientRect());
		return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;
	}).map((element) => element.innerText).join()`, selector)
}

func TestHintsAndEndingsLeaveTheBoardWhole(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	expectClear := func(selector string) {
		t.Helper()
		player.waitVisible(selector)
		for _, s := range []screen{screens[0], screens[1], screens[4], screens[5]} {
			player.do(s.viewport())
			if got := read[string](player, overTheBoard(selector)+" + "+outOfView(selector)); got != "" {
				t.Errorf("%s: over the board or out of view: %q", s.name, got)
			}
		}
	}
	for _, position := range []string{"2,0/0,0", rising(8, 8, 1, 1)} {
		player.startAt(position)
		player.press("t")
		expectClear("#hint p")
	}
	player.lose()
	player.waitText("#rank", "No. 1")
	expectClear(".verdict > div")
}

func TestLargeTextLeavesEveryControlInReach(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withTouchScreen(390, 664),
		devtools(cdppage.SetFontSizes, cdppage.SetFontSizesParams{FontSizes: &cdppage.FontSizes{Standard: 24}}))
	waitFor(player, "getComputedStyle(document.documentElement).fontSize", "24px")
	player.expectInView(screen{name: "a phone at 150%"}, "4x4")
	player.waitText(".howto", "Swipe")
	player.waitHidden(".howto .keyboard")
	player.openDialog("share")
	player.waitHidden("#watch-link")
}

func TestDialogsComeBackAsNew(t *testing.T) {
	t.Parallel()
	relay := startRelay(t, startServer(t))
	player := play(t, strings.Replace(relay.url, "127.0.0.1", lanHost, 1), withViewport(568, 320), withStillness())
	player.tolerateOutage()
	player.tolerate("status of 409")
	player.openDialog("menu")
	waitFor(player, "("+element("#menu-dialog")+".scrollTop = 60, "+element("#menu-dialog")+".scrollTop)", 60)
	player.press(kb.Escape)
	player.openDialog("menu")
	waitFor(player, element("#menu-dialog")+".scrollTop", 0)
	player.press(kb.Escape)

	relay.cut()
	player.waitOffline()
	player.openDialog("share")
	waitFor(player, element(".qr")+".complete", true)
	player.press(kb.Escape)
	relay.restore()
	player.waitOnline()
	player.openDialog("share")
	waitFor(player, element(".qr")+".naturalWidth > 0 && !document.body.innerText.includes('ffline')", true)
	player.press(kb.Escape)

	player.do(devtools(network.ClearBrowserCookies, struct{}{}))
	player.openDialog("new")
	player.click(startButton)
	player.waitText("#new-game .refusal", "cookies were cleared")
}

func TestAFilterAppliesAsItIsChosenAndGetListedLists(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	player.lose()
	player.visitPath("/leaderboard?size=2&rules=roomy")
	player.choose("[name=rules]", "standard")
	player.waitText(".ranks", "Not public")
	player.fill(".enlist [name=name]", "Ada")
	player.submit(".enlist button")
	player.waitText(".ranks [data-own]", "Ada")
	player.waitHidden(".enlist")
}
