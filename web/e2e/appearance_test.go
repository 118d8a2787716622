package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// systemSettings are the values of media features, by name.
type systemSettings map[string]string

// withSystem sets what the system asks of pages. It replaces all earlier settings.
func withSystem(settings systemSettings) pageOption {
	var params emulation.SetEmulatedMediaParams
	for name, value := range settings {
		params.Features = append(params.Features, &emulation.MediaFeature{Name: name, Value: value})
	}
	return devtools(emulation.SetEmulatedMedia, params)
}

// withStillness asks for reduced motion, which also spares a test the wait for animations.
func withStillness() pageOption { return withSystemTheme("light") }

// withSystemTheme is withStillness on a system that is "light" or "dark".
func withSystemTheme(theme string) pageOption {
	return withSystem(systemSettings{"prefers-color-scheme": theme, "prefers-reduced-motion": "reduce"})
}

// style returns the JavaScript for the computed value of a property.
func style(selector, property string) string {
	return "getComputedStyle(" + element(selector) + ")." + property
}

// shownTheme judges by the page's colour.
var shownTheme = style("html", "backgroundColor") + `.match(/\d+/)[0] < 128 ? "dark" : "light"`

func TestThemeFollowsTheSystemUntilOverridden(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	for _, step := range []struct{ choice, onLight, onDark string }{
		{"", "light", "dark"}, {"dark", "dark", "dark"}, {"light", "light", "light"}, {"system", "light", "dark"},
	} {
		if step.choice != "" {
			player.openDialog("menu")
			player.click("[name=theme][value=" + step.choice + "]")
			player.press(kb.Escape)
		}
		player.do(withSystemTheme("light"))
		waitFor(player, shownTheme, step.onLight)
		player.do(withSystemTheme("dark"))
		waitFor(player, shownTheme, step.onDark)
	}
}

func TestChosenThemeDoesNotFlash(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withSystemTheme("light"))
	player.openDialog("menu")
	player.click("[name=theme][value=dark]")
	waitFor(player, `fetch("/menu").then((r) => r.text()).then((html) => html.includes('data-theme="dark"'))`, true)

	// A page that is dark with no script at all is dark from its first paint.
	player.do(withoutJavaScript())
	player.reload()
	waitFor(player, shownTheme, "dark")
}

func TestReducedMotionIsHonoured(t *testing.T) {
	t.Parallel()
	// Counts every animation, of scripts or of style sheets, that takes any time.
	const countMotion = `window.motions = 0;
		for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => motions++);
		Element.prototype.animate = new Proxy(Element.prototype.animate, { apply(...call) {
			const animation = Reflect.apply(...call);
			if (animation.effect.getComputedTiming().endTime > 0) motions++;
			return animation;
		} })`
	player := play(t, startServer(t).url, withStillness(),
		devtools(cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: countMotion}))

	player.startAt("2,0/4,0")
	player.press(kb.ArrowLeft)
	player.waitText("#said", "Blocked")
	player.win()
	player.openDialog("new")
	player.click("#new-dialog .close")
	if got := read[int](player, "new Promise(requestAnimationFrame).then(() => motions)"); got != 0 {
		t.Errorf("%d animations ran, want none", got)
	}

	player.do(withSystem(systemSettings{"prefers-reduced-motion": "no-preference"}))
	before := player.startAt(middle)
	player.press(kb.ArrowLeft)
	player.expectMove(before, game.Left)
	waitFor(player, "motions > 0", true)
}

func TestForcedColoursKeepEveryShape(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withSystem(systemSettings{"forced-colors": "active"}))
	player.startAt("2,2048,0/0,16,0")
	player.openDialog("menu")

	// Backgrounds and shadows are gone, so only a line can show where a thing is.
	for _, selector := range []string{".stage", "#cells td", ".tile", ".tag", ".controls button", "#menu-dialog"} {
		if !read[bool](player, `((s) => ["borderTop", "outline"].some((line) =>
			s[line + "Style"] !== "none" && parseFloat(s[line + "Width"]) > 0))(getComputedStyle(`+element(selector)+"))") {
			t.Errorf("%s has neither border nor outline", selector)
		}
	}
	waitFor(player, style(`[data-v="4"]`, "color"), read[string](player, style("html", "color")))
	waitFor(player, style(".segments label:has(:checked)", "outlineStyle"), "solid")
	waitFor(player, style(".segments label:not(:has(:checked))", "outlineStyle"), "none")
}
