package e2e

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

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

func TestBlockedKeyChangesNothing(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	before := player.startAt("2,0,0/4,0,0/8,0,0")

	player.press(kb.ArrowLeft)
	player.waitText("#said", "Blocked")
	player.expectBoard(before)
}

func TestKeysDoNotWaitForAnswers(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	player := play(t, network.url)
	// The two large tiles cannot merge, so each of these keys moves them.
	player.startAt(strings.Repeat("0,0,0,0,0,0,0,0/", 7) + "0,0,0,512,1024,0,0,0")
	network.setRoundTrip(200 * time.Millisecond)

	for range 3 {
		player.press(kb.ArrowLeft, kb.ArrowRight)
	}
	player.press(kb.ArrowUp)
	last := player.waitBoard(func(got board) error {
		if got.Moves != 7 {
			return errors.New("want 7 moves")
		}
		return nil
	})
	player.reload()
	player.expectBoard(last)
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

func TestBestScoreCountsAllButPractice(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	last := player.move()
	for last.Score == 0 {
		last = player.move()
	}
	best := element("#best") + ".innerText"
	waitFor(player, best, strconv.Itoa(last.Score))

	practice := player.startAt("256,256,0,0/0,0,0,0/0,0,0,0/0,0,0,0")
	player.press(kb.ArrowLeft)
	player.expectMove(practice, game.Left)
	waitFor(player, best, strconv.Itoa(last.Score))
}

func TestGameOutlivesItsPage(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := play(t, s.url)
	last := player.move()

	player.reload()
	player.expectBoard(last)
	player.waitOnline()
	last = player.move()

	player.navigate("about:blank")
	player.newTab("later", s.url).expectBoard(last)
}

func TestTabsShowOneGame(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	first := play(t, s.url)
	second := first.newTab("second", s.url)
	second.waitOnline()

	second.expectBoard(first.move())
	first.expectBoard(second.move())
	first.expectBoard(second.startAt(middle))

	if stranger := visit(t, "stranger", s.url).board(); stranger.Game == first.board().Game {
		t.Errorf("another person got the player's game %s", stranger.Game)
	}
}
