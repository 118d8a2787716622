package e2e

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// press sends real key events, with the key codes of a US keyboard. A key is a character or a
// constant of package kb. It does not wait for the server's answers.
func (p *page) press(keys ...string) {
	p.tb.Helper()
	for _, key := range keys {
		p.do(chromedp.KeyEvent(key))
	}
}

// aside is where the mouse comes from to click at s, so that this is not half of a double click.
func (s spot) aside() spot {
	const far = 100
	if s.Y < far {
		return spot{s.X, s.Y + far}
	}
	return spot{s.X, s.Y - far}
}

// click clicks the middle of an element, once it stands still and nothing covers it.
func (p *page) click(selector string) {
	p.tb.Helper()
	var at spot
	eventually(p.tb, func() (err error) {
		at, err = evaluate[spot](p, `((target, name) => {
			if (!target?.checkVisibility()) throw new Error("nothing to click at: " + name);
			if (document.getAnimations().some((a) => a.playState === "running" && a.effect.target.contains(target)))
				throw new Error("still moving: " + name);
			target.scrollIntoView({ block: "nearest", behavior: "instant" });
			const box = target.getBoundingClientRect();
			const at = { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
			if (!target.contains(document.elementFromPoint(at.X, at.Y))) throw new Error("covered: " + name);
			return at;
		})(`+element(selector)+", `"+selector+"`)")
		return err
	})
	from := at.aside()
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, from.X, from.Y), chromedp.MouseClickXY(at.X, at.Y))
}

// submit clicks an element and waits for the page that this loads.
func (p *page) submit(selector string) {
	p.tb.Helper()
	read[bool](p, "window.aboutToLeave = true")
	p.click(selector)
	waitFor(p, `!window.aboutToLeave && document.readyState === "complete"`, true)
}

// fill replaces the text of a field, as pasting does.
func (p *page) fill(selector, text string) {
	p.tb.Helper()
	p.click(selector)
	read[any](p, element(selector)+".select()")
	p.do(devtools(input.InsertText, input.InsertTextParams{Text: text}))
}

// choose picks an option of a select element with the arrow keys.
func (p *page) choose(selector, value string) {
	p.tb.Helper()
	read[any](p, element(selector)+".focus()")
	p.press(kb.Home)
	for range read[int](p, element(selector+` [value="`+value+`"]`)+".index") {
		p.press(kb.ArrowDown)
	}
}

// clipboard returns the copied text, by pasting it into a field of its own. All pages share it.
func (p *page) clipboard() string {
	p.tb.Helper()
	tab := p.newTab("clipboard", "data:text/html,<textarea></textarea>")
	defer tab.closeTab()
	tab.click("textarea")
	tab.do(devtools(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kb.KeyDown, Commands: []string{"paste"}}))
	return read[string](tab, element("textarea")+".value")
}
