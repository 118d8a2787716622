package ranks_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/webtest"
)

func TestTheEndingTellsTheRankThatTheLeaderboardShows(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		var scores []int
		for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
			scores = append(scores, scoreOf(c.Named(name, "size", "3").Finish()))
		}
		own := c.Stranger()
		own.Post("/games", "size", "3")
		end := own.Finish()
		time.Sleep(time.Second) // for the checks
		better, level := 0, 0
		for _, score := range scores {
			if score > scoreOf(end) {
				better++
			} else if score == scoreOf(end) {
				level++
			}
		}
		rank := "/games/" + end.Data("game") + "/rank"
		webtest.WantEqual(t, "the rank", own.Get(rank).Find(`No\. (\d) of all time if you add`), string(rune('1'+better)))
		c.Stranger().Get(rank).Want(http.StatusNotFound)

		board := own.Get("/leaderboard").Want(http.StatusOK, `data-do="3x3" rel="nofollow" aria-current`, "Fastest to 512", `href="/daily"`).Lacks("Fastest to 2048")
		above, _, _ := strings.Cut(string(board.Markup), "Not public")
		webtest.WantEqual(t, "the rows down to the player's", strings.Count(above, `<th scope="row">`), better+level+1)
		own.Get("/leaderboard?size=2x5").Want(http.StatusOK, "Fastest to 2048", "<details open")

		own.Command("undo")
		own.Finish()
		webtest.WantEqual(t, "the rank of an assisted game", own.Get(rank).Markup, "")
	})
}
