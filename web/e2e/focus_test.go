package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func (p *page) waitFocus(selector string) {
	p.tb.Helper()
	waitFor(p, `document.activeElement.matches("`+selector+`")`, true)
}

// tabThrough presses Tab until the focus has been everywhere, and expects a ring at every stop.
func (p *page) tabThrough(within string) {
	p.tb.Helper()
	type stop struct {
		HTML          string
		Last, Visible bool
	}
	for {
		p.press(kb.Tab)
		at := read[stop](p, `((focused) => {
			const { outlineStyle, outlineWidth } = getComputedStyle(focused);
			const { x, y, width, height } = focused.getBoundingClientRect();
			const uncovered = focused.contains(document.elementFromPoint(x + width / 2, y + height / 2));
			const stops = [...`+element(within)+`.querySelectorAll("button")].filter((b) => b.checkVisibility());
			return {
				HTML: focused.cloneNode().outerHTML,
				Last: focused === stops.at(-1),
				Visible: outlineStyle !== "none" && parseFloat(outlineWidth) >= 2 && uncovered,
			};
		})(document.activeElement)`)
		if !at.Visible {
			p.tb.Fatalf("in %s the focus cannot be seen on %s", within, at.HTML)
		}
		if at.Last {
			return
		}
	}
}

func TestFocusIsVisibleAndDialogsReturnIt(t *testing.T) {
	t.Parallel()
	// On this screen the dialogs scroll, under their buttons.
	player := play(t, startServer(t).url, withStillness(), withViewport(568, 320))
	player.tabThrough("main")

	for _, name := range []string{"new", "share", "menu"} {
		opener, dialog := ".controls [data-dialog="+name+"-dialog]", "#"+name+"-dialog"
		read[any](player, element(opener)+".focus()")
		player.press(kb.Enter)
		player.waitFocus(dialog + " *")
		player.tabThrough(dialog)
		player.press(kb.Enter) // on the button that closes it
		player.waitFocus(opener)

		player.press(kb.Enter)
		player.waitFocus(dialog + " *")
		player.press(kb.Escape)
		player.waitFocus(opener)
	}

	read[any](player, element("#surface")+".focus()")
	player.press("?")
	player.waitFocus("#keys-dialog *")
	player.press(kb.Escape)
	player.waitFocus("#surface")
}

func TestFocusFollowsTheGame(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withStillness())

	player.win()
	player.waitFocus("[value=continue]")
	player.press(kb.Enter)
	player.waitFocus("#surface")

	player.startAt("0,8/32,16")
	player.press(kb.ArrowLeft)
	player.waitFocus("#outcome [value=new]")
	player.press(kb.Enter)
	player.waitFocus("#surface")

	player.openDialog("new")
	player.click(startButton)
	player.waitFocus("#surface")
}
