package e2e

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// A scene is one thing that the site can show.
type scene struct {
	name  string
	path  string      // where it starts, or watched, or onward
	reach func(*page) // what leads to it from there, if anything
}

const (
	watched = "/watch/…" // the player's link, which shows them what any spectator sees
	onward  = "…"        // wherever the scene before has ended
)

// scenes lists every page, dialog and state. They share one player, and are visited in order.
var scenes = []scene{
	{"spectator", watched, nil},
	{"game", "/", nil},
	{"new game dialog", "/", func(p *page) { p.move(); p.submitBadPosition() }},
	{"undo dialog", "/", func(p *page) { p.press("z"); p.waitVisible("#undo-dialog") }},
	{"hint dialog", "/", func(p *page) { p.press("t"); p.waitVisible("#hint-dialog") }},
	{"autoplay dialog", "/", func(p *page) { p.press("p"); p.waitVisible("#autoplay-dialog") }},
	{"share dialog", "/", func(p *page) {
		p.openDialog("share")
		p.click("details:has(#replace-link) summary")
		p.click("#share-dialog summary")
	}},
	{"menu dialog", "/", func(p *page) { p.openDialog("menu") }},
	{"keys dialog", "/", func(p *page) { p.press("?"); p.waitVisible("#keys-dialog") }},
	{"arrows", "/", func(p *page) { p.openDialog("menu"); p.click("[name=arrows]"); p.press(kb.Escape) }},
	{"clock", "/", func(p *page) {
		p.openDialog("menu")
		p.click("#settings summary")
		p.click("[name=clock]")
		p.press(kb.Escape)
	}},
	{"every tile", "/", func(p *page) { p.startAt(rising(5, 8, 1, 40) + "/0,0,0,0,0,0,0,0") }},
	{"hint", "/", func(p *page) { p.startAt(middle); p.press("t"); p.waitVisible("#hint p") }},
	{"autoplay", "/", func(p *page) { p.press("p"); p.click("dialog [value='auto 1']"); p.waitVisible("#stop") }},
	{"win", "/", (*page).win},
	{"spectator of a win", watched, nil},
	{"loss", "/", func(p *page) { p.startAt("2,4/8,16"); p.waitVisible(".verdict") }},
	{"spectator of a loss", watched, nil},
	{"history", "/", func(p *page) { p.lose(); p.lose(); p.visitPath("/history") }},
	{"replay", "/history", func(p *page) { p.submit(".cover"); p.click(".deck summary") }},
	{"device link", "/profile", func(p *page) { p.submit(deviceButton) }},
	{"recovery code", "/recovery", func(p *page) { p.submit("main .primary") }},
	{"signing in", "/recover", nil},
	{"refused import", "/import", func(p *page) { p.submit(importButton) }},
	{"review by a level", "/", (*page).reviewByLevel},
	{"review", "/", (*page).reviewBlunder},
	{"retry", onward, func(p *page) { p.submit("[href*=mistakes]"); p.press(kb.ArrowLeft); p.waitVisible("#marks i") }},
	{"lessons", "/learn", nil},
	{"lesson", "/learn/corner?try=left", nil},
	{"puzzle", "/puzzles/1", nil},
	{"drill", "/learn/drills/fold", nil},
	{"progress", "/learn/progress", nil},
	{"analysis", "/analysis", nil},
	{"new tile", "/analysis?slid=left", nil},
	{"editor", "/analysis?edit=yes", nil},
	{"empty lobby", "/watch", nil},
	{"empty TV", "/watch/tv", nil},
	{"name", "/profile", func(p *page) { p.getListed("Ada"); p.click(".panel summary") }},
	{"public page", "/profile", func(p *page) { p.submit("#public-name a") }},
	{"lobby", "/watch", func(p *page) { p.playElsewhere(); p.waitVisible(".cover") }},
	{"leaderboard", "/leaderboard?size=2", func(p *page) { p.waitVisible(".ranks"); p.click("#checked summary") }},
	{"daily", "/daily", nil},
	{"daily game", onward, (*page).enterDaily},
	{"daily result", onward, (*page).finishDaily},
	{"new race", "/races", nil},
	{"waiting room", onward, func(p *page) { p.submit(newRaceButton); p.addAbsentRival() }},
	{"race", onward, func(p *page) { p.submit(raceButton("start")); p.waitCountdown() }},
	{"leave dialog", onward, func(p *page) { p.openDialog("leave") }},
	{"race after leaving", onward, func(p *page) { p.openDialog("leave"); p.submit("#leave-dialog .danger") }},
	{"standings", onward, func(p *page) { p.submit(".onward a") }},
	{"race against the coach", "/races", func(p *page) {
		p.submit(".levels button")
		p.waitCountdown()
		// The countdown is over sooner than an audit, so it is brought back.
		read[any](p, "void Object.assign("+element("#countdown")+`, { hidden: false, textContent: "3" })`)
	}},
	{"event", "/races", func(p *page) {
		p.click("[name=host]")
		p.submit(newRaceButton)
		read[any](p, `fetch(location.href + "/join", { method: "POST", credentials: "omit", redirect: "manual" })`)
		p.waitText("#roster", "1 of")
		p.navigate(strings.Replace(read[string](p, "location.href"), "/races/", "/events/", 1))
	}},
	{"member", onward, func(p *page) { p.submit("[href*=members]") }},
	{"refused race code", "/join?code=nobody", nil},
	{"challenge", "/", func(p *page) {
		p.visitPath("/history?size=2")
		p.submit(".cover")
		p.submit("[action$=challenge] button")
	}},
	{"chance", "/watch/tv?chance=on", nil},
	{"undo page", "/undo", nil},
	{"new game page", "/new", nil},
	{"share page", "/share", nil},
	{"menu page", "/menu", nil},
	{"keys page", "/keys", nil},
	{"about", "/about", nil},
	{"error page", "/nowhere", nil},
}

func (p *page) submitBadPosition() {
	p.tb.Helper()
	p.openDialog("new")
	p.click("#new-game summary")
	p.click(positionField)
	p.press("3", "/", "3")
	p.click(startButton)
	p.waitVisible("#new-game .refusal")
}

// playElsewhere keeps a game going in another tab.
func (p *page) playElsewhere() {
	p.tb.Helper()
	tab := p.newTab("game", read[string](p, "location.origin"))
	tab.tolerateOutage()
	tab.waitOnline()
	tab.startAt(middle)
	tab.move()
}

// addAbsentRival enters a new player, who never opens the race.
func (p *page) addAbsentRival() {
	p.tb.Helper()
	read[any](p, `fetch(location.href + "/join", { method: "POST", credentials: "omit", redirect: "manual" })`)
	p.waitText("#roster", "2 of 8")
}

// axeSource returns axe-core, as .ci/run installs it.
func axeSource(t *testing.T) string {
	t.Helper()
	chromium(t)
	source, err := os.ReadFile("../../.ci/node_modules/axe-core/axe.min.js")
	if errors.Is(err, fs.ErrNotExist) && os.Getenv("CI") != "true" {
		t.Skip(`axe-core is not installed: run "npm ci" in .ci`)
	}
	must(t, err)
	return string(source)
}

func TestAxeFindsNoViolation(t *testing.T) {
	t.Parallel()
	axe := axeSource(t)
	network := startRelay(t, startServer(t))
	player := play(t, network.url, withStillness())
	player.tolerate("status of 40")
	link := player.watchLink()

	for _, s := range scenes {
		url := network.url + s.path
		if s.path == watched {
			url = link
		}
		if s.path == onward || read[string](player, "location.href") == url {
			player.press(kb.Escape) // closes the dialog of the scene before
		} else {
			player.navigate(url)
		}
		if read[bool](player, "!!"+element("[data-socket], [data-gallery]")) {
			player.waitOnline()
		}
		if s.reach != nil {
			s.reach(player)
		}
		player.audit(axe, s.name)
	}

	stranger := visit(t, "stranger", player.deviceLink(), withStillness())
	stranger.audit(axe, "device confirmation")
	stranger.visitPath("/history")
	stranger.audit(axe, "empty history")

	player.navigate(network.url)
	player.startAt(middle)
	player.tolerateOutage()
	network.cut()
	player.waitOffline()
	player.press(kb.ArrowLeft)
	player.waitVisible("#notice")
	player.audit(axe, "offline")
}

// audit runs axe-core's default rules. The themes differ in colour alone, so only the rules about
// colour run twice.
func (p *page) audit(axe, name string) {
	p.tb.Helper()
	if !read[bool](p, `"axe" in window`) {
		read[any](p, axe+"\n;null")
	}
	for theme, options := range map[string]string{"light": "", "dark": `runOnly: ["color-contrast", "link-in-text-block"]`} {
		p.do(withSystemTheme(theme))
		waitFor(p, shownTheme, theme)
		violations := read[[]string](p, `axe.run({ preload: false, resultTypes: ["violations"], `+options+` })
			.then(({ violations }) => violations.flatMap(({ id, nodes }) =>
				nodes.map((node) => id + " at " + node.target + ": " + node.failureSummary)))`)
		for _, violation := range violations {
			p.tb.Errorf("%s, %s theme: %s", name, theme, violation)
		}
	}
}
