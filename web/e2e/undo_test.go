package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// lose plays a new 2x2 game, which counts, to its end. It returns the last two boards.
func (p *page) lose() (before, lost board) {
	p.tb.Helper()
	before = p.board()
	waitFor(p, `fetch("/games", { method: "POST", body: new URLSearchParams({ size: "2" }) })
		.then((response) => response.status)`, 200)
	for lost = p.expectNewGame(before); lost.Status != "over"; {
		before, lost = lost, p.move()
	}
	if lost.Score > 0 {
		return before, lost
	}
	// Now and then such a game ends without a score, and so is no best and has no rank.
	p.tolerate("/games/" + lost.Game + "/rank") // the scorecard may still be asking
	read[any](p, `fetch("/games/`+lost.Game+`/delete", { method: "POST", redirect: "manual" })`)
	p.expectNewGame(lost)
	return p.lose()
}

func TestUndoAsksOnce(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	start, first, second := p.board(), p.move(), p.move()

	p.press("z")
	p.waitText("#undo-dialog", "no longer count")
	p.press(kb.Escape)
	p.waitHidden("#undo-dialog")
	p.move()

	p.click("[data-assist=undo]")
	p.click("#undo-dialog [value=undo]")
	p.expectBoard(second)
	p.waitText("#mode", "Assisted")
	p.press("z")
	p.expectBoard(first)
	p.press("u")
	p.expectBoard(start)

	p.move()
	p.expectBoard(first) // with the same new tile
}

func TestUndoAfterALoss(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	before, lost := p.lose()
	p.waitVisible(".verdict")
	p.press("u")
	p.click("#undo-dialog [value=undo]")
	p.expectBoard(before)
	p.waitHidden(".verdict")
	p.move()
	p.expectBoard(lost)
}
