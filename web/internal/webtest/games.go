package webtest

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

// AboutToLose is stuck after left or right, whatever tile comes.
const AboutToLose = "512,256,128,64/4,8,16,32/16,4,64,8/0,32,8,16"

// Upload imports a file.
func (v *Visitor) Upload(data []byte) Reply { return v.UploadAs("game.txt", data) }

// UploadAs imports a file under a name.
func (v *Visitor) UploadAs(name string, data []byte) Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("record", name)
	_, _ = file.Write(data)
	_ = form.WriteField("record", "")
	_ = form.Close()
	return v.Do(http.MethodPost, "/import", form.FormDataContentType(), &body)
}

// LongRecord returns the text of a long game on the largest board.
func LongRecord(b testing.TB, moves int) []byte {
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

// FinishedGame returns a player who has played a small game to its end, and its replay's path.
func (s *Site) FinishedGame() (*Visitor, string) {
	v := s.Player("size", "2x3")
	return v, "/games/" + v.Dial("/ws").PlayUntil(`data-status="over"`).Data("game")
}

// PlayBoards makes moves, and returns the position before the first and after each.
func (l *Socket) PlayBoards(moves int) []string {
	l.T.Helper()
	boards := []string{l.Ask("ping").Data("cells")}
	for len(boards) <= moves {
		boards = append(boards, l.PlayUntil(`data-moves="`+strconv.Itoa(len(boards))+`"`).Data("cells"))
	}
	return boards
}

// ListedGames returns the number of games in My games.
func (v *Visitor) ListedGames() int {
	v.T.Helper()
	return v.Get("/history").Want(http.StatusOK).Count(`<li class="entry">`)
}

// AwaitReview asks until the review is there.
func (v *Visitor) AwaitReview(replay string) Reply {
	v.T.Helper()
	// A review is much work, and may share the coach's one worker with the checks of ranked games.
	for deadline := time.Now().Add(6 * Timeout); time.Now().Before(deadline); {
		if page := v.Get(replay + "/review"); page.Status != http.StatusAccepted {
			return page.Want(http.StatusOK)
		}
	}
	v.T.Fatal(context.DeadlineExceeded)
	return Reply{}
}

// Analysis is that of AboutToLose.
func (v *Visitor) Analysis(rules string) api.Analysis {
	v.T.Helper()
	return Decoded[api.Analysis](v.T, v.Get("/api/analysis?position="+AboutToLose+"&rules="+rules).Want(http.StatusOK).Markup)
}

// ShortRecord is a game with a score that would beat any that is played here, if it counted.
const ShortRecord = `live2048 record, version 1
rules: standard
size: 2x3
start: 2,2,0/1024,0,1024
moves:
1. left 2 r1c3 +0s
2. down 4 r1c2 +0.25s
end: 2 moves, 2052 points`

// OpenCentre is a position at which the first few keys all move.
const OpenCentre = "0,0,0,0,0/0,0,0,0,0/0,0,64,0,0/0,0,0,0,0/0,0,0,0,0"
