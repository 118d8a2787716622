package e2e

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

var arrows = map[game.Direction]string{
	game.Up: kb.ArrowUp, game.Down: kb.ArrowDown, game.Left: kb.ArrowLeft, game.Right: kb.ArrowRight,
}

// middle is a position with room to move in every direction.
const middle = "0,0,0,0,0/0,8,8,0,0/0,16,32,32,0/0,16,0,64,0/0,0,0,0,0"

// A board is the game as a page's board element states it.
type board struct {
	Game, Size, Cells, Status string
	Score, Moves              int
}

// lookAtBoard reads the board element, and also what a person sees: the number written on each
// cell, found by where the tiles are on the screen, and the score.
const lookAtBoard = `(() => {
	const board = document.querySelector("#board");
	const { game, size, cells, status, score, moves } = board.dataset;
	const tiles = [...board.children].filter((tile) => tile.checkVisibility({ opacityProperty: true }));
	const covers = (tile, cell) => {
		const [a, b] = [tile.getBoundingClientRect(), cell.getBoundingClientRect()];
		return ["left", "top", "right", "bottom"].every((side) => Math.abs(a[side] - b[side]) < b.width / 10);
	};
	const rows = [...document.querySelector("#cells").rows].map((row) => [...row.cells]);
	const textOn = (cell) => tiles.filter((tile) => covers(tile, cell)).map((tile) => tile.innerText).join("+");
	const astray = tiles.filter((tile) => !rows.flat().some((cell) => covers(tile, cell)));
	return {
		Stated: { Game: game, Size: size, Cells: cells, Status: status, Score: +score, Moves: +moves },
		Drawn: rows.map((row) => row.map((cell) => textOn(cell) || "0").join(",")).join("/") +
			astray.map((tile) => " and " + tile.innerText + " off the grid").join(""),
		Score: document.querySelector("#score").innerText,
	};
})()`

// waitBoard waits until check accepts the board, and the page has drawn just that board.
func (p *page) waitBoard(check func(board) error) board {
	p.tb.Helper()
	type sight struct {
		Stated       board
		Drawn, Score string
	}
	var seen sight
	eventually(p.tb, func() (err error) {
		if seen, err = evaluate[sight](p, lookAtBoard); err != nil {
			return err
		}
		if err := check(seen.Stated); err != nil {
			return fmt.Errorf("%s: the board is %+v, %w", p.name, seen.Stated, err)
		}
		if seen.Drawn != seen.Stated.Cells || seen.Score != strconv.Itoa(seen.Stated.Score) {
			return fmt.Errorf("%s: drew %s and score %s for %+v", p.name, seen.Drawn, seen.Score, seen.Stated)
		}
		return nil
	})
	return seen.Stated
}

// board returns the board once it is drawn.
func (p *page) board() board {
	p.tb.Helper()
	return p.waitBoard(func(board) error { return nil })
}

// expectBoard waits until the page shows want.
func (p *page) expectBoard(want board) {
	p.tb.Helper()
	p.waitBoard(func(got board) error {
		if got != want {
			return fmt.Errorf("want %+v", want)
		}
		return nil
	})
}

// expectNewGame waits for a game other than that of before, with no move made.
func (p *page) expectNewGame(before board) board {
	p.tb.Helper()
	return p.waitBoard(func(got board) error {
		if got.Game == before.Game || got.Moves != 0 || got.Score != 0 {
			return fmt.Errorf("want a new game after %s", before.Game)
		}
		return nil
	})
}

// expectMove waits for the board that is exactly one move in direction d after before.
func (p *page) expectMove(before board, d game.Direction) board {
	p.tb.Helper()
	slide := before.position(p.tb).Slide(d)
	return p.waitBoard(func(got board) error {
		if got.Game != before.Game || got.Moves != before.Moves+1 || got.Score != before.Score+int(slide.Gain) ||
			!hasOneNewTile(slide.Board, got.position(p.tb)) {
			return fmt.Errorf("want one move %v after %+v", d, before)
		}
		return nil
	})
}

// move makes any move that is not blocked, with an arrow key, and returns the board that follows.
func (p *page) move() board {
	p.tb.Helper()
	before := p.board()
	d := before.openDirection(p.tb)
	p.press(arrows[d])
	return p.expectMove(before, d)
}

func (b board) position(tb testing.TB) game.Board {
	tb.Helper()
	position, err := game.ParseBoard(b.Cells)
	must(tb, err)
	return position
}

func (b board) openDirection(tb testing.TB) game.Direction {
	tb.Helper()
	for _, d := range game.Directions() {
		if b.position(tb).Slide(d).Moved {
			return d
		}
	}
	tb.Fatalf("no move is possible on %s", b.Cells)
	return 0
}

func hasOneNewTile(slid, after game.Board) bool {
	for cell := range slid.Size().Cells() {
		if value := after.At(cell).Value(); slid.At(cell) == game.Empty && (value == 2 || value == 4) {
			return slid.With(cell, after.At(cell)) == after
		}
	}
	return false
}
