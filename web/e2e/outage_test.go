package e2e

import (
	"errors"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

func TestPagesOutliveTheServer(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*server){"SIGTERM": (*server).terminate, "kill -9": (*server).kill} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t)
			player := play(t, s.url)
			spectator := player.invite("spectator")
			both := []*page{player, spectator}
			player.move()
			last := player.move()

			stop(s)
			for _, p := range both {
				p.tolerateOutage()
				p.waitOffline()
			}
			s.restart()
			for _, p := range both {
				p.waitOnline()
				p.expectBoard(last)
			}
			spectator.expectBoard(player.move())
			player.waitText("#audience", "1 watching")
		})
	}
}

// playThroughRelay starts a player whose network can fail, at a position where every key moves.
func playThroughRelay(t *testing.T) (*page, *relay, board) {
	t.Helper()
	network := startRelay(t, startServer(t))
	player := play(t, network.url)
	player.tolerateOutage()
	return player, network, player.startAt(middle)
}

// expectUnplayed checks that the game goes on from before, in the page and on the server.
func (p *page) expectUnplayed(before board) {
	p.tb.Helper()
	p.expectBoard(before)
	p.press(kb.ArrowUp)
	after := p.expectMove(before, game.Up)
	p.reload()
	p.expectBoard(after)
}

func TestKeysPressedOfflineAreRefused(t *testing.T) {
	t.Parallel()
	player, network, before := playThroughRelay(t)

	network.cut()
	player.waitOffline()
	player.press(kb.ArrowLeft, kb.ArrowDown)
	player.waitText("#notice", "that key was not played")
	player.expectBoard(before)

	network.restore()
	player.waitOnline()
	player.expectUnplayed(before)
}

func TestUnansweredKeysAreNotSentAgain(t *testing.T) {
	t.Parallel()
	player, network, before := playThroughRelay(t)

	network.blackhole()
	player.press(kb.ArrowLeft, kb.ArrowDown)
	network.cut()
	player.waitText("#notice", "your last keys may not have counted")
	player.expectBoard(before)

	network.restore()
	player.waitOnline()
	player.expectUnplayed(before)
}

func TestKeysInADeadSocketDoNotArriveLate(t *testing.T) {
	t.Parallel()
	player, network, before := playThroughRelay(t)

	network.blackhole()
	player.press(kb.ArrowLeft, kb.ArrowDown)
	player.waitOffline()
	player.expectBoard(before)

	network.restore()
	player.waitOnline()
	network.deliverLate()
	player.expectUnplayed(before)
}

func TestDeadIdleConnectionsDoNotKeepAPageOffline(t *testing.T) {
	t.Parallel()
	player, network, _ := playThroughRelay(t)
	network.setRoundTrip(200 * time.Millisecond) // so that each request takes a connection of its own
	read[any](player, `Promise.all([1, 2, 3, 4, 5, 6].map((n) => fetch("/healthz?" + n).then((r) => r.text()))).then(() => window.warm = true), 0`)
	waitFor(player, "window.warm === true", true)

	network.blackhole()
	player.press(kb.ArrowLeft)
	player.waitOffline()
	eventually(t, func() error {
		if network.refused.Load() == 0 {
			return errors.New("the page has not tried to come back")
		}
		return nil
	})
	network.restore()
	player.waitOnline()
}

func TestSpectatorNoticesADeadSocketOnWakingAndCatchesUp(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	network := startRelay(t, s)
	player := play(t, s.url)
	spectator := visit(t, "spectator", network.url+player.watchLink()[len(s.url):])
	spectator.tolerateOutage()
	spectator.waitOnline()

	network.blackhole()
	player.move()
	missed := player.move()
	read[bool](spectator, `document.dispatchEvent(new Event("visibilitychange"))`)
	spectator.waitOffline()

	network.restore()
	spectator.waitOnline()
	spectator.expectBoard(missed)
}
