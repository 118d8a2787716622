package e2e

import (
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// In merging, a move left makes a 16 of the two 8s, and the 64 crosses the board.
const merging = "0,8,0,8/0,0,0,64/0,0,0,0/0,0,0,0"

func TestSlideStartsBeforeTheAnswer(t *testing.T) {
	t.Parallel()
	player, network, _ := playThroughRelay(t)
	before := player.startAt(merging)

	network.blackhole()
	player.press(kb.ArrowLeft)
	waitFor(player, lookAtBoard+".Drawn", "8+8,0,0,0/64,0,0,0/0,0,0,0/0,0,0,0")
	network.deliverLate()
	player.expectMove(before, game.Left)
}

// Here the test moves the animations by hand, so it does not depend on which frames get drawn.
func TestMergedAndNewTilesWaitForTheSlide(t *testing.T) {
	t.Parallel()
	player, network, _ := playThroughRelay(t)
	player.startAt(merging)
	player.waitAtRest()
	read[any](player, `{
		const board = document.querySelector("#board");
		const all = () => board.getAnimations({ subtree: true });
		new MutationObserver(() => {
			for (const a of all().filter((a) => a.playState !== "paused")) a.pause(), (a.currentTime = 0);
		}).observe(board, { subtree: true, childList: true, attributes: true });
		window.shownAfter = (ms) => {
			for (const a of all()) a.currentTime += ms;
			return [...board.children].filter((tile) => getComputedStyle(tile).opacity > 0).length;
		};
	}`)
	expectShown := func(ms string, want int) {
		t.Helper()
		if got := read[int](player, "shownAfter("+ms+")"); got != want {
			t.Fatalf("%s ms later %d tiles show, want %d", ms, got, want)
		}
	}

	network.blackhole()
	player.press(kb.ArrowLeft)
	expectShown("30", 3)
	network.deliverLate()
	waitFor(player, element("#board")+".dataset.moves", "1")
	expectShown("65", 3)
	expectShown("10", 5) // The slide took 100 ms. The 8s are still there, beneath the 16.
}

func TestEveryFrameOfAMove(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	player := play(t, network.url)
	// The answer comes at the start of the slide, during it, and after it.
	for _, roundTrip := range []time.Duration{0, 50 * time.Millisecond, 200 * time.Millisecond} {
		network.setRoundTrip(0)
		before := player.startAt(merging)
		network.setRoundTrip(roundTrip)
		f := player.record(func() {
			player.press(kb.ArrowLeft)
			player.expectMove(before, game.Left)
		})
		if f.effectOn("tile", "translate") == nil {
			t.Errorf("at %v the tiles jumped, with no slide", roundTrip)
		}
		for i, frame := range f.Frames[1:] {
			if fault := faultInMerging(f.Frames[i], frame, f.Frames[len(f.Frames)-1]); fault != "" {
				t.Errorf("at %v, %.0f ms after the key, %s: %+v", roundTrip, frame.Time-f.Keys[0], fault, frame.Tiles)
			}
		}
	}
}

// faultInMerging judges one frame of the move left from merging.
func faultInMerging(previous, frame, last still) string {
	goal := func(text string) sprite {
		return last.Tiles[slices.IndexFunc(last.Tiles, func(tile sprite) bool { return tile.Text == text })]
	}
	goals := map[string]sprite{"8": goal("16"), "64": goal("64")}
	solid := map[string]int{}
	var sliding, entering bool
	for _, tile := range frame.Tiles {
		if tile.Opacity == 1 {
			solid[tile.Text]++
		}
		if was, ok := previous.find(tile.Serial); ok && tile.advance(was, game.Left) < -0.5 {
			return "a tile went back"
		}
		if end, slides := goals[tile.Text]; slides {
			sliding = sliding || tile.distance(end) > end.Width/10
		} else {
			entering = entering || tile.Opacity > 0
		}
	}
	switch {
	case solid["64"] != 1 || (solid["8"] != 2 && solid["16"] != 1):
		return "a tile flickered"
	case sliding && entering:
		return "a tile showed before the slide had ended"
	}
	return ""
}

// filmKey films one key at a position, and fails if anything but transforms and opacity is animated.
func (p *page) filmKey(position, key string) film {
	p.tb.Helper()
	p.startAt(position)
	f := p.record(func() {
		p.press(key)
		p.waitAnswered()
	})
	for _, e := range f.Effects {
		for property := range e.Values {
			if !slices.Contains([]string{"translate", "rotate", "scale", "transform", "opacity"}, property) {
				p.tb.Errorf("%s animates %s", e.Target, property)
			}
		}
	}
	return f
}

// textsOf returns the text of each element that an effect took through this value of a property.
func (f film) textsOf(property, value string) []string {
	var texts []string
	for _, e := range f.Effects {
		if slices.Contains(e.Values[property], value) {
			texts = append(texts, e.Text)
		}
	}
	return texts
}

func TestEffects(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())

	blocked := player.filmKey("2,0,0/4,0,0/8,0,0", kb.ArrowLeft)
	if got := blocked.effectOn("board", "translate"); len(blocked.Effects) != 1 || len(got) != 3 || got[1][0] != '-' {
		t.Errorf("a blocked move has the effects %+v, want only a nudge to the left and back", blocked.Effects)
	}

	merge := player.filmKey(merging, kb.ArrowLeft)
	if popped := merge.textsOf("scale", "1.16"); !slices.Equal(popped, []string{"16"}) {
		t.Errorf("%q popped, want the merged 16", popped)
	}
	if floated := merge.textsOf("translate", "0px -90%"); !slices.Equal(floated, []string{"+16"}) {
		t.Errorf("%q floated, want the gain of +16", floated)
	}
	if merge.effectOn("board", "translate") != nil {
		t.Error("a move that was not blocked nudged the board")
	}
	waitFor(player, element(".gain")+" === null", true)

	win := player.filmKey("1024,1024,0/0,0,0/0,0,0", kb.ArrowLeft)
	if !slices.Contains(win.textsOf("scale", "1.35"), "2048") ||
		win.effectOn("confetti", "transform") == nil || win.effectOn("actions", "scale") == nil {
		t.Errorf("the win has the effects %+v, want a swelling tile, confetti and the verdict", win.Effects)
	}

	if loss := player.filmKey("0,8/32,16", kb.ArrowLeft); loss.effectOn("actions", "scale") == nil {
		t.Errorf("a loss has the effects %+v, want the buttons to grow", loss.Effects)
	}
	player.filmKey(middle, "?")
}

func TestKeysDoNotWaitForAnimations(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	player.startAt(middle)
	setSpeed := func(rate float64) {
		player.do(devtools(animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: rate}))
	}

	keys := circling(8)
	player.played(player.record(func() {
		setSpeed(0)
		player.pressAtPace(keys, 0)
		player.waitAnswered()
		setSpeed(1)
	}), keys)
	player.board()
}
