package web

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestTheEndingTellsTheRankThatTheLeaderboardShows(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		var scores []int
		for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
			scores = append(scores, c.named(name, "size", "3").finish().score())
		}
		own := c.stranger()
		own.post("/games", "size", "3")
		end := own.finish()
		better, level := 0, 0
		for _, score := range scores {
			if score > end.score() {
				better++
			} else if score == end.score() {
				level++
			}
		}
		rank := "/games/" + end.data("game") + "/rank"
		wantEqual(t, "the rank", own.get(rank).find(`No\. (\d) of all time, if listed`), string(rune('1'+better)))
		c.stranger().get(rank).want(http.StatusNotFound)

		board := own.get("/leaderboard").want(http.StatusOK, `value="3x3" selected`, `href="/daily"`).lacks("Fastest to 2048")
		above, _, _ := strings.Cut(string(board.markup), "If listed")
		wantEqual(t, "the rows down to the player's", strings.Count(above, `<th scope="row">`), better+level+1)
		own.get("/leaderboard?size=2x5").want(http.StatusOK, "Fastest to 2048")

		own.command("undo")
		own.finish()
		wantEqual(t, "the rank of an assisted game", own.get(rank).markup, "")
	})
}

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
