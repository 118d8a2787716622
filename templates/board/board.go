package board

import (
	"strconv"

	"live2048/game"
	"live2048/templates/ui"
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

var tileIDs = ui.Tabulate(256, func(id int) string { return "t" + strconv.Itoa(id) })

// appendCells appends what game.Board.String returns.
func (b *Board) appendCells(text []byte) []byte {
	size := b.Board.Size()
	for row := range size.Rows {
		for col := range size.Cols {
			text = append(append(text, ui.TileValues[b.Board.At(row*size.Cols+col)]...), ',')
		}
		text[len(text)-1] = '/'
	}
	return text[:len(text)-1]
}

// landings returns for each tile's cell where it would land, in each direction. In a stopped game, no key moves a tile.
func (b *Board) landings(status game.Status) (to [game.MaxCells][4]uint8) {
	cells := b.Board.Size().Cells()
	for _, d := range game.Directions() {
		slide := b.Board.Slide(d)
		for cell := range cells {
			if to[cell][d] = uint8(cell); status == game.Playing {
				to[cell][d] = uint8(slide.Landing(cell))
			}
		}
	}
	return to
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

// cellIDs serve a board whose tiles do not slide.
var cellIDs = [game.MaxCells]uint8(ui.Tabulate(game.MaxCells, func(cell int) uint8 { return uint8(cell) }))

// StillBoard returns a position to be drawn by itself.
func StillBoard(rules game.Rules, b game.Board) *Board {
	return &Board{Game: game.From(rules, b), Key: b.Size().String(), IDs: &cellIDs}
}

// CellAt returns a cell as data-at holds it.
func CellAt(size game.Size, cell int) string { return string(cellNames[size.Cols][cell][:]) }
