package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
)

// A tapper is a screen, and the way in which someone taps twice on it.
type tapper struct {
	width, height int64
	mouse         bool
	gap           time.Duration
}

var tappers = map[string]tapper{
	"320x568": {320, 568, false, 80 * time.Millisecond},
	"360x640": {360, 640, false, 400 * time.Millisecond},
	"390x664": {390, 664, false, 200 * time.Millisecond},
	"mouse":   {390, 664, true, 150 * time.Millisecond},
}

// eachTapper runs a test for each tapper, on the page of a new player.
func eachTapper(t *testing.T, test func(*testing.T, tapper, *page)) {
	t.Helper()
	s := startServer(t)
	noteClicks := devtools(cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `var lastClick = Math.random(); addEventListener("click", () => { lastClick = Math.random(); }, true);`,
	})
	for name, u := range tappers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			screen := withTouchScreen(u.width, u.height)
			if u.mouse {
				screen = withViewport(u.width, u.height)
			}
			test(t, u, play(t, s.url, screen, withStillness(), withWiretap(), noteClicks))
		})
	}
}

// tap presses and releases. The events carry the given time, however late a busy machine delivers them.
func (u tapper) tap(p *page, at spot, when time.Time) {
	p.tb.Helper()
	time.Sleep(time.Until(when))
	stamp := input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)
	if u.mouse {
		for _, phase := range []input.DispatchMouseEventType{
			input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased,
		} {
			p.do(devtools(input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: phase, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: stamp,
			}))
		}
		return
	}
	before := read[float64](p, "lastClick")
	p.do(devtools(input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}, Timestamp: stamp,
	}), devtools(input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}, Timestamp: stamp,
	}))
	waitFor(p, fmt.Sprint("lastClick !== ", before), true) // A touch becomes a click a little later.
}

// tapTwice taps, waits until a JavaScript expression says that this has had its effect, and taps again.
func (u tapper) tapTwice(p *page, at spot, done string) {
	p.tb.Helper()
	p.press(kb.Shift) // so that the first tap is not a second one
	first := time.Now()
	u.tap(p, at, first)
	waitFor(p, done, true)
	u.tap(p, at, first.Add(u.gap))
}

// under returns the JavaScript that tells whether a press at s would land on an element.
func (s spot) under(selector string) string {
	return fmt.Sprintf("!!document.elementFromPoint(%v, %v)?.closest(%q)", s.X, s.Y, selector)
}

func TestASecondTapLeavesTheDialogAsItOpened(t *testing.T) {
	t.Parallel()
	const state = `[document.querySelector("dialog[open]")?.id, document.activeElement.outerHTML,
		document.querySelectorAll("details[open], :open, [aria-busy]").length].join()`
	eachTapper(t, func(t *testing.T, u tapper, p *page) {
		underWay := p.move()
		for _, name := range []string{"new", "share", "menu"} {
			p.openDialog(name)
			want := read[string](p, state)
			p.press(kb.Escape)
			u.tapTwice(p, p.centreOf(".controls [data-dialog="+name+"-dialog]"), visible("#"+name+"-dialog"))
			expectSame(t, "the dialog", read[string](p, state), want)
			p.press(kb.Escape)
			p.waitHidden("dialog[open]")
		}
		p.reload()
		p.expectBoard(underWay)
	})
}

func TestASecondTapLeavesASectionOpen(t *testing.T) {
	t.Parallel()
	eachTapper(t, func(t *testing.T, u tapper, p *page) {
		p.visitPath("/leaderboard")
		isOpen := element(".sizes details") + ".open"
		u.tapTwice(p, p.centreOf(".sizes summary"), isOpen)
		expectSame(t, "whether it is open", read[bool](p, isOpen), true)
	})
}

func TestASecondTapMissesWhatAFrameBrings(t *testing.T) {
	t.Parallel()
	keepWithinOneDay()
	eachTapper(t, func(t *testing.T, u tapper, p *page) {
		p.win()
		// Keep going is put where it covers the link.
		read[any](p, element("[value=continue]")+`.style.order = 1`)
		link := p.centreOf(".howto a")
		waitFor(p, link.under("[value=continue]"), true)
		u.tapTwice(p, link, link.under(".howto a"))
		p.move()
		expectSame(t, "the page after Keep going", read[string](p, "location.pathname"), "/")

		practice := p.board()
		p.visitPath("/daily")
		p.enterDaily()
		button := p.rectOf(myGameButton)
		left := spot{button.Left + 10, button.Top + 20}
		u.tapTwice(p, left, left.under("[data-assist=undo]"))
		p.expectSent("a double tap on My game", "new")
		p.expectBoard(practice)

		// Undo acts as soon as it could have been seen, and then as often as it is tapped.
		seen := time.Now().Add(600 * time.Millisecond)
		u.tap(p, left, seen)
		u.tap(p, left, seen.Add(u.gap))
		p.expectSent("two taps on Undo", "undo", "undo")
	})
}

func TestASecondTapMissesWhatTheNextPageBrings(t *testing.T) {
	t.Parallel()
	eachTapper(t, func(t *testing.T, u tapper, p *page) {
		// A link is put where the page that it leads to has a checkbox.
		p.visitPath("/profile")
		box := p.centreOf("[name=listed]")
		p.visitPath("/learn")
		read[any](p, fmt.Sprintf(`{
			const link = document.body.appendChild(Object.assign(document.createElement("a"), { href: "/profile" }));
			link.style.cssText = "position: fixed; z-index: 9; padding: 20px; left: %vpx; top: %vpx";
		}`, box.X-20, box.Y-20))
		u.tapTwice(p, box, box.under("[name=listed]")+` && document.readyState === "complete"`)
		expectSame(t, "whether the box is checked or has the focus",
			read[bool](p, element("[name=listed]")+`.matches(":checked, :focus")`), false)
	})
}

func TestAControlThatSlidesIntoPlaceCountsFromWhenItCame(t *testing.T) {
	t.Parallel()
	eachTapper(t, func(t *testing.T, u tapper, p *page) {
		// Each press makes the page look at once. One script does it all, so that a busy machine changes no gap.
		came := read[int64](p, `{
			const press = () => dispatchEvent(new PointerEvent("pointerdown", { clientX: 100, clientY: 100 }));
			press();
			const button = document.body.appendChild(Object.assign(document.createElement("button"), { id: "late" }));
			button.onclick = () => { button.value = "tapped"; };
			button.style.cssText = "position: fixed; z-index: 9; width: 60px; height: 60px; top: 70px; left: 130px";
			press();
			const came = Date.now();
			while (Date.now() < came + 100);
			button.style.left = "70px";
			press();
			came;
		}`)
		u.tap(p, spot{100, 100}, time.UnixMilli(came+520))
		expectSame(t, "the button", read[string](p, element("#late")+".value"), "tapped")
	})
}

func TestRepeatedTapsAllAct(t *testing.T) {
	t.Parallel()
	eachTapper(t, func(_ *testing.T, u tapper, p *page) {
		// The cells and buttons are drawn anew after each tap.
		p.visitPath("/analysis?position=2,0/0,0&edit=yes")
		read[any](p, element("[data-do=turn]")+`.scrollIntoView({ block: "center", behavior: "instant" })`)
		u.tapTwice(p, p.centreOf("[data-do=turn]"), element("#board")+`.dataset.cells !== "2,0/0,0"`)
		p.waitCells("0,0/0,2")

		p.visitPath("/analysis?edit=yes&position=0,0,0,0/0,0,0,0")
		edge := p.rectOf("[data-do=cell-0]")
		first := time.Now()
		u.tap(p, spot{edge.Right - 10, edge.Top + 20}, first)
		p.waitCells("2,0,0,0/0,0,0,0")
		u.tap(p, spot{edge.Right + 25, edge.Top + 20}, first.Add(u.gap))
		p.waitCells("2,2,0,0/0,0,0,0")
	})
}
