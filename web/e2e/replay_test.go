package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"live2048/game"
	"live2048/game/record"
)

const (
	importButton = `[action="/import"] button`
	deviceButton = `[action="/continue"] button`
)

// visitPath opens another page of the same site.
func (p *page) visitPath(path string) {
	p.tb.Helper()
	p.navigate(read[string](p, "location.origin") + path)
}

func (p *page) deviceLink() string {
	p.tb.Helper()
	p.visitPath("/profile")
	p.submit(deviceButton)
	return read[string](p, element("#device-link")+".href")
}

// recordedGame returns the record of a game of a move a second, and the game at each move from 0.
func recordedGame(t *testing.T, moves int) ([]byte, []game.Game) {
	t.Helper()
	var seed game.Seed
	games := []game.Game{game.New(game.Standard, game.Size{Rows: 5, Cols: 5}, seed)}
	whole := record.Record{Rules: game.Standard, Start: games[0].Board}
	for key := 0; len(whole.Steps) < moves; key++ {
		g := games[len(games)-1]
		next, move, err := g.Play([]game.Direction{game.Left, game.Down, game.Right, game.Up}[key%4], seed)
		if err == nil {
			games, whole.Steps = append(games, next), append(whole.Steps, record.Step{Move: move, Took: time.Second})
		} else if g.Status() != game.Playing {
			t.Fatalf("the game is %v after %d moves", g.Status(), g.Moves)
		}
	}
	return whole.Text(), games
}

// expectGame waits until the page has drawn a game.
func (p *page) expectGame(want game.Game) {
	p.tb.Helper()
	p.waitBoard(func(got board) error {
		if got.Cells != want.Board.String() || got.Moves != want.Moves || int64(got.Score) != want.Score {
			return fmt.Errorf("want move %d, %v", want.Moves, want.Board)
		}
		return nil
	})
}

func TestAReplayPlaysPausesStepsAndScrubs(t *testing.T) {
	t.Parallel()
	const last, playing = 150, `"playing" in document.querySelector("#play").dataset`
	text, games := recordedGame(t, last)
	p := visit(t, "viewer", startServer(t).url+"/import")
	p.fill("#record-text", string(text))
	p.submit(importButton)
	p.expectGame(games[last])

	p.press(kb.Home, kb.ArrowUp, kb.ArrowLeft)
	p.expectGame(games[9])
	p.click("[data-step=next]")
	p.expectGame(games[10])

	p.press(" ")
	waitFor(p, element("#board")+".dataset.moves > 11", true)
	p.press(" ")
	waitFor(p, playing, false)
	p.expectGame(games[read[int](p, element("#scrubber")+".valueAsNumber")])

	p.click("#scrubber")
	p.expectGame(games[last/2])
	p.press(kb.ArrowDown, kb.ArrowLeft)
	p.expectGame(games[last/2-11])
	waitFor(p, "location.search", "?move="+strconv.Itoa(last/2-11))

	p.choose("#speed", "64")
	p.click("#play")
	p.expectGame(games[last])
	waitFor(p, playing, false)

	p.press(kb.ArrowDown)
	p.expectGame(games[last-10])
	p.submit(`[action$="/practice"] button`)
	p.expectGame(game.From(game.Standard, games[last-10].Board))
	p.waitText("#mode", "Practice")
}

func TestARefusedImportKeepsTheTextAndAnUploadWorks(t *testing.T) {
	t.Parallel()
	text, games := recordedGame(t, 20)
	p := visit(t, "importer", startServer(t).url+"/import")
	p.tolerate("status of 400")
	cutOff := string(text[:len(text)/2])
	p.fill("#record-text", cutOff)
	p.submit(importButton)
	p.waitVisible(".refusal")
	waitFor(p, element("#record-text")+".value", cutOff)

	file := filepath.Join(t.TempDir(), "game.txt")
	must(t, os.WriteFile(file, text, 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#record-file"), []string{file}))
	p.submit(importButton)
	p.expectGame(games[20])
	p.waitText("#mode", "Imported")
}
