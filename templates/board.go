package templates

import (
	"context"
	"io"
	"strconv"

	"github.com/a-h/templ"

	"live2048/game"
)

// A Board is a game at one moment, ready to be drawn.
type Board struct {
	game.Game
	Key string
	IDs *[game.MaxCells]uint8 // the id of the tile on each cell

	// The move that led here and the tiles that it made, unless Moves is 0.
	Last   game.Move
	Merged game.CellSet
	// TimeUp is set once the game's contest has ended.
	TimeUp bool
	// Hidden is set if the reader may not see the tiles yet. There are none then.
	Hidden bool

	slot string // sets the ids of a small board apart from the others on its page
}

// Status is that of the rules, until the time is up.
func (b *Board) Status() game.Status {
	switch {
	case b.TimeUp:
		return game.Over
	case b.Hidden:
		return game.Playing
	default:
		return b.Game.Status()
	}
}

// inSlot returns the board as one of several small ones.
func (b *Board) inSlot(name string) *Board {
	small := *b
	small.slot = "-" + name
	return &small
}

// A tile holds the attributes of one drawn tile. A cell is written as two
// digits, its row and its column, both from 0.
type tile struct {
	id, power string
	face      templ.Component
	at        string // its cell
	to        string // the cells where it would land, for up, down, left and right
}

// Every move draws a board, so the texts that recur are made once.
var (
	tileIDs    = texts(256, func(id int) string { return "t" + strconv.Itoa(id) })
	tilePowers = texts(63, strconv.Itoa)
	tileValues = texts(63, func(power int) string { return strconv.FormatInt(game.Tile(power).Value(), 10) })
	tileFaces  = texts(63, func(power int) templ.Component { return digits(tileValues[power]) })
)

// digits is a number as text. It needs no escaping, and spares templ's formatting.
type digits string

func (d digits) Render(_ context.Context, w io.Writer) error {
	_, err := io.WriteString(w, string(d))
	return err
}

func texts[T any](n int, text func(int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = text(i)
	}
	return all
}

// tiles yields the tiles in the order of their cells.
func (b *Board) tiles(yield func(tile) bool) {
	const cellsBytes = 2 * 5 // at, then to
	cells, size := b.tileCells(), b.Board.Size()
	for cell := range size.Cells() {
		power := b.Board.At(cell)
		if power == game.Empty {
			continue
		}
		if !yield(tile{tileIDs[b.IDs[cell]] + b.slot, tilePowers[power], tileFaces[power], cells[:2], cells[2:cellsBytes]}) {
			return
		}
		cells = cells[cellsBytes:]
	}
}

// tileCells returns, for one tile after another, its cell and its four landing cells.
func (b *Board) tileCells() string {
	var slides [4]game.Slide
	for i, d := range game.Directions() {
		slides[i] = b.Board.Slide(d)
	}
	playing := b.Status() == game.Playing // in a stopped game, no key moves a tile

	size := b.Board.Size()
	text := make([]byte, 0, 10*16) // a 4x4 board stays on the stack
	names := &cellNames[size.Cols]
	for cell := range size.Cells() {
		if b.Board.At(cell) == game.Empty {
			continue
		}
		text = append(text, names[cell][0], names[cell][1])
		for i := range slides {
			to := cell
			if playing {
				to = slides[i].Landing(cell)
			}
			text = append(text, names[to][0], names[to][1])
		}
	}
	return string(text)
}

// cellNames holds each cell's two digits, by the number of columns.
var cellNames = func() (names [game.MaxSide + 1][game.MaxCells][2]byte) {
	for cols := game.MinSide; cols <= game.MaxSide; cols++ {
		for cell := range game.MaxSide * cols {
			names[cols][cell] = [2]byte{byte('0' + cell/cols), byte('0' + cell%cols)}
		}
	}
	return names
}()

// sizeName writes a size for people: "3×4".
func sizeName(size game.Size) string {
	return strconv.Itoa(size.Rows) + "×" + strconv.Itoa(size.Cols)
}

func decimal[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }
