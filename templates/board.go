package templates

import (
	"strconv"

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
}

// A tile holds the attributes of one drawn tile. A cell is written as two
// digits, its row and its column, both from 0.
type tile struct {
	id, power, value string
	at               string // its cell
	to               string // the cells where it would land, for up, down, left and right
}

// Every move draws a board, so the texts that recur are made once.
var (
	tileIDs    = texts(256, func(id int) string { return "t" + strconv.Itoa(id) })
	tilePowers = texts(63, strconv.Itoa)
	tileValues = texts(63, func(power int) string { return strconv.FormatInt(game.Tile(power).Value(), 10) })
)

func texts(n int, text func(int) string) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = text(i)
	}
	return all
}

// tiles yields the tiles in the order of their cells.
func (b *Board) tiles(yield func(tile) bool) {
	const placeBytes = 2 * 5 // at, then to
	places, size := b.places(), b.Board.Size()
	for cell := range size.Cells() {
		power := b.Board.At(cell)
		if power == game.Empty {
			continue
		}
		if !yield(tile{tileIDs[b.IDs[cell]], tilePowers[power], tileValues[power], places[:2], places[2:placeBytes]}) {
			return
		}
		places = places[placeBytes:]
	}
}

// places returns, for one tile after another, its cell and its four landing cells.
func (b *Board) places() string {
	var slides [4]game.Slide
	for i, d := range game.Directions() {
		slides[i] = b.Board.Slide(d)
	}
	playing := b.Status() == game.Playing // in a stopped game, no key moves a tile

	size := b.Board.Size()
	text := make([]byte, 0, 10*game.MaxCells)
	for cell := range size.Cells() {
		if b.Board.At(cell) == game.Empty {
			continue
		}
		text = appendCell(text, cell, size.Cols)
		for i := range slides {
			to := cell
			if playing {
				to = slides[i].Landing(cell)
			}
			text = appendCell(text, to, size.Cols)
		}
	}
	return string(text)
}

func appendCell(text []byte, cell, cols int) []byte {
	return append(text, byte('0'+cell/cols), byte('0'+cell%cols))
}

// sizeName writes a size for people: "3×4".
func sizeName(size game.Size) string {
	return strconv.Itoa(size.Rows) + "×" + strconv.Itoa(size.Cols)
}

func decimal[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }
