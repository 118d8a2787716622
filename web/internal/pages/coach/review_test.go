package coach_test

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/play"
	"live2048/web/internal/webtest"
)

// wantNoAdvice checks that no page of a game leads the coach to the board that a frame shows.
func wantNoAdvice(v *webtest.Visitor, frame webtest.Markup) {
	v.T.Helper()
	replay, board := "/games/"+frame.Data("game"), frame.Data("cells")
	for _, part := range []string{"", "/judgement"} {
		v.Get(replay+part).Want(http.StatusOK, "the coach gives no advice").Lacks(`class="figures"`, "&line=")
	}
	v.AwaitReview(replay)
	for _, part := range []string{"", "/frames", "/review", "/mistakes"} {
		v.Get(replay+part).Lacks("position="+board, "position="+url.QueryEscape(board))
	}
}

func TestAWinHasAReviewUntilItIsPlayedOn(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, reader := c.Named("Ada", "size", "8"), c.Stranger()
		won := g.Play(`data-status="won"`)
		replay := "/games/" + won.Data("game")
		g.Get("/").Want(http.StatusOK, replay+"/review")
		reader.Get(g.WatchPath()).Want(http.StatusOK).Lacks("/review")

		g.AwaitReview(replay).Want(http.StatusOK, "This game was won, with 2048").Lacks("was lost", "not lost", "threw", "Lost the game")
		webtest.WantEqual(t, "the result", jsonReview(g.Visitor, replay).Result, "won")
		wantNoAdvice(g.Visitor, won)
		reader.Get(replay).Want(http.StatusOK).Lacks("/review", `id="judgement"`)
		for _, part := range []string{"/review", "/mistakes", "/judgement", "/timeline"} {
			reader.Get(replay + part).Want(http.StatusForbidden)
		}
		g.Get("/").Want(http.StatusOK).Lacks("Assisted")

		g.Command("continue")
		for _, part := range []string{"/review", "/mistakes", "/judgement", "/timeline"} {
			g.Get(replay + part).Want(http.StatusForbidden)
		}
		g.Command("new")
		g.AwaitReview(replay).Want(http.StatusOK, "This game was won")
	})
}

func TestALeftGameHasAReviewUntilItIsResumed(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		last := g.Play(`data-moves="5"`)
		replay := "/games/" + last.Data("game")
		g.Get(replay + "/review").Want(http.StatusForbidden)
		g.Post("/daily").Want(http.StatusSeeOther)
		g.Get(replay + "/review").Want(http.StatusForbidden) // it only waits
		g.Command("new")
		g.Command("new")

		g.AwaitReview(replay).Want(http.StatusOK, "This game was left unfinished", "5 moves").Lacks("was lost", "not lost", "threw")
		webtest.WantEqual(t, "the result", jsonReview(g.Visitor, replay).Result, "unfinished")
		wantNoAdvice(g.Visitor, last)
		g.Get(replay+"?move=4").Want(http.StatusOK, "Move 4: ", `class="figures"`)
		c.Stranger().Get(replay + "/review").Want(http.StatusNotFound)

		g.Post(replay + "/resume").Want(http.StatusSeeOther)
		g.Get(replay + "/review").Want(http.StatusForbidden)
		g.Get(replay).Want(http.StatusOK).Lacks(`id="judgement"`)
		time.Sleep(time.Second)
		g.Play(`data-moves="7"`)
		g.Command("new")
		g.AwaitReview(replay)
		stored, err := c.Server.Store.GameByKey(t.Context(), last.Data("game"))
		webtest.Check(t, err)
		report, err := c.Server.Reviews.Kept(t.Context(), &stored, play.Sight{Review: true, Advice: true})
		webtest.Check(t, err)
		webtest.WantEqual(t, "whether the new review reaches the seventh move", report.Graph[len(report.Graph)-1].Moves > 6, true)
	})
}

func TestAChartHasNoChanceOfAPositionThatCounts(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		key := g.Play(`data-moves="2"`).Data("game")
		g.Command("new")
		stored, err := c.Server.Store.GameByKey(t.Context(), key)
		webtest.Check(t, err)
		g.AwaitReview("/games/" + key)

		// The last new tile seldom makes the chance fall, so the kept report is given such a fall.
		kept, err := c.Server.Store.Review(t.Context(), &stored)
		webtest.Check(t, err)
		edition, _, _ := strings.Cut(string(kept), "{")
		fall := `{"Decisive":true,"Goals":[11],"Graph":[{"Chance":0.9},{"Moves":1.5,"Chance":0.8},{"Moves":2,"Chance":0.1,"ByLuck":true}]}`
		webtest.Check(t, c.Server.Store.SaveReview(t.Context(), &stored, []byte(edition+fall)))
		g.Get("/games/"+key+"/review?level=coach").Want(http.StatusOK, "starts at 90% and ends at 80%", "Caused by a new tile: 0")
	})
}

func TestAWinThatFillsTheBoardIsNotBlamed(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", "1024,1024/8,16")
	replay := "/games/" + v.Dial("/ws").Ask("left").Data("game")
	v.AwaitReview(replay).Want(http.StatusOK, "This game was won").Lacks("filled up", "was lost")
}

func TestAReviewIsKeptUntilTheGameChanges(t *testing.T) {
	s := webtest.Start(t)
	v := s.Player("size", "3")
	l := v.Dial("/ws")
	replay := "/games/" + l.PlayUntil(`data-status="over"`).Data("game")
	v.Get("/").Want(http.StatusOK, replay+"/review")

	page := s.Visitor().AwaitReview(replay).Want(http.StatusOK, "Accuracy", "Try again")
	move, err := strconv.Atoi(page.Find(`\?move=(\d+)`))
	webtest.Check(t, err)
	v.Get(replay+"?move="+strconv.Itoa(move-1)).Want(http.StatusOK, `data-cells="`+page.Data("cells"))

	s.Restart()
	webtest.WantEqual(t, "the kept accuracy", v.Get(replay+"/review").Want(http.StatusOK).Text("accuracy"), page.Text("accuracy"))
	v.Dial("/ws").Ask("undo")
	v.Get(replay + "/review").Want(http.StatusForbidden)
}
