package games_test

import (
	"net/http"
	"testing"
	"time"

	"live2048/web/internal/webtest"
)

func TestSplitsCompareAGameWithTheBestRun(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		player := c.Stranger()
		// run makes 128 with one pause, and returns the path of its splits.
		run := func(pause time.Duration) string {
			player.Post("/games", "size", "6")
			player.Get("/games/" + player.Play(`data-moves="2"`).Data("game") + "/splits").Lacks("data-gap")
			time.Sleep(pause)
			return "/games/" + player.Play(`data-v="7"`).Data("game") + "/splits"
		}
		player.Get(run(90*time.Second)).Want(http.StatusOK, "<b>1:30.00</b>").Lacks("data-gap")
		second := run(61230 * time.Millisecond)
		player.Get(second).Want(http.StatusOK, "<b>1:01.23</b>", "−0:28.77")
		c.Stranger().Get(second).Want(http.StatusNotFound)
	})
}
