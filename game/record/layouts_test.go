package record_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"live2048/game"
	"live2048/game/record"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// A layout is a way to print rows of cells.
type layout struct {
	top, left, between, right, rule, bottom string
	blanks                                  bool // empty cells can be left blank
}

var layouts = []layout{
	{between: " "},
	{between: "   ", rule: "\n\n"},
	{between: "\t", blanks: true},
	{between: ",", blanks: true},
	{between: "; "},
	{left: "> ", between: " "},
	{top: "+-------+\n", left: "|", between: " ", right: " |", bottom: "+-------+\n"},
	{top: "╔═══╦═══╗\n", left: "║", between: "│", right: "║", rule: "╟───┼───╢\n", bottom: "╚═══╩═══╝\n", blanks: true},
	{top: "---------\n", left: "| ", between: " | ", right: " |", rule: "---------\n", bottom: "---------\n", blanks: true},
	{left: "|", between: "|", right: "|", blanks: true},
	{between: " | ", rule: "---+---\n"},
	{left: "[", between: "][", right: "]", blanks: true},
	{left: "[", between: ", ", right: "]"},
	{top: "board = [\n", left: "  [", between: " ", right: "]", bottom: "]\n"},
	{top: "```\n", left: "(", between: ",", right: ")", bottom: "```\n"},
}

var captions = []string{
	"", "", "Score: 128", "Score: 12  Best: 2048", "SCORE 4 | MOVES 2", "256 points", "Move 16 (+4)", "得分：64",
	"Press q to quit, r to restart", "w/a/s/d to move", "Time 02:16", "Level: 2", "Game over!", "Seed = 8",
}

// randomBoard returns a board, and its rows as text with what may stand around them.
func randomBoard(r *rand.Rand, labels string) (board game.Board, l layout, above string, rows []string, below string) {
	size := game.Size{Rows: 2 + r.IntN(7), Cols: 2 + r.IntN(7)}
	if r.IntN(2) == 0 {
		size.Cols = size.Rows
	}
	board, l = game.NewBoard(size), pick(r, layouts...)
	empty, width, share := pick(r, "0", "0", ".", "·", "-", "_", "*", "null"), pick(r, 0, 5), r.Float64()
	if l.blanks && r.IntN(2) == 0 {
		empty = ""
	}
	if size.Rows < 3 || size.Cols < 3 || l.left != "" && l.left != "|" {
		labels = ""
	}
	panel := r.IntN(3) == 0 && empty != ""
	above, below = pick(r, captions...)+"\n"+l.top, l.bottom+pick(r, captions...)
	if labels != "" {
		above += " " + l.left + strings.Join(strings.Split(labels[:size.Cols], ""), l.between) + l.right + "\n"
	}
	for row := range size.Rows {
		var cells []string
		for col := range size.Cols {
			text := empty
			if r.Float64() < share {
				tile := game.Tile(1 + r.IntN(12))
				board, text = board.With(row*size.Cols+col, tile), strconv.FormatInt(tile.Value(), 10)
			}
			cells = append(cells, fmt.Sprintf("%*s", width, text))
		}
		line := l.left + strings.Join(cells, l.between) + l.right
		if labels != "" && l.left == "" {
			line = labels[row:row+1] + l.between + line
		} else if labels != "" {
			line = labels[row:row+1] + line
		}
		if panel {
			line += "   " + pick(r, captions...)
		}
		rows = append(rows, line+"\n")
	}
	return board, l, above, rows, below
}

func TestAPrintedBoardIsReadAsItIsOrRefused(t *testing.T) {
	t.Parallel()
	const boards = 1000
	r, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range boards {
		want, l, above, rows, below := randomBoard(r, pick(r, "", "", "12345678", "01234567", "ABCDEFGH"))
		text := above + strings.Join(rows, l.rule) + below
		if got, err := record.ParsePosition(text); err != nil {
			refused++
		} else if got != want {
			t.Errorf("read as %v:\n%s", got, text)
		}
	}
	if refused > boards/25 {
		t.Errorf("%d of %d boards are refused", refused, boards)
	}
}

func TestADamagedRowIsNeverLeftOut(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		board, l, above, rows, below := randomBoard(r, "")
		cells := slices.Repeat([]string{"2"}, board.Size().Cols)
		damage := pick(r, []string{"3"}, []string{"?"}, []string{"l6"}, []string{"oops"}, []string{"2", "2"}, nil)
		at := r.IntN(len(cells))
		if len(cells) == 2 && len(damage) < 2 {
			continue // one cell and a word are a caption
		}
		rows[r.IntN(len(rows))] = l.left + strings.Join(slices.Replace(cells, at, at+1, damage...), l.between) + l.right + "\n"
		text := above + strings.Join(rows, l.rule) + below
		if got, err := record.ParsePosition(text); err == nil && got.Size() != board.Size() {
			t.Errorf("read as %v:\n%s", got, text)
		}
	}
}
