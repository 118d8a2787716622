package games_test

import (
	"html"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/webtest"
)

func TestAReplayJudgesTheMoveThatACardNames(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", webtest.AboutToLose)
	replay := "/games/" + v.Dial("/ws").Ask("left").Data("game")
	reason := v.Analysis("").Moves["left"].Reason
	v.Get(replay).Want(http.StatusOK, "Move 1: Left", "Down was better", reason, "data-pending")
	v.Get(replay+"?move=0").Want(http.StatusOK, "Step forward")
	v.Get(replay+"/judgement?move=1").Want(http.StatusOK, reason)

	v.AwaitReview(replay).Want(http.StatusOK, "See the coach’s review") // the nearest level has no chance to lose here
	v.Get(replay+"/review?level=coach").Want(http.StatusOK, reason, replay+`?move=1">Move 1<`)
	for _, part := range []string{"", "/timeline"} {
		v.Get(replay+part).Want(http.StatusOK, `data-seek="1" tabindex="-1"`).Lacks("data-pending")
	}
	for _, move := range []string{"0", "1"} { // a lost position opens one move earlier
		webtest.WantEqual(t, "the analysed position", v.Get(analysisLink(v.Get(replay+"?move="+move))).Data("cells"), webtest.AboutToLose)
	}
}

func analysisLink(r webtest.Reply) string {
	return html.UnescapeString(r.Find(`id="analyse"[^>]* href="([^"]+)"`))
}

func TestAReplayOffersNoAnalysisOfALivePositionThatCounts(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player()
	l := v.Dial("/ws")
	boards := l.PlayBoards(3)
	replay := "/games/" + l.Ask("ping").Data("game")
	webtest.WantEqual(t, "an earlier position", v.Get(analysisLink(v.Get(replay+"?move=2"))).Data("cells"), boards[2])
	v.Get(analysisLink(v.Get(replay))).Want(http.StatusOK, boards[2]).Lacks(`data-cells="` + boards[3])
	v.Get(replay+"/frames").Want(http.StatusOK, "position="+boards[2]).Lacks("position=" + boards[3])
	l.Ask("hint")
	webtest.WantEqual(t, "the position of an assisted game", v.Get(analysisLink(v.Get(replay))).Data("cells"), boards[3])
}

func TestBreaksAreNoPlayingTime(t *testing.T) {
	t.Parallel()
	var r record.Record
	g := game.New(game.Standard, game.Size{Rows: 6, Cols: 6}, game.Seed{})
	r.Begin(g.Rules, g.Board)
	for i := 0; g.Moves < 200; i++ {
		if next, move, err := g.Play(game.Direction(i%4), game.Seed{}); err == nil {
			took := map[int]time.Duration{1: -time.Second, 10: time.Hour, 65: 59 * time.Second, 128: time.Minute, 199: 30 * time.Hour}[next.Moves]
			r.Add(record.Step{Move: move, Took: time.Second + took})
			g = next
		}
	}
	v := webtest.Start(t).Visitor()
	replay := v.Upload(r.Text()).Location()
	for move, want := range map[int]string{9: "0:08", 10: "0:08", 64: "1:02", 65: "2:02", 128: "3:04", 129: "3:05", 200: "4:15"} {
		query := "?move=" + strconv.Itoa(move)
		webtest.WantEqual(t, "the time at "+query, v.Get(replay+query).Text("elapsed"), want)
		frame := v.Get(replay + "/frames" + query).Find(`(?s)<template data-move="` + strconv.Itoa(move) + `"(.*?)</template>`)
		webtest.WantEqual(t, "the frame's time at "+query, webtest.Markup(frame).Text("elapsed"), want)
	}
	v.Get(replay).Want(http.StatusOK, `data-move="200" data-pending`) // a large board's page does not wait for the coach
	v.Get(replay+"/judgement").Want(http.StatusOK, "Move 200: ")
	webtest.WantEqual(t, "a big tile's time in hours", v.Get(replay).Want(http.StatusOK, "Big tiles").Find(`class="figure">(\d+:\d+:\d+)`), "")
}

func TestAReplayShowsNoTimesForARecordWithoutAny(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	timed := v.Upload([]byte(webtest.ShortRecord)).Location()
	v.Get(timed).Want(http.StatusOK, "Big tiles", `id="elapsed"`, ">0:00<")
	untimed := v.Upload([]byte(strings.Replace(webtest.ShortRecord, "+0.25s", "+0s", 1))).Location()
	v.Get(untimed).Want(http.StatusOK, "Big tiles").Lacks(`id="elapsed"`, ">0:00<")
}
