package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestTheEndingTellsTheRankThatTheLeaderboardShows(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		var scores []int
		for _, name := range []string{"A", "B", "C", "D", "E", "F"} {
			scores = append(scores, scoreOf(c.named(name, "size", "3").finish()))
		}
		own := c.stranger()
		own.post("/games", "size", "3")
		end := own.finish()
		better, level := 0, 0
		for _, score := range scores {
			if score > scoreOf(end) {
				better++
			} else if score == scoreOf(end) {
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
