package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

const fastPace = time.Second / 20

// playWithJitter starts a player whose round trip varies between 100 and 260 ms.
func playWithJitter(t *testing.T, s *server, position string) *page {
	t.Helper()
	network := startRelay(t, s)
	player := play(t, network.url, withWiretap())
	player.startAt(position)
	network.setRoundTrip(100 * time.Millisecond)
	network.setJitter(80 * time.Millisecond)
	return player
}

// expectNoBacklog checks that the tiles were never further from rest than one slide and one pop.
func expectNoBacklog(t *testing.T, f film) {
	t.Helper()
	const oneMove = 100 + 200 + 1 // ms
	for _, frame := range f.Frames {
		if frame.Backlog > oneMove {
			t.Fatalf("at move %d, %.0f ms of animation were still to come", frame.Moves, frame.Backlog)
		}
	}
}

func TestTwentyKeysASecond(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := playWithJitter(t, s, middle)

	// Some keys repeat, so that some are likely to be blocked.
	keys := slices.Repeat(append(circling(7), game.Right, game.Right, game.Up), 4)
	f := player.record(func() {
		player.pressAtPace(keys, fastPace)
		player.waitAnswered()
	})
	player.played(f, keys)
	expectNoBacklog(t, f)

	drawn := player.board()
	player.navigate(s.url)
	player.expectBoard(drawn)
}

func TestTwentyKeysASecondWhileAnotherTabMoves(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	// No line of this board fills up, so a key always moves after its opposite.
	player := playWithJitter(t, s, strings.Repeat("0,0,0,0,0,0,0,0/", 6)+"0,0,0,512,1024,0,0,0/0,0,0,0,0,0,0,0")
	other := player.newTab("other", s.url)
	other.waitOnline()

	const rounds = 6
	f := player.record(func() {
		for i := range rounds {
			player.pressAtPace([]game.Direction{game.Left, game.Right, game.Left, game.Right}, fastPace)
			other.press([]string{kb.ArrowUp, kb.ArrowDown}[i%2])
		}
		player.waitAnswered()
		other.waitAnswered()
	})
	expectNoBacklog(t, f)

	other.reload()
	stored := other.board()
	if stored.Moves != 5*rounds {
		t.Errorf("%d moves were played, want %d", stored.Moves, 5*rounds)
	}
	player.expectBoard(stored)
}

func TestSlideIsCorrectedWhenAnotherTabGetsInFirst(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	network := startRelay(t, s)
	player := play(t, network.url)
	other := player.newTab("other", s.url)
	other.waitOnline()
	before := other.startAt(merging)
	player.expectBoard(before)

	network.blackhole()
	player.press(kb.ArrowLeft)
	other.press(kb.ArrowDown)
	between := other.expectMove(before, game.Down)
	network.deliverLate()
	other.expectBoard(player.expectMove(between, game.Left))
}

// The page has no new socket yet that could displace the old one, so only the key's age tells.
func TestKeyHeldUpForSecondsIsNotPlayed(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	network := startRelay(t, s)
	player := play(t, network.url)
	player.tolerateOutage()
	player.tolerate("status of 400") // The page asks with a plain request why it has no socket.
	before := player.startAt(middle)
	spectator := visit(t, "spectator", s.url+strings.TrimPrefix(player.watchLink(), network.url))
	const present = `document.querySelector("#presence").hasAttribute("data-online")`
	waitFor(spectator, present, true)

	network.blackhole()
	player.press(kb.ArrowLeft)
	player.waitOffline()
	player.expectBoard(before)

	player.navigate("about:blank") // Or a retry that waits in a stalled connection would bring it back online.
	network.deliverLate()
	waitFor(spectator, present, false) // The server has read the old socket to its end.
	player.navigate(s.url)
	player.expectBoard(before)
}
