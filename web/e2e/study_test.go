package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (p *page) waitCells(want string) {
	p.tb.Helper()
	waitFor(p, element("#board")+".dataset.cells", want)
}

func TestAPositionIsTypedPlayedAndSharedByKeyboard(t *testing.T) {
	t.Parallel()
	p := visit(t, "student", startServer(t).url+"/analysis?position=0,0,0/0,0,0&new=hand", withStillness())
	p.press("1", "2", "8", kb.ArrowRight, "1", "2", kb.ArrowDown, "4", kb.Backspace, kb.ArrowRight, "2")
	p.waitCells("128,128,0/0,0,2")
	p.press("e")
	p.click("[data-do=dealing]")
	p.press(kb.ArrowLeft)
	p.waitFocus(".halves a")
	p.press(kb.ArrowRight, kb.ArrowLeft, "4")
	const placed = "256,4,0/2,0,0"
	p.waitCells(placed)
	p.press("z")
	waitFor(p, `location.search.includes("at=0")`, true)
	p.press("y")
	waitFor(p, `new URLSearchParams(location.search).get("position")`, placed)
	p.reload()
	p.waitCells(placed)

	p.tolerate("status of 400")
	paste := func(text string) {
		read[any](p, `{ const clipboardData = new DataTransfer(); clipboardData.setData("text", "`+text+`");
			dispatchEvent(new ClipboardEvent("paste", { clipboardData })); null }`)
	}
	paste("3 3/3 3")
	p.waitText("#paste .refusal", "is not a tile")
	p.waitCells(placed)
	paste("[[2, 0], [0, 4]]")
	p.waitCells("2,0/0,4")
	waitFor(p, `location.search.includes("line=")`, false)
	read[any](p, "history.back()")
	p.waitCells(placed)
}

func TestALessonIsTakenByTouchAndKeyboard(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	own := p.board()
	p.submit(".howto a")
	p.submit(".cover")
	p.press(kb.ArrowUp)
	p.waitText("#said", "no two equal ones meet")
	p.press(kb.ArrowUp)
	p.waitText(".answer", "Merge the two 2s")
	from := p.centreOf("#surface")
	p.touch(from, spot{from.X - 60, from.Y})
	p.waitCells("0,0,0,0/4,0,0,0/0,0,0,0/0,0,0,0")
	p.press(kb.Enter, kb.ArrowDown, kb.Enter, kb.ArrowUp) // ahead of the answers
	p.waitText(".answer", "That wins the game")

	p.submit(".deck [href='/learn']")
	p.waitVisible("[data-lesson=merging] .tag")
	p.waitHidden("[data-lesson=corner] .tag")
	p.visitPath("/")
	p.expectBoard(own)
}
