package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// A spot is a place in the viewport.
type spot struct{ X, Y float64 }

func withTouchScreen(width, height int64) pageOption {
	return chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch)
}

func (p *page) centreOf(selector string) spot {
	p.tb.Helper()
	return read[spot](p, "((box) => ({ X: box.x + box.width / 2, Y: box.y + box.height / 2 }))("+
		element(selector)+".getBoundingClientRect())")
}

// towards returns a straight path of 90 pixels that starts at s.
func (s spot) towards(d game.Direction) []spot {
	step := map[game.Direction]spot{game.Up: {0, -30}, game.Down: {0, 30}, game.Left: {-30, 0}, game.Right: {30, 0}}[d]
	path := make([]spot, 4)
	for i := range path {
		path[i] = spot{s.X + float64(i)*step.X, s.Y + float64(i)*step.Y}
	}
	return path
}

// touch draws a path with one finger. A single spot is a tap.
func (p *page) touch(path ...spot) {
	p.tb.Helper()
	phase := input.DispatchTouchEventTypeTouchStart
	for _, at := range path {
		p.do(devtools(input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: phase, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}}))
		phase = input.DispatchTouchEventTypeTouchMove
	}
	p.do(devtools(input.DispatchTouchEvent,
		input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}))
}

// drag draws a path with the left mouse button held.
func (p *page) drag(path ...spot) {
	p.tb.Helper()
	phase := input.DispatchMouseEventTypeMousePressed
	for _, at := range path {
		p.do(chromedp.MouseEvent(phase, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		phase = input.DispatchMouseEventTypeMouseMoved
	}
	end := path[len(path)-1]
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, end.X, end.Y, chromedp.ButtonLeft))
}

func TestSwipeAndDrag(t *testing.T) {
	t.Parallel()
	for name, device := range map[string]struct {
		screen pageOption
		draw   func(*page, ...spot)
	}{
		"finger": {withTouchScreen(360, 640), (*page).touch},
		"mouse":  {withViewport(1280, 720), (*page).drag},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			player := play(t, startServer(t).url, withWiretap(), device.screen)
			before := player.startAt(middle)
			// The browser cancels the pointer when it takes a gesture for its own: to scroll, refresh or drag.
			read[any](player, `window.taken = [];
				for (const type of ["pointercancel", "scroll"]) addEventListener(type, () => taken.push(type))`)

			centre := player.centreOf("#board")
			device.draw(player, centre, spot{centre.X + 8, centre.Y})
			player.expectSent("a tap that slips")
			device.draw(player, centre.towards(game.Left)...)
			player.expectMove(before, game.Left)
			player.expectSent("a stroke", "left")

			for _, stroke := range []struct {
				from spot
				d    game.Direction
			}{
				{centre, game.Up},
				{spot{3, centre.Y}, game.Right},
				{player.centreOf("#score"), game.Down},
				{player.centreOf(".wordmark img"), game.Down},
				{player.centreOf(".caption"), game.Up},
			} {
				device.draw(player, stroke.from.towards(stroke.d)...)
				player.expectSent(fmt.Sprint("a stroke from ", stroke.from), stroke.d.String())
			}

			device.draw(player, centre)
			device.draw(player, centre)
			player.waitAnswered()
			player.board()
			waitFor(player, "JSON.stringify([taken, visualViewport.scale, String(getSelection())])", `[[],1,""]`)
			waitFor(player, "getComputedStyle(document.documentElement).overscrollBehaviorY", "none")
		})
	}
}

func TestNoStrayTapEndsAGame(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap(), withTouchScreen(360, 640))
	for _, position := range []string{middle, "1024,1024,0/0,0,0/0,0,0"} {
		player.startAt(position)
		player.press(kb.ArrowLeft)
		player.waitAnswered()
		waitFor(player, "document.getAnimations().length", 0)
		before := player.board()

		player.touch(player.centreOf(".scores"))
		player.touch(player.centreOf("[data-dialog=new-dialog]"))
		player.waitText("#new-game .underway", "You have a game in progress")
		player.expectSameGame(before)
		player.waitOnline()
	}
}

func TestOnScreenArrows(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withTouchScreen(360, 640))
	player.waitHidden(".pad")
	player.openDialog("menu")
	player.click("#settings [name=arrows]")
	player.press(kb.Escape)
	player.waitHidden("#menu-dialog")
	player.waitVisible(".pad")

	for _, d := range game.Directions() {
		before := player.startAt(middle)
		player.touch(player.centreOf(".pad [value=" + d.String() + "]"))
		player.expectMove(before, d)
	}
	player.reload()
	player.waitVisible(".pad")
}
