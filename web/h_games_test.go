package web

import (
	"bytes"
	"context"
	"mime/multipart"
	"net/http"
	"strconv"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/api"
)

// aboutToLose is stuck after left or right, whatever tile comes.
const aboutToLose = "512,256,128,64/4,8,16,32/16,4,64,8/0,32,8,16"

func (v *visitor) upload(data []byte) reply { return v.uploadAs("game.txt", data) }

func (v *visitor) uploadAs(name string, data []byte) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("record", name)
	_, _ = file.Write(data)
	_ = form.WriteField("record", "")
	_ = form.Close()
	return v.do(http.MethodPost, "/import", form.FormDataContentType(), &body)
}

// longRecord returns the text of a long game on the largest board.
func longRecord(b testing.TB, moves int) []byte {
	b.Helper()
	var seed game.Seed
	g := game.New(game.Standard, game.Size{Rows: 8, Cols: 8}, seed)
	whole := record.Record{Rules: g.Rules, Start: g.Board}
	for key := 0; g.Moves < moves; key++ {
		next, move, err := g.Continue().Play([]game.Direction{game.Left, game.Down, game.Right, game.Up}[key%4], seed)
		if err == nil {
			g, whole.Steps = next, append(whole.Steps, record.Step{Move: move, Took: time.Second / 4})
		} else if g.Board.Stuck() {
			b.Fatalf("the game is over after %d moves", g.Moves)
		}
	}
	return whole.Text()
}

// finishedGame returns a player who has played a small game to its end, and its replay's path.
func (s *site) finishedGame() (*visitor, string) {
	v := s.player("size", "2x3")
	return v, "/games/" + v.dial("/ws").playUntil(`data-status="over"`).data("game")
}

// playBoards makes moves, and returns the position before the first and after each.
func (l *line) playBoards(moves int) []string {
	l.t.Helper()
	boards := []string{l.ask("ping").data("cells")}
	for len(boards) <= moves {
		boards = append(boards, l.playUntil(`data-moves="`+strconv.Itoa(len(boards))+`"`).data("cells"))
	}
	return boards
}

// listedGames returns the number of games in My games.
func (v *visitor) listedGames() int {
	v.t.Helper()
	return v.get("/history").want(http.StatusOK).count(`<li class="entry">`)
}

// awaitReview asks until the review is there.
func (v *visitor) awaitReview(replay string) reply {
	v.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if page := v.get(replay + "/review"); page.status != http.StatusAccepted {
			return page.want(http.StatusOK)
		}
	}
	v.t.Fatal(context.DeadlineExceeded)
	return reply{}
}

// analysis is that of aboutToLose.
func (v *visitor) analysis(rules string) api.Analysis {
	v.t.Helper()
	return decoded[api.Analysis](v.t, v.get("/api/analysis?position="+aboutToLose+"&rules="+rules).want(http.StatusOK).markup)
}

// shortRecord is a game with a score that would beat any that is played here, if it counted.
const shortRecord = `live2048 record, version 1
rules: standard
size: 2x3
start: 2,2,0/1024,0,1024
moves:
1. left 2 r1c3 +0s
2. down 4 r1c2 +0.25s
end: 2 moves, 2052 points`

// openCentre is a position at which the first few keys all move.
const openCentre = "0,0,0,0,0/0,0,0,0,0/0,0,64,0,0/0,0,0,0,0/0,0,0,0,0"
