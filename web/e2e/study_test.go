package e2e

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
	"live2048/game/puzzle"
	"live2048/web/internal/learning"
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
	p.press(kb.ArrowLeft, "2", "0")
	p.press(kb.ArrowLeft, "2", "0", "4", "8")
	p.waitCells("128,128,0/2048,0,2")
	p.strike("KeyY", "z", ctrlHeld) // as on a German keyboard
	p.waitCells("128,128,0/0,0,2")  // as before the number, and not halfway through it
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
	p.submit("#next-step")
	p.press(kb.ArrowUp)
	p.waitText("#said", "no two equal ones meet")
	from := p.centreOf("#surface")
	eventually(t, func() error { // a swipe is the next try, once the answer could be read
		if p.touch(from, spot{from.X - 60, from.Y}); read[bool](p, element("[data-state=wrong]")+" !== null") {
			return errors.New("the wrong answer is still shown")
		}
		return nil
	})
	p.waitCells("0,0,0,0/4,0,0,0/0,0,0,0/0,0,0,0")
	p.press(kb.Enter, kb.ArrowDown, kb.Enter, kb.ArrowUp) // ahead of the answers
	p.waitText(".answer", "That wins the game")

	p.submit(".deck [href='/learn']")
	p.waitVisible("[data-lesson=merging] .tag")
	p.waitHidden("[data-lesson=corner] .tag")
	p.visitPath("/")
	p.expectBoard(own)
}

func TestPuzzlesFollowEachOtherWithoutAPageLoad(t *testing.T) {
	t.Parallel()
	var none learning.Tries
	first, _ := none.Next()
	p := visit(t, "student", startServer(t).url+"/puzzles", withStillness())
	read[any](p, "window.stayed = true")
	keys := [...]string{game.Up: kb.ArrowUp, game.Down: kb.ArrowDown, game.Left: kb.ArrowLeft, game.Right: kb.ArrowRight}
	for b, left, s := first.Board, first.Moves, first.Solver(); left > 0; left-- {
		m := s.Answer(b, left, s.SureMoves(b, left)[0]).Move
		p.press(keys[m.Direction])
		b = b.Slide(m.Direction).Board.With(m.Cell, m.Tile)
	}
	p.waitText(".answer", "Solved")
	p.press(kb.Enter)
	second, _ := learning.Tries{{Puzzle: first.Number, Solved: true}}.Next()
	p.waitCells(second.Board.String())
	waitFor(p, "[location.pathname, document.title, window.stayed].join()", fmt.Sprintf("/puzzles/%d,Puzzle %[1]d · live2048,true", second.Number))

	i := slices.IndexFunc(puzzle.All(), func(p puzzle.Puzzle) bool { return !p.Board.Slide(game.Up).Moved })
	p.visitPath(fmt.Sprint("/puzzles/", i+1))
	p.press(kb.ArrowUp)
	p.waitText("#trouble", "No tile can move that way")
}

func TestLessonsThatOnlyTheBrowserKnewOfAreKept(t *testing.T) {
	t.Parallel()
	p := visit(t, "student", startServer(t).url+"/learn")
	read[any](p, `localStorage.setItem("live2048.learnt.row", "yes")`)
	read[any](p, "setTimeout(() => location.reload())")
	p.waitVisible("[data-lesson=row] .tag")
	waitFor(p, "localStorage.length", 0)
}

func TestADoubleTapGivesOneAnswer(t *testing.T) {
	t.Parallel()
	p, network, _ := playThroughRelay(t)
	long := slices.IndexFunc(puzzle.All(), func(p puzzle.Puzzle) bool { return p.Moves > 2 })
	p.visitPath(fmt.Sprint("/puzzles/", long+1))
	p.doubleTap(network, "[data-do=show]")
	p.waitText(".answer", "The move was")
	expectSame(t, "a second request", read[bool](p, element("#deck")+".ariaBusy !== null"), false)
	expectSame(t, "the moves shown", read[string](p, element("#board")+".dataset.moves"), "1")
}
