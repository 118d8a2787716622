package web

import (
	"html"
	"net/http"
	"strconv"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
)

func TestAReplayJudgesTheMoveThatACardNames(t *testing.T) {
	t.Parallel()
	v := startSite(t).player("position", aboutToLose)
	replay := "/games/" + v.dial("/ws").ask("left").data("game")
	reason := v.analysis("").Moves["left"].Reason
	v.get(replay).want(http.StatusOK, "Move 1: Left", "Down was better", reason, "data-pending")
	v.get(replay+"?move=0").want(http.StatusOK, "Step on")
	v.get(replay+"/judgement?move=1").want(http.StatusOK, reason)

	v.awaitReview(replay).want(http.StatusOK, reason, replay+`?move=1">Move 1<`)
	for _, part := range []string{"", "/timeline"} {
		v.get(replay+part).want(http.StatusOK, `data-seek="1" tabindex="-1"`).lacks("data-pending")
	}
	for _, move := range []string{"0", "1"} { // a lost position opens one move earlier
		wantEqual(t, "the analysed position", v.get(analysisLink(v.get(replay+"?move="+move))).data("cells"), aboutToLose)
	}
}

func analysisLink(r reply) string {
	return html.UnescapeString(r.find(`id="analyse"[^>]* href="([^"]+)"`))
}

func TestAReplayOffersNoAnalysisOfALivePositionThatCounts(t *testing.T) {
	t.Parallel()
	v := startSite(t).player()
	l := v.dial("/ws")
	boards := l.playBoards(3)
	replay := "/games/" + l.ask("ping").data("game")
	wantEqual(t, "an earlier position", v.get(analysisLink(v.get(replay+"?move=2"))).data("cells"), boards[2])
	v.get(analysisLink(v.get(replay))).want(http.StatusOK, boards[2]).lacks(`data-cells="` + boards[3])
	v.get(replay+"/frames").want(http.StatusOK, "position="+boards[2]).lacks("position=" + boards[3])
	l.ask("hint")
	wantEqual(t, "the position of an assisted game", v.get(analysisLink(v.get(replay))).data("cells"), boards[3])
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
	v := startSite(t).visitor()
	replay := v.upload(r.Text()).location()
	for move, want := range map[int]string{9: "0:08", 10: "0:08", 64: "1:02", 65: "2:02", 128: "3:04", 129: "3:05", 200: "4:15"} {
		query := "?move=" + strconv.Itoa(move)
		wantEqual(t, "the time at "+query, v.get(replay+query).text("elapsed"), want)
		frame := v.get(replay + "/frames" + query).find(`(?s)<template data-move="` + strconv.Itoa(move) + `"(.*?)</template>`)
		wantEqual(t, "the frame's time at "+query, markup(frame).text("elapsed"), want)
	}
	v.get(replay).want(http.StatusOK, `data-move="200" data-pending`) // a large board's page does not wait for the coach
	v.get(replay+"/judgement").want(http.StatusOK, "Move 200: ")
	wantEqual(t, "a big tile's time in hours", v.get(replay).want(http.StatusOK, "Big tiles").find(`class="figure">(\d+:\d+:\d+)`), "")
}
