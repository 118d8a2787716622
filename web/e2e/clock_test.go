package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
)

// withSettableClocks lets a test shift the page's Date.now and performance.now.
func withSettableClocks() pageOption {
	return devtools(cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.shifts = { date: 0, awake: 0 };
			for (const [name, clock] of [["date", Date], ["awake", performance]]) {
				const now = clock.now.bind(clock);
				clock.now = () => now() + shifts[name];
			}`,
	})
}

// expectStopwatch waits until the stopwatch shows the time since a moment, to within two seconds.
func (p *page) expectStopwatch(since time.Time) {
	p.tb.Helper()
	eventually(p.tb, func() error {
		minutes, seconds, _ := strings.Cut(read[string](p, element("#stopwatch")+".textContent"), ":")
		shown, err := time.ParseDuration(minutes + "m" + seconds + "s")
		if want := time.Since(since); err == nil && (shown == 0 || (shown-want).Abs() > 2*time.Second) {
			return fmt.Errorf("the stopwatch shows %v, want %v", shown, want)
		}
		return err
	})
}

func TestTheDevicesClockChangesNothing(t *testing.T) {
	t.Parallel()
	for name, blocked := range map[string]bool{"socket": false, "plain requests": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, blocking := startFirewall(t, startServer(t), isSocket, refuse)
			blocking.Store(blocked)
			player := play(t, address, withSettableClocks())
			player.tolerate("/ws?tab=")
			read[any](player, `document.documentElement.dataset.clock = "on"`)
			player.move()
			// Only a key that follows such a pause can be taken for a late one.
			waitFor(player, element("#stopwatch")+`.textContent > "0:04"`, true)

			for _, change := range []string{
				"shifts.date -= 3600e3",           // set back
				"shifts.date += 30 * 24 * 3600e3", // set forward
				"shifts.awake -= 20e3",            // after sleep, only this clock is behind
			} {
				read[any](player, change)
				player.move()
				before := player.board()
				read[any](player, change)
				player.openDialog("new")
				read[any](player, element("#new-game")+".requestSubmit()")
				player.expectNewGame(before)
				player.waitHidden("#new-dialog")

				player.move()
				since, err := strconv.ParseInt(read[string](player, element("#timing")+".dataset.since"), 10, 64)
				must(t, err)
				read[any](player, change+", new Promise(requestAnimationFrame)")
				player.expectStopwatch(time.UnixMilli(since))
			}
		})
	}
}

func TestARacesClockFollowsSleepButNotTheDate(t *testing.T) {
	t.Parallel()
	player := play(t, startServer(t).url, withSettableClocks())
	player.hostRace()
	player.addAbsentRival()
	read[any](player, element(raceButton("start"))+".form.requestSubmit()")
	player.waitText("#clock", "29:")

	// The clock's text is made anew five times a second.
	const shownNext = `new Promise((resolve) => { clock.textContent = ""; new MutationObserver(() => resolve(clock.textContent)).observe(clock, { childList: true }) })`
	for _, change := range []string{"shifts.date -= 3600e3", "shifts.date += 4200e3"} {
		expectWords(t, "the clock after "+change, read[string](player, change+", "+shownNext), "29:")
	}
	read[any](player, "shifts.awake -= 600e3, "+shownNext) // as after ten minutes of sleep
	player.waitText("#clock", "29:")
}
