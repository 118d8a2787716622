package e2e

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// A screen is the size of a window in CSS pixels, which zooming in makes smaller.
type screen struct {
	name          string
	width, height int64
	share         float64 // the least that a square board takes of the shorter side
	scrolls       bool    // whether the buttons may be out of view
}

var screens = []screen{
	{"small phone", 320, 568, 0.9, false},
	{"small phone, sideways", 568, 320, 0.9, false},
	{"phone", 360, 640, 0.9, false},
	{"tall phone", 390, 844, 0.9, false},
	{"tablet", 768, 1024, 0.9, false},
	{"short laptop window", 1366, 650, 0.9, false},
	{"wall display", 3840, 2160, 0.9, false},
	{"laptop at 200%", 683, 325, 0.9, false},
	{"laptop at 400%", 341, 162, 0.85, true},
	{"phone at 200%", 195, 422, 0.9, true},
}

func (s screen) viewport() pageOption { return withViewport(s.width, s.height) }

// A rect is where an element is in the window.
type rect struct{ Left, Top, Right, Bottom float64 }

// near allows for the browser's rounding.
func (r rect) near(o rect) bool {
	return max(math.Abs(r.Left-o.Left), math.Abs(r.Top-o.Top), math.Abs(r.Right-o.Right), math.Abs(r.Bottom-o.Bottom)) < 0.5
}

func (p *page) rectOf(selector string) rect {
	p.tb.Helper()
	return read[rect](p, `(({ left, top, right, bottom }) => ({ Left: left, Top: top, Right: right, Bottom: bottom }))(`+
		element(selector)+".getBoundingClientRect())")
}

// outOfView lists the matching elements that are not wholly in the window.
func outOfView(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((element) => {
		const { left, top, right, bottom } = element.getBoundingClientRect();
		return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5;
	}).map((element) => element.id || element.className || element.innerText).join()`, selector)
}

// rising returns a position whose tiles count up from 2^first, and start again after 2^last.
func rising(rows, cols, first, last int) string {
	cells := make([]string, rows*cols)
	for i := range cells {
		cells[i] = strconv.Itoa(1 << (first + i%(last-first+1)))
	}
	lines := make([]string, rows)
	for row := range lines {
		lines[row] = strings.Join(cells[row*cols:][:cols], ",")
	}
	return strings.Join(lines, "/")
}

func TestBoardAndScoreAreInViewAndTheBoardIsLarge(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	for _, size := range []game.Size{{Rows: 2, Cols: 2}, {Rows: 4, Cols: 4}, {Rows: 2, Cols: 8}, {Rows: 8, Cols: 2}, {Rows: 8, Cols: 8}} {
		player.startAt(rising(size.Rows, size.Cols, 1, 1))
		for _, s := range screens {
			player.do(s.viewport())
			player.expectInView(s, size.String())
			stage := player.rectOf(".stage")
			// An oblong board cannot use a screen that lies across it as well as a square one does.
			want := s.share * float64(min(s.width, s.height))
			if size.Rows != size.Cols {
				want = 0.85 * float64(min(s.width, s.height))
			}
			if got := max(stage.Right-stage.Left, stage.Bottom-stage.Top); got < want {
				t.Errorf("%s, %v: the board is %.0f px, want at least %.0f", s.name, size, got, want)
			}
		}
	}
}

func TestArrowsAndSpectatorsFitToo(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness(), withLocale("zh-CN"))
	spectator := player.invite("spectator", withStillness())
	player.openDialog("menu")
	player.click("[name=arrows]")
	player.press(kb.Escape)
	player.waitVisible(".pad")
	for _, s := range screens {
		for _, p := range []*page{player, spectator} {
			p.do(s.viewport())
			p.expectInView(s, "4x4")
		}
	}
}

func (p *page) expectInView(s screen, size string) {
	p.tb.Helper()
	wanted := ".stage, .scores"
	if !s.scrolls {
		wanted += ", .pad, .controls > *, html"
	}
	if out := read[string](p, outOfView(wanted)); out != "" {
		p.tb.Errorf("%s, %s, %s: out of view: %q", p.name, s.name, size, out)
	}
	if read[bool](p, "document.documentElement.scrollWidth > innerWidth") {
		p.tb.Errorf("%s, %s, %s: the page scrolls sideways", p.name, s.name, size)
	}
}

// overflowing lists the matching elements whose text does not fit in them. Lines are measured from
// their middle, because a font's line box is taller than its figures.
func overflowing(selector string) string {
	return fmt.Sprintf(`document.fonts.ready.then(() => [...document.querySelectorAll(%q)].filter((element) => {
		const box = element.getBoundingClientRect();
		const half = parseFloat(getComputedStyle(element).fontSize) / 2;
		const text = new Range();
		text.selectNodeContents(element);
		return [...text.getClientRects()].some(({ left, right, top, height }) =>
			left < box.left || right > box.right ||
			top + height / 2 - half < box.top - 1 || top + height / 2 + half > box.bottom + 1);
	}).map((element) => element.innerText).join())`, selector)
}

// startAndDraw is startAt in one round trip, for a test that needs many games.
const startAndDraw = `new Promise((drawn) => {
	addEventListener("boardchange", drawn, { once: true });
	fetch("/games", { method: "POST", body: new URLSearchParams({ position: %q }), redirect: "manual" });
}).then(() => Promise.all(document.getAnimations().map((animation) => animation.finished)))`

func TestEveryValueFitsItsTile(t *testing.T) {
	t.Parallel()
	const lastOfEightDigits = 26
	player := play(t, startServer(t).url, withStillness(), screens[0].viewport())
	for rows := 2; rows <= 8; rows++ {
		for cols := 2; cols <= 8; cols++ {
			for first := 1; first <= lastOfEightDigits; first += rows * cols {
				drawn := fmt.Sprintf(startAndDraw, rising(rows, cols, first, lastOfEightDigits))
				if values := read[string](player, drawn+".then(() => "+overflowing(".tile")+")"); values != "" {
					t.Errorf("on %dx%d these do not fit: %s", rows, cols, values)
				}
			}
		}
	}
}

func TestALongNameKeepsToItsPageAndKeepsItsNumber(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	var p *page
	for range 2 {
		p = play(t, s.url, withViewport(360, 640))
		p.move()
		waitFor(p, `fetch("/profile", { method: "POST", body: new URLSearchParams({ name: "W".repeat(24), listed: "on" }) }).then((r) => r.status)`, 200)
	}
	p.newTab("lobby", s.url+"/watch").expectWholeNumber()
	p.visitPath("/profile")
	p.submit(`[href^="/players/"]`)
	expectSame(t, "whether the page fits", read[bool](p, "document.documentElement.scrollWidth <= innerWidth"), true)
}

func (p *page) expectWholeNumber() {
	p.tb.Helper()
	p.waitVisible(".numbered")
	name, whole := p.rectOf(".numbered span"), p.rectOf(".numbered")
	expectSame(p.tb, "whether the number has room", whole.Right-name.Right > 10 && whole.Right <= p.rectOf("li:has(.numbered)").Right+1, true)
}

func TestTilesSitOnTheirWells(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())
	player.startAt(rising(8, 8, 1, 1))
	for _, s := range screens {
		player.do(s.viewport())
		tile, well := player.rectOf(`[data-at="77"]`), player.rectOf("#cells tr:last-child td:last-child")
		if !tile.near(well) {
			t.Errorf("%s: the last tile is at %v and its well at %v", s.name, tile, well)
		}
	}
}

func TestBoardNeverShifts(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	player := play(t, network.url, withStillness())
	player.tolerateOutage()
	measured := []screen{screens[0], screens[1], screens[5]}
	measure := func() (at []rect) {
		for _, s := range measured {
			player.do(s.viewport())
			at = append(at, player.rectOf(".stage"))
		}
		return at
	}
	start := measure()
	expectUnmoved := func(cause string) {
		t.Helper()
		if got := measure(); !slices.EqualFunc(got, start, rect.near) {
			t.Errorf("%s moved the board from %v to %v", cause, start, got)
		}
	}

	for _, tile := range []string{"65536", "67108864", "549755813888"} {
		before := player.startAt(tile + "," + tile + ",0,0" + strings.Repeat("/0,0,0,0", 3))
		player.press(kb.ArrowLeft)
		player.expectMove(before, game.Left)
		expectUnmoved("merging " + tile)
		player.do(screens[0].viewport())
		if score := read[string](player, overflowing("#score")); score != "" {
			t.Errorf("the score %s does not fit its box", score)
		}
	}
	player.invite("spectator").tolerateOutage()
	player.waitText("#audience", "1 watching")
	expectUnmoved("a spectator")
	player.win()
	expectUnmoved("a win")
	player.startAt(rising(4, 4, 1, 10))
	player.waitVisible(".verdict")
	expectUnmoved("a loss")

	network.cut()
	player.waitOffline()
	player.press(kb.ArrowLeft)
	player.waitText("#notice", "not played")
	expectUnmoved("going offline")
	for _, s := range measured {
		player.do(s.viewport())
		stage := player.rectOf(".stage")
		for _, message := range []string{"#connection", "#notice"} {
			if r := player.rectOf(message); r.Left < stage.Right && r.Top < stage.Bottom && r.Bottom > stage.Top {
				t.Errorf("%s: %s at %v covers the board at %v", s.name, message, r, stage)
			}
		}
	}
}

// win makes 2048 on a new 4x4 board.
func (p *page) win() {
	p.tb.Helper()
	p.startAt("1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
	p.press(kb.ArrowLeft)
	p.waitVisible(".verdict.won")
}
