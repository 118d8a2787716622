package web

import (
	"net/http"
	"testing"
	"time"
)

func TestSplitsCompareAGameWithTheBestRun(t *testing.T) {
	inCalendar(t, func(_ *testing.T, c calendar) {
		player := c.stranger()
		// run makes 128 with one pause, and returns the path of its splits.
		run := func(pause time.Duration) string {
			player.post("/games", "size", "6")
			player.get("/games/" + player.play(`data-moves="2"`).data("game") + "/splits").lacks("data-gap")
			time.Sleep(pause)
			return "/games/" + player.play(`data-v="7"`).data("game") + "/splits"
		}
		player.get(run(90*time.Second)).want(http.StatusOK, "<b>1:30.00</b>").lacks("data-gap")
		second := run(61230 * time.Millisecond)
		player.get(second).want(http.StatusOK, "<b>1:01.23</b>", "−0:28.77")
		c.stranger().get(second).want(http.StatusNotFound)
	})
}
