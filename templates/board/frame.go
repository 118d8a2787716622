package board

import (
	"bytes"
	"strconv"

	"github.com/a-h/templ"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// These append the parts of the frame that answers a move.

var (
	startStencil = stencilOf(boardElement(hole(0), hole(1), hole(2), hole(3), hole(4), hole(5), hole(6), "", hole(8)))
	boardStencil = stencilOf(boardElement(hole(0), hole(1), hole(2), hole(3), hole(4), hole(5), hole(6), hole(7), hole(8)))
	tileStencil  = stencilOf(tileElement(hole(0)+hole(1), hole(2), hole(3), hole(4), hole(5)))
	saidStencil  = stencilOf(ui.Said(hole(0)))
	ackStencil   = stencilOf(ackElement(hole(0)))

	figureStencils = ui.Tabulate(len(figureLengths), func(i int) stencil { return stencilOf(figureElement(hole(0), figureLengths[i], hole(1))) })
)

// AppendState appends what shows the game itself.
func AppendState(html []byte, b *Board, best int64) []byte {
	return appendFigure(appendFigure(appendTiles(html, b), "score", b.Score), "best", best)
}

// AppendAck appends the count of the commands that a socket has handled.
func AppendAck(html []byte, count int) []byte {
	var space [20]byte
	return ackStencil.fill(html, strconv.AppendInt(space[:0], int64(count), 10))
}

// AppendNarration appends what Narrate tells, for a screen reader to speak.
func AppendNarration(html []byte, l *i18n.Language, change Change, b *Board) []byte {
	var space [160]byte
	words := appendWords(space[:0], l, change, b)
	if bytes.ContainsAny(words, `<>&'"`) {
		words = []byte(templ.EscapeString(string(words)))
	}
	return saidStencil.fill(html, words)
}

// Tiles is the board element, the same in every page and frame and in every language.
func Tiles(b *Board) templ.Component {
	return filled(func(html []byte) []byte { return appendTiles(html, b) })
}

func appendTiles(html []byte, b *Board) []byte {
	var space struct {
		cells        [100]byte // enough for 4x4
		score, moves [20]byte
	}
	size, status, slot := b.Board.Size(), b.Status(), []byte(templ.EscapeString(b.slot))
	element := boardStencil
	if b.Moves == 0 {
		element = startStencil
	}
	opening, closing := element[:len(element)-1], element[len(element)-1:]
	html = opening.fill(html, slot, []byte(templ.EscapeString(b.Key)), []byte{byte('0' + size.Rows), 'x', byte('0' + size.Cols)},
		b.appendCells(space.cells[:0]), strconv.AppendInt(space.score[:0], b.Score, 10), strconv.AppendInt(space.moves[:0], int64(b.Moves), 10),
		[]byte(status.String()), []byte(b.Last.Direction.String()), nil)

	landings, names := b.landings(status), &cellNames[size.Cols]
	for cell := range size.Cells() {
		power := b.Board.At(cell)
		if power == game.Empty {
			continue
		}
		var to [8]byte
		for d, landing := range landings[cell] {
			to[2*d], to[2*d+1] = names[landing][0], names[landing][1]
		}
		html = tileStencil.fill(html, []byte(tileIDs[b.IDs[cell]]), slot, []byte(ui.TilePowers[power]), names[cell][:], to[:], []byte(ui.TileValues[power]))
	}
	return closing.fill(html)
}

// figureLengths flag a long number, which needs smaller type to fit its box.
var figureLengths = [...]string{"", "more", "many"}

// Figure is a number in a score box, which frames update by its id.
func Figure(id string, n int64) templ.Component {
	return filled(func(html []byte) []byte { return appendFigure(html, id, n) })
}

func appendFigure(html []byte, id string, n int64) []byte {
	length := 0
	if n >= 1e9 {
		length = 2
	} else if n >= 1e6 {
		length = 1
	}
	var space [20]byte
	return figureStencils[length].fill(html, []byte(id), strconv.AppendInt(space[:0], n, 10))
}
