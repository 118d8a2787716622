package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// expectAllInView checks that the page does not scroll, and that no panel hides any of its contents.
func (p *page) expectAllInView(what string) {
	p.tb.Helper()
	expectSame(p.tb, "what overflows "+what, read[string](p, `[document.documentElement, ...document.querySelectorAll(".arena .panel, .result > div")]
		.filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).map((box) => box.className || "page").join()`), "")
}

func TestAnEventFitsAProjectorAndAPhone(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	host := visit(t, "host", s.url+"/races", withViewport(1024, 768), withStillness())
	host.click("[name=host]")
	expectSame(t, "the goal for a class", read[string](host, element("#goal")+".value"), "3m")
	host.submit(newRaceButton)
	race, code := read[string](host, "location.pathname"), read[string](host, element("#race-code")+".innerText")
	var class []*bot
	for i := range 12 {
		class = append(class, s.bot())
		class[i].post(race+"/join", url.Values{"name": {fmt.Sprint("A rather long name ", i)}})
	}
	join := func(name string) *page {
		p := visit(t, name, s.url+"/join", withViewport(360, 640), withStillness())
		p.fill("#code", strings.ToLower(code))
		p.submit("main button")
		p.fill("#name", name)
		p.submit(raceButton("join"))
		return p
	}
	rude, pupil := join("Rude"), join("Pupil")
	host.waitText("#roster", "14 of 200")
	host.submit(`[aria-label="Remove Rude"]`)
	host.submit("main .danger")
	rude.waitText("#starter", "has removed you")
	rude.waitHidden(".joining")
	host.expectAllInView("in the waiting room")

	pupil.click("#start-sound")
	host.submit(raceButton("start"))
	pupil.waitCountdown()
	for pupil.board().Score == 0 {
		pupil.move()
	}
	pupil.waitText("#nearby li", "Pupil")
	host.waitText("#standings tbody tr", "Pupil")
	host.waitText("#name-top0", "Pupil")
	waitFor(host, element("#board-top0")+".dataset.cells", pupil.board().Cells)
	host.expectAllInView("during the race")
	pupil.expectAllInView("on a phone")

	host.click("[data-dialog=end-dialog]")
	host.submit("#end-dialog .danger")
	host.waitText(".podium", "Pupil")
	expectSame(t, "whether the podium cuts a name", read[bool](host, `[...document.querySelectorAll(".podium bdi")].some((name) => name.scrollWidth > name.clientWidth)`), false)
	host.expectAllInView("at the end")
	pupil.waitText("#own-place", "No. 1 of 13")

	elsewhere := pupil.newTab("history", s.url+"/history")
	host.submit("#rematch button")
	pupil.waitText(".heading", "Round 2")
	elsewhere.waitText(raceBanner, "not started")
	next := read[string](host, "location.pathname")
	for i := range 187 {
		s.bot().post(next+"/join", url.Values{"name": {fmt.Sprint("A rather long name ", i)}})
	}
	host.waitText("#roster", "200 of 200")
	expectSame(t, "whether the waiting room scrolls", read[bool](host, element(".roll")+".scrollHeight > "+element(".roll")+".clientHeight"), false)
	host.submit(raceButton("start"))
	pupil.waitCountdown()
	pupil.move()
}

func TestASpectatorsCheerAndInvitationLeaveTheGameAlone(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withViewport(360, 640), withStillness())
	fan := player.invite("fan", withViewport(360, 640), withStillness())
	player.move()
	board, focus := player.rectOf("#board"), read[string](player, "document.activeElement.id")
	fan.click("button[data-cheer=flame]")
	player.waitText("#cheers", "1")
	expectSame(t, "whether the cheers are above the board", player.rectOf("#cheers").Bottom <= board.Top, true)
	fan.submit(".cheering form button")
	player.waitText(raceBanner, "invites you")
	expectSame(t, "whether the invitation takes a stray tap", read[bool](player, `(({ left, top }) =>
		!!document.elementFromPoint(left + 20, top + 10).closest("a"))(`+element("#race-banner")+".getBoundingClientRect())"), false)
	expectSame(t, "the board's place", player.rectOf("#board"), board)
	expectSame(t, "the focus", read[string](player, "document.activeElement.id"), focus)
	player.move()

	player.openDialog("share")
	player.click("#allow-cheers [name=cheers]")
	waitFor(player, element(raceBanner)+".textContent.trim()", "")
	player.click("#share-dialog summary")
	player.click("#bare-choices [name=score]")
	waitFor(player, `!!document.querySelector("#bare-choices iframe").contentDocument.querySelector("#score")`, true)
	expectSame(t, "the bare link", read[string](player, element("#bare-link")+".search"), "?score=on")
	waitFor(player, element("#audience")+".dataset.watchers", "0")
}

func TestAResultHasRoomForAClosedDoorOnALaptop(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	host, guest := s.bot(), s.bot()
	race := host.post("/races", url.Values{"name": {"A rather long name"}}).data("page")
	guest.post(race+"/join", nil)
	host.post(race+"/door", url.Values{"door": {"closed"}})
	host.post(race+"/start", nil)
	guest.post(race+"/leave", nil)
	host.post(race+"/rematch", nil)
	late := visit(t, "late", s.url+race, withViewport(1366, 650), withStillness())
	late.waitText("#rematch", "closed the race")
	late.expectAllInView("beside the notice")
}

func TestAnotherSiteCanFrameOnlyTheBareBoard(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url)
	link := player.watchLink()
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!DOCTYPE html><iframe src="%s"></iframe><iframe src="%[1]s/board"></iframe>`, link)
	}))
	t.Cleanup(other.Close)
	reader := visit(t, "reader", link+"/board")
	waitFor(reader, element("#board")+".dataset.cells", player.move().Cells)
	expectSame(t, "the background", read[string](reader, `[document.documentElement, document.body].map((box) => getComputedStyle(box).backgroundColor).join()`),
		"rgba(0, 0, 0, 0),rgba(0, 0, 0, 0)")

	reader.tolerate("frame-ancestors")
	reader.navigate("about:blank")
	waitFor(player, element("#audience")+".dataset.watchers", "0")
	reader.navigate(other.URL)
	player.waitText("#audience", "1 watching")
}
