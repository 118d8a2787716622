package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"
)

// wantNoAdvice checks that no page of a game leads the coach to the board that a frame shows.
func wantNoAdvice(v *visitor, frame markup) {
	v.t.Helper()
	replay, board := "/games/"+frame.data("game"), frame.data("cells")
	for _, part := range []string{"", "/judgement"} {
		v.get(replay+part).want(http.StatusOK, "the coach gives no advice").lacks(`class="figures"`, "&line=")
	}
	v.awaitReview(replay)
	for _, part := range []string{"", "/frames", "/review", "/mistakes"} {
		v.get(replay+part).lacks("position="+board, "position="+url.QueryEscape(board))
	}
}

func TestAWinHasAReviewUntilItIsPlayedOn(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g, reader := c.named("Ada", "size", "8"), c.stranger()
		won := g.play(`data-status="won"`)
		replay := "/games/" + won.data("game")
		g.get("/").want(http.StatusOK, replay+"/review")
		reader.get(g.watchPath()).want(http.StatusOK).lacks("/review")

		g.awaitReview(replay).want(http.StatusOK, "This game was won, with 2048").lacks("was lost", "not lost", "threw", "Lost the game")
		wantEqual(t, "the result", jsonReview(g.visitor, replay).Result, "won")
		wantNoAdvice(g.visitor, won)
		reader.get(replay).want(http.StatusOK).lacks("/review", `id="judgement"`)
		for _, part := range []string{"/review", "/mistakes", "/judgement", "/timeline"} {
			reader.get(replay + part).want(http.StatusForbidden)
		}
		g.get("/").want(http.StatusOK).lacks("Assisted")

		g.command("continue")
		for _, part := range []string{"/review", "/mistakes", "/judgement", "/timeline"} {
			g.get(replay + part).want(http.StatusForbidden)
		}
		g.command("new")
		g.awaitReview(replay).want(http.StatusOK, "This game was won")
	})
}

func TestALeftGameHasAReviewUntilItIsResumed(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g := c.named("Ada")
		last := g.play(`data-moves="5"`)
		replay := "/games/" + last.data("game")
		g.get(replay + "/review").want(http.StatusForbidden)
		g.post("/daily").want(http.StatusSeeOther)
		g.get(replay + "/review").want(http.StatusForbidden) // it only waits
		g.command("new")
		g.command("new")

		g.awaitReview(replay).want(http.StatusOK, "This game was left unfinished", "5 moves").lacks("was lost", "not lost", "threw")
		wantEqual(t, "the result", jsonReview(g.visitor, replay).Result, "unfinished")
		wantNoAdvice(g.visitor, last)
		g.get(replay+"?move=4").want(http.StatusOK, "Move 4: ", `class="figures"`)
		c.stranger().get(replay + "/review").want(http.StatusNotFound)

		g.post(replay + "/resume").want(http.StatusSeeOther)
		g.get(replay + "/review").want(http.StatusForbidden)
		g.get(replay).want(http.StatusOK).lacks(`id="judgement"`)
		time.Sleep(time.Second)
		g.play(`data-moves="7"`)
		g.command("new")
		g.awaitReview(replay)
		stored, err := c.server.store.GameByKey(t.Context(), last.data("game"))
		check(t, err)
		report, err := c.server.reviews.Kept(t.Context(), &stored)
		check(t, err)
		wantEqual(t, "whether the new review reaches the seventh move", report.Graph[len(report.Graph)-1].Moves > 6, true)
	})
}

func TestAChartHasNoChanceOfAPositionThatCounts(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		g := c.named("Ada")
		key := g.play(`data-moves="2"`).data("game")
		g.command("new")
		stored, err := c.server.store.GameByKey(t.Context(), key)
		check(t, err)
		g.awaitReview("/games/" + key)

		// The last new tile seldom makes the chance fall, so the kept report is given such a fall.
		kept, err := c.server.store.Review(t.Context(), &stored)
		check(t, err)
		edition, _, _ := strings.Cut(string(kept), "{")
		fall := `{"Decisive":true,"Goals":[11],"Graph":[{"Chance":0.9},{"Moves":1.5,"Chance":0.8},{"Moves":2,"Chance":0.1,"ByLuck":true}]}`
		check(t, c.server.store.SaveReview(t.Context(), &stored, []byte(edition+fall)))
		g.get("/games/"+key+"/review").want(http.StatusOK, "starts at 90% and ends at 80%", "By a new tile: 0")
	})
}

func TestAWinThatFillsTheBoardIsNotBlamed(t *testing.T) {
	t.Parallel()
	v := startSite(t).player("position", "1024,1024/8,16")
	replay := "/games/" + v.dial("/ws").ask("left").data("game")
	v.awaitReview(replay).want(http.StatusOK, "This game was won").lacks("filled up", "was lost")
}

func TestAReviewIsKeptUntilTheGameChanges(t *testing.T) {
	s := startSite(t)
	v := s.player("size", "3")
	l := v.dial("/ws")
	replay := "/games/" + l.playUntil(`data-status="over"`).data("game")
	v.get("/").want(http.StatusOK, replay+"/review")

	page := s.visitor().awaitReview(replay).want(http.StatusOK, "Accuracy", "Try again")
	move, err := strconv.Atoi(page.find(`\?move=(\d+)`))
	check(t, err)
	v.get(replay+"?move="+strconv.Itoa(move-1)).want(http.StatusOK, `data-cells="`+page.data("cells"))

	s.restart()
	wantEqual(t, "the kept accuracy", v.get(replay+"/review").want(http.StatusOK).text("accuracy"), page.text("accuracy"))
	v.dial("/ws").ask("undo")
	v.get(replay + "/review").want(http.StatusForbidden)
}
