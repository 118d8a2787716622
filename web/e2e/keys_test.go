package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// The modifiers of a key event, as DevTools numbers them.
const (
	altHeld = 1 << iota
	ctrlHeld
	metaHeld
	shiftHeld
)

// strike presses the physical key code, which the keyboard's layout reads as key.
func (p *page) strike(code, key string, modifiers int64) {
	p.tb.Helper()
	for _, phase := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeRawKeyDown, kb.KeyUp} {
		p.do(devtools(input.DispatchKeyEvent,
			input.DispatchKeyEventParams{Type: phase, Code: code, Key: key, Modifiers: modifiers}))
	}
}

// holdEnter presses Enter for so long that it repeats.
func (p *page) holdEnter() {
	p.tb.Helper()
	event := input.DispatchKeyEventParams{Type: kb.KeyDown, Code: "Enter", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13}
	for i := range 4 {
		event.AutoRepeat = new(i > 0)
		p.do(devtools(input.DispatchKeyEvent, event))
	}
	p.do(devtools(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kb.KeyUp, Code: "Enter", Key: "Enter"}))
}

// expectSameGame checks that nothing so far has ended the game of before.
func (p *page) expectSameGame(before board) {
	p.tb.Helper()
	p.waitAnswered()
	waitFor(p, element("#new-game")+".ariaBusy === null", true)
	p.reload()
	if got := p.board(); got.Game != before.Game {
		p.tb.Errorf("the game %+v gave way to %+v", before, got)
	}
}

func TestKeysGoByTheirPlace(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	letters := strings.Fields("KeyW KeyA KeyS KeyD KeyK KeyH KeyJ KeyL")
	for _, layout := range []struct {
		name, keys string
		modifiers  int64
	}{
		{"QWERTY", "w a s d k h j l", 0},
		{"Caps Lock", "W A S D K H J L", 0},
		{"Shift", "W A S D K H J L", shiftHeld},
		{"AZERTY", "z q s d k h j l", 0},
		{"Dvorak", ", a o e t d h n", 0},
		{"Russian", "ц ф ы в л р о д", 0},
		{"an input method", strings.Repeat("Process ", 8), 0},
	} {
		for i, key := range strings.Fields(layout.keys) {
			player.strike(letters[i], key, layout.modifiers)
		}
		player.expectSent(layout.name, "up", "left", "down", "right", "up", "left", "down", "right")
	}

	player.strike("Numpad4", "ArrowLeft", 0)
	player.expectSent("the number pad", "left")
	player.strike("KeyZ", "w", 0)
	player.waitVisible("#undo-dialog")
	player.expectSent("the W of AZERTY")
}

func TestShortcutsAndFieldsKeepTheirKeys(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	read[any](player, `window.taken = []; addEventListener("keydown", (e) => e.defaultPrevented && taken.push(e.code))`)

	for _, modifier := range []int64{ctrlHeld, altHeld, metaHeld, ctrlHeld | shiftHeld} {
		for _, letter := range []string{"A", "D", "L", "S", "N"} {
			player.strike("Key"+letter, letter, modifier)
		}
		player.strike("ArrowLeft", "ArrowLeft", modifier)
	}
	player.press(kb.Tab)
	player.expectSent("shortcuts")

	player.openDialog("new")
	player.click("#new-game summary")
	player.click(positionField)
	player.press("wasdn?", kb.ArrowLeft, "h")
	player.holdEnter()
	waitFor(player, element(positionField)+".value", "wasdnh\n\n\n\n?")
	player.expectSent("typing in a field")
	if taken := read[[]string](player, "taken"); len(taken) > 0 {
		t.Errorf("the page kept %q from the browser", taken)
	}
}

func TestGameKeysDoNotScroll(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap(), withViewport(360, 340))
	player.startAt(middle)
	read[any](player, `window.scrolls = 0; addEventListener("scroll", () => scrolls++)`)

	player.press(kb.ArrowDown, kb.ArrowRight, kb.ArrowDown)
	player.waitAnswered()
	player.waitAtRest()
	if n := read[int](player, "scrolls"); n > 0 {
		t.Errorf("the page scrolled %d times", n)
	}
	player.press(kb.PageDown) // The page is taller than the window, and other keys still scroll it.
	waitFor(player, "scrolls > 0", true)
}

func TestNoStrayKeyEndsAGame(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	player.startAt(middle)
	before := player.move()

	strays := []string{kb.Enter, " ", kb.Backspace, kb.Delete, kb.Home, kb.End, kb.Escape}
	for _, key := range append(strays, strings.Split("abcdefghijklmnopqrstuvwxyz0NR", "")...) {
		player.press(key)
		read[any](player, element("dialog[open]")+"?.close()")
	}
	player.expectSameGame(before)

	// A dialog that was dismissed leaves the focus on its button.
	player.openDialog("new")
	player.press(kb.Escape)
	player.waitHidden("#new-dialog")
	player.holdEnter()
	player.expectSameGame(before)
}

func TestEnterCarriesOn(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	finish := func(position string) board {
		start := player.startAt(position)
		player.press(kb.ArrowLeft)
		end := player.expectMove(start, game.Left)
		player.expectSent("the last move", "left")
		return end
	}

	going := finish("1024,1024,0/0,0,0/0,0,0")
	going.Status = "playing"
	player.holdEnter()
	player.expectBoard(going)
	player.expectSent("Enter after the win", "continue")

	for _, reloaded := range []bool{false, true} {
		lost := finish("0,8/32,16")
		if reloaded { // Now no button has the focus.
			player.reload()
			player.waitOnline()
		}
		player.holdEnter()
		player.expectNewGame(lost)
		player.expectSent(fmt.Sprintf("Enter after a loss (reloaded: %t)", reloaded), "new")
	}
}

func TestQuestionMarkShowsTheKeys(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withWiretap())
	for _, key := range []struct{ code, key string }{{"Slash", "?"}, {"Minus", "?"}, {"Slash", "Process"}} {
		player.strike(key.code, key.key, shiftHeld)
		player.waitText("#keys-dialog", "Enter")
		player.press(kb.ArrowLeft, kb.Escape)
		player.waitHidden("#keys-dialog")
	}
	player.expectSent("an arrow key in the dialog")
}
