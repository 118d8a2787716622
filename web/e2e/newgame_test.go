package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	startButton   = "#new-game .primary"
	positionField = "#new-game [name=position]"
)

func TestNewGameAsksWhenOneIsUnderWay(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)

	player.openDialog("new")
	player.waitHidden("#new-game .underway")
	player.press(kb.Escape)
	player.waitHidden("#new-dialog")

	underWay := player.move()
	player.openDialog("new")
	player.waitText("#new-game .underway", "You have a game in progress")
	player.click("#new-game [form=new-close]")
	player.waitHidden("#new-dialog")
	player.expectBoard(underWay)

	player.openDialog("new")
	player.click(startButton)
	player.expectNewGame(underWay)
	player.waitHidden("#new-dialog")
	player.move()
}

func TestNewGameWithOtherRulesAndSize(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	spectator := player.invite("spectator")
	before := player.board()

	player.openDialog("new")
	player.click("#new-game label:has([value=roomy])")
	player.choose("#size", "3x5")
	player.click(startButton)

	got := player.expectNewGame(before)
	if got.Size != "3x5" || strings.Trim(got.Cells, "0,/") != "2" {
		t.Errorf("the new game is %+v, want a single 2 on 3x5", got)
	}
	for _, p := range []*page{player, spectator} {
		p.expectBoard(got)
		p.waitText("#mode", "Roomy 3×5")
	}
}

func TestNewGameFromATypedPosition(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	player.tolerate("status of 400")
	before := player.move()

	const mistyped = "2 0 0\n0 <x>3 0"
	player.openDialog("new")
	player.click("#new-game summary")
	player.click(positionField)
	player.press(mistyped)
	player.click(startButton)
	player.waitText("#new-game .refusal", "row 2, cell 2: “<x>3” is not a tile")
	waitFor(player, element(positionField)+".value", mistyped)
	player.expectBoard(before)

	player.fill(positionField, "2 0 0\n0 64 0")
	player.click(startButton)
	if got := player.expectNewGame(before); got.Cells != "2,0,0/0,64,0" {
		t.Errorf("the new game starts at %s, want the typed position", got.Cells)
	}
	player.waitHidden("#new-dialog")
	player.waitText("#mode", "Practice")
}

func TestAPastedPositionIsShownAndTurnedAndCountsOnlyUnfolded(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	paste := func() {
		p.openDialog("new")
		p.click("#new-game summary")
		p.click(positionField)
		p.press(strings.Split("[8 0 0;16 2 0]", "")...)
		p.waitText("#reading", "2×3")
	}
	paste()
	p.click("[data-turned]")
	p.waitText("#reading", "3×2")
	p.click(startButton)
	p.waitCells("16,8/2,0/0,0")

	p.waitHidden("#new-dialog")
	paste()
	p.click("#new-game summary")
	p.choose("#size", "5x5")
	p.click(startButton)
	waitFor(p, element("#board")+".dataset.size", "5x5")
}

func TestTheNewGamePageShowsAPositionAsItIsTyped(t *testing.T) {
	t.Parallel()
	p := play(t, startServer(t).url, withStillness())
	p.visitPath("/new")
	p.click("#new-game summary")
	p.click(positionField)
	p.press(strings.Split("[8 0 0;16 2 0]", "")...)
	p.waitText("#reading", "2×3")
}
