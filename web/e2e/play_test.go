package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

func TestKeysMoveTheBoardForPlayerAndSpectator(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	spectator := player.invite("spectator", withViewport(360, 640))
	spectator.expectBoard(player.board())

	for _, key := range []struct {
		key string
		d   game.Direction
	}{
		{kb.ArrowLeft, game.Left}, {kb.ArrowRight, game.Right}, {kb.ArrowUp, game.Up}, {kb.ArrowDown, game.Down},
		{"a", game.Left}, {"d", game.Right}, {"w", game.Up}, {"s", game.Down},
	} {
		before := player.startAt(middle)
		player.press(key.key)
		spectator.expectBoard(player.expectMove(before, key.d))
	}
}

func TestWinAndKeepGoing(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	spectator := player.invite("spectator")
	start := player.startAt("1024,1024,0,0/0,0,0,0/0,0,0,0/1024,512,512,0")

	player.press(kb.ArrowLeft)
	won := player.expectMove(start, game.Left)
	if won.Status != "won" {
		t.Fatalf("status at 2048 = %q, want won", won.Status)
	}
	player.waitText("#outcome", "You made 2048!")
	spectator.waitText("#outcome", "The player is deciding")

	player.press(kb.ArrowRight)
	waitFor(player, `/stopped at 2048/.test(document.body.innerText)`, true)
	player.expectBoard(won)

	player.click("#outcome [value=continue]")
	going := won
	going.Status = "playing"
	for _, p := range []*page{player, spectator} {
		p.expectBoard(going)
		p.waitHidden("#outcome")
	}

	player.press(kb.ArrowLeft)
	if second := player.expectMove(going, game.Left); second.Status != "playing" {
		t.Errorf("status at a second 2048 = %q, want playing", second.Status)
	}
}

func TestLoseAndPlayAgain(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withViewport(320, 568))
	spectator := player.invite("spectator")
	start := player.startAt("0,8/32,16")

	player.press(kb.ArrowLeft)
	lost := player.expectMove(start, game.Left)
	if lost.Status != "over" {
		t.Fatalf("status with no move left = %q, want over", lost.Status)
	}
	spectator.expectBoard(lost)
	player.waitText("#outcome", "No moves left")
	spectator.waitText("#outcome", "No moves left")

	player.click("#outcome [value=new]")
	next := player.expectNewGame(lost)
	if next.Size != lost.Size || next.Status != "playing" {
		t.Errorf("the next game is %+v, want one of size %s to play", next, lost.Size)
	}
	spectator.expectBoard(next)
	player.waitHidden("#outcome")
	spectator.waitHidden("#outcome")
}
