package e2e

import (
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
	"live2048/game/coach"
)

const newRaceButton = "#new-race .primary"

func raceButton(action string) string { return `.sheet [action$="/` + action + `"] button` }

// getListed fills in the page of the player's name.
func (p *page) getListed(name string) {
	p.tb.Helper()
	p.fill("#name", name)
	p.click("[name=listed]")
	p.submit(`[action="/profile"] button`)
}

// waitSmallBoard waits until the small board in a slot, and its score, are those of want.
func (p *page) waitSmallBoard(slot int, want board) {
	p.tb.Helper()
	small := element("#board-" + strconv.Itoa(slot))
	waitFor(p, small+"?.dataset.cells", want.Cells)
	tiles := len(regexp.MustCompile(`[1-9]\d*`).FindAllString(want.Cells, -1))
	waitFor(p, "[..."+small+".children].filter((tile) => tile.checkVisibility()).length", tiles)
	waitFor(p, element("#score-"+strconv.Itoa(slot))+".innerText.replace(',', '')", strconv.Itoa(want.Score))
}

func TestLobbyFollowsAListedPlayer(t *testing.T) {
	t.Parallel()
	const name = "<b>Ada</b>"
	s := startServer(t)
	player := play(t, s.url, withStillness())
	player.move()
	lobby := visit(t, "lobby", s.url+"/watch", withStillness())
	waitFor(lobby, element("#board-coach")+".dataset.moves > 1", true)
	tv := visit(t, "tv", s.url+"/watch/tv", withStillness())
	tv.waitText("#mode", "The coach")

	profile := player.newTab("profile", s.url+"/profile")
	profile.getListed(name)
	lobby.waitSmallBoard(0, player.move())
	lobby.waitText("#who-0 a", name)
	lobby.waitHidden(".interlude")
	tv.waitText("#mode", name)
	moved := player.move()
	lobby.waitSmallBoard(0, moved)
	tv.expectBoard(moved)

	profile.getListed(name) // unticks the box
	lobby.waitVisible(".interlude")
	tv.waitText("#mode", "The coach")
}

func (p *page) enterDaily() {
	p.tb.Helper()
	p.submit(`[action="/daily"] button`)
	p.waitOnline()
}

// finishDaily plays the game to its end, and opens its results.
func (p *page) finishDaily() {
	p.tb.Helper()
	p.asBot().playOut("/ws")
	p.submit(".verdict .primary")
	p.waitVisible("#result")
}

// keepWithinOneDay waits for the next daily challenge if today's is about to end.
func keepWithinOneDay() {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < 3*time.Minute {
		time.Sleep(left)
	}
}

func TestTheDailyIsPlayedUnaidedAndKeepsTheOwnGame(t *testing.T) {
	t.Parallel()
	keepWithinOneDay()
	s := startServer(t)
	p := play(t, s.url, withStillness())
	own := p.move()
	p.visitPath("/daily")
	p.enterDaily()
	p.move()
	p.waitHidden("[data-assist]")
	p.press("t")
	p.waitText("#notice", "without undo, hints or autoplay")

	p.finishDaily()
	score := read[string](p, element(".ranks [data-own] .figure")+".innerText")
	p.waitText("#result", ": "+score+" points")
	p.waitText("#result", s.url+"/daily")
	p.waitHidden(`[action="/daily"]`)
	p.submit(`[action="/daily/leave"] button`)
	p.expectBoard(own)
}

func (p *page) waitCountdown() {
	p.tb.Helper()
	waitFor(p, element("#countdown")+"?.hidden", true)
	p.waitOnline()
}

// reach plays the coach's moves, the last of which makes the tile. Only that one is a key in the page.
func (p *page) reach(tile game.Tile) {
	p.tb.Helper()
	adviser := coach.New()
	socket := p.asBot().dial("/ws?game=" + p.board().Game)
	for {
		position := socket.shown.position(p.tb)
		advice, err := adviser.Advise(game.Standard, position)
		must(p.tb, err)
		if position.Slide(advice.Best).Board.Top() >= tile {
			p.expectBoard(socket.shown)
			p.press(arrows[advice.Best])
			return
		}
		_, err = socket.ask(advice.Best.String())
		must(p.tb, err)
	}
}

func TestAWholeRace(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := play(t, s.url, withStillness())
	own := ada.move()
	ada.visitPath("/races")
	ada.choose("#goal", "128")
	ada.fill("#name", "Ada")
	ada.submit(newRaceButton)
	link := read[string](ada, element("#race-link")+".href")
	join := func(name string, options ...pageOption) *page {
		p := visit(t, name, link, append(options, withStillness())...)
		p.fill("#name", name)
		p.submit(raceButton("join"))
		return p
	}
	bo, cy := join("Bo", screens[0].viewport()), join("Cy")
	watcher := visit(t, "watcher", link, withStillness())
	racers := []*page{ada, bo, cy}

	ada.waitText("#roster", "3 of 8")
	ada.submit(raceButton("start"))
	var boards []board
	for _, p := range racers {
		p.waitCountdown()
		boards = append(boards, p.move())
		expectSame(t, p.name+"'s board after the same move", p.board().Cells, boards[0].Cells)
	}
	for boards[1].Score <= boards[2].Score {
		boards[1] = bo.move()
	}
	bo.expectInView(screens[0], "4x4")
	bo.reload()
	bo.waitCountdown()
	bo.expectBoard(boards[1])
	boards[1] = bo.move()
	cy.waitSmallBoard(1, boards[1])
	for lane, b := range boards {
		watcher.waitSmallBoard(lane, b)
	}

	ada.reach(7)
	for _, p := range append(racers, watcher) {
		p.waitText(".result", "The winner is Ada")
		waitFor(p, `[...document.querySelectorAll(".gallery bdi")].map((name) => name.innerText).join()`, "Ada,Bo,Cy")
	}
	watcher.submit(".gallery .button")
	watcher.waitVisible(".replay")

	read[any](cy, element(raceButton("rematch"))+".focus()")
	bo.submit(raceButton("rematch"))
	cy.waitText("#rematch", "Join the rematch")
	cy.press(kb.Enter)
	bo.waitText("#roster", "Cy")
	ada.visitPath("/") // without "Back to your game"
	ada.expectBoard(own)
}
