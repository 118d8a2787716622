package e2e

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// cliff is a position in which left loses at once, whatever tile follows, and up does not.
const cliff = "0,8,16/64,32,128/32,16,256"

// reviewBlunder loses from cliff in one move, and opens the review.
func (p *page) reviewBlunder() {
	p.tb.Helper()
	p.startAt(cliff)
	p.press(kb.ArrowLeft)
	p.submit(".verdict [href$=review]")
	p.waitVisible("#accuracy")
}

// reviewByLevel loses a 4x4 game in one move, and opens its review, which tells a level's chances.
func (p *page) reviewByLevel() {
	p.tb.Helper()
	p.startAt("256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2")
	p.press(kb.ArrowDown)
	p.submit(".verdict [href$=review]")
	p.waitVisible("#graph [aria-valuetext]")
}

func TestTheGraphOfAReviewShowsEachBoard(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	p.reviewByLevel()
	p.waitText("#where", "Start")
	read[bool](p, `document.querySelector("#graph [type=range]").focus(), true`)
	p.press(kb.ArrowRight)
	p.waitText("#where", "After move 1")
	p.waitText("#makes", "makes 512 from here 0% of the time")
	p.waitVisible(`#shown [href$="move=1"]`)
	if tiles := read[int](p, `document.querySelectorAll("#shown .tile").length`); tiles != 16 {
		t.Errorf("the last board has %d tiles, want 16", tiles)
	}
}

// waitMoves waits until the board has come at least so far, without waiting for it to stand still.
func (p *page) waitMoves(moves int) {
	p.tb.Helper()
	waitFor(p, fmt.Sprintf("%s.dataset.moves >= %d", element("#board"), moves), true)
}

func TestHintAsksOnceAndGoesWithTheNextMove(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	before := p.move()
	p.press("t")
	p.waitText("#hint-dialog", "no longer count")
	p.click("#hint-dialog [value=hint]")
	p.waitText("#hint [data-best]", "Best")
	p.waitText("#said", ": Best, ")
	p.waitText("#mode", "Assisted")
	waitFor(p, element("#hint")+".children.length", 4)

	best, _ := game.ParseDirection(read[string](p, element("#hint [data-best]")+".dataset.side"))
	p.press(arrows[best])
	p.expectMove(before, best)
	p.waitHidden("#hint p")

	p.click("[data-assist=hint]")
	p.waitVisible("#hint [data-best]")
	p.waitHidden("#hint-dialog")
}

func TestAutoplayIsWatchedAndTakenOver(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	spectator := player.invite("spectator", withStillness())
	player.openDialog("menu")
	player.click("[data-dialog=autoplay-dialog]")
	player.waitHidden("#menu-dialog")
	player.click("dialog [value='auto 10']")
	spectator.waitText("#mode", "Autoplay")
	spectator.waitMoves(3)

	player.press(kb.ArrowLeft)
	player.waitText("#mode", "Assisted")
	player.waitHidden("#stop")
	spectator.waitText("#mode", "Assisted")
	taken := player.move()
	spectator.expectBoard(taken)

	player.press("p")
	player.click("dialog [value='auto 10']")
	player.waitMoves(taken.Moves + 2)
	player.click("#stop")
	player.waitText("#mode", "Assisted")
	spectator.expectBoard(player.board())
}

func TestReviewShowsTheLosingMoveAndTriesItAgain(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	p.reviewBlunder()
	p.waitText(".mistake h3", "Move 1")
	choices := read[[]string](p, `[...document.querySelectorAll(".mistake b")].map((b) => b.innerText.split(/\s/)[0])`)
	if want := []string{"Left", "Up"}; !slices.Equal(choices, want) {
		t.Errorf("played and better = %q, want %q", choices, want)
	}

	p.submit(".mistake [href*=mistakes]")
	p.press(kb.ArrowLeft)
	p.waitText("#said", "Left again")
	p.waitVisible("#marks i")
	p.press(kb.Enter, kb.ArrowUp)
	p.waitText(".answer", "3 more moves") // as only two were open
	read[any](p, `for (const _ of "123") document.querySelector("[data-do=show]").click()`)
	p.waitVisible("[action$=practice] button")
	p.submit("[action$=practice] button")
	p.waitText("#mode", "Practice")
	expectSame(t, "the position to try again", p.board().Cells, cliff)
}

func TestAReplayGoesFromMistakeToMistake(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	p.startAt(cliff)
	p.press(kb.ArrowLeft)
	p.submit(".verdict .button + .button")
	p.waitVisible("#timeline circle")
	p.press(kb.Home)
	p.waitText("#judgement", "Step forward")
	p.press("n")
	p.waitText("#judgement", "Up was better")
	p.press(kb.ArrowLeft)
	p.waitText("#judgement", "Step forward")
	p.submit("#analyse")
	p.waitCells(cliff)
}

func TestAReplayAsksAgainForItsMarks(t *testing.T) {
	t.Parallel()
	for name, block := range map[string]http.HandlerFunc{
		"stopped on the way": refuse,
		"a proxy's own page": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Sign in</p>") },
		"coach busy": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `<p class="reason">Busy</p>`, http.StatusServiceUnavailable)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var asked atomic.Bool
			isFirst := func(r *http.Request) bool { return path.Base(r.URL.Path) == "timeline" && !asked.Swap(true) }
			address, _ := startFirewall(t, startServer(t), isFirst, block)
			p := play(t, address, withStillness())
			p.tolerate("/timeline")
			p.startAt(cliff)
			p.press(kb.ArrowLeft)
			p.submit(".verdict .button + .button")
			p.waitVisible("#timeline circle")
			// The page has asked twice, and paused in between.
			waitFor(p, `((asked) => asked[1]?.startTime - asked[0]?.startTime > 1000)(
				performance.getEntriesByType("resource").filter((each) => each.name.endsWith("/timeline")))`, true)
		})
	}
}

func TestHintAndAutoplaySayWhyNotAtTheWin(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	player.win()
	for _, key := range []string{"t", "p"} {
		read[string](player, element("#notice")+`.textContent = ""`)
		player.press(key)
		player.waitText("#notice", "Keep going, or start a new one")
	}
	for _, s := range screens[:6] {
		player.do(s.viewport())
		waitFor(player, `(() => {
			const [notice, button] = ["#notice", "#outcome .primary"].map((each) => document.querySelector(each).getBoundingClientRect());
			return notice.bottom <= button.top;
		})()`, true)
	}
}
