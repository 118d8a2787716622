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

// The holes of the board.
const (
	boardSlot hole = iota
	boardKey
	boardSize
	boardCells
	boardScore
	boardMoves
	boardStatus
	boardLast
	boardTiles
)

// The holes of a tile.
const (
	tileID hole = iota
	tileSlot
	tilePower
	tileAt
	tileTo
	tileValue
)

// The holes of a figure.
const (
	figureID hole = iota
	figureDigits
)

// content is the hole of an element that has only one.
const content hole = 0

var (
	startStencil = boardStencilWith("") // before the first move
	boardStencil = boardStencilWith(boardLast.mark())
	tileStencil  = stencilOf(tileElement(tileID.mark()+tileSlot.mark(), tilePower.mark(), tileAt.mark(), tileTo.mark(), tileValue.mark()))
	saidStencil  = stencilOf(ui.Said(content.mark()))
	ackStencil   = stencilOf(ackElement(content.mark()))

	figureStencils = ui.Tabulate(len(figureLengths), func(i int) stencil {
		return stencilOf(figureElement(figureID.mark(), figureLengths[i], figureDigits.mark()))
	})
)

func boardStencilWith(last string) stencil {
	return stencilOf(boardElement(boardSlot.mark(), boardKey.mark(), boardSize.mark(), boardCells.mark(),
		boardScore.mark(), boardMoves.mark(), boardStatus.mark(), last, boardTiles.mark()))
}

// AppendState appends what shows the game itself.
func AppendState(html []byte, b *Board, best int64) []byte {
	return appendFigure(appendFigure(appendTiles(html, b), "score", b.Score), "best", best)
}

// AppendAck appends the count of the commands that a socket has handled.
func AppendAck(html []byte, count int) []byte {
	var space [20]byte
	return ackStencil.fill(html, values{content: strconv.AppendInt(space[:0], int64(count), 10)})
}

// AppendNarration appends what Narrate tells, for a screen reader to speak.
func AppendNarration(html []byte, l *i18n.Language, change Change, b *Board) []byte {
	var space [160]byte
	words := appendWords(space[:0], l, change, b)
	if bytes.ContainsAny(words, `<>&'"`) {
		words = []byte(templ.EscapeString(string(words)))
	}
	return saidStencil.fill(html, values{content: words})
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
	html = opening.fill(html, values{
		boardSlot:   slot,
		boardKey:    []byte(templ.EscapeString(b.Key)),
		boardSize:   {byte('0' + size.Rows), 'x', byte('0' + size.Cols)},
		boardCells:  b.appendCells(space.cells[:0]),
		boardScore:  strconv.AppendInt(space.score[:0], b.Score, 10),
		boardMoves:  strconv.AppendInt(space.moves[:0], int64(b.Moves), 10),
		boardStatus: []byte(status.String()),
		boardLast:   []byte(b.Last.Direction.String()),
		boardTiles:  nil, // they are appended below
	})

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
		html = tileStencil.fill(html, values{
			tileID: []byte(tileIDs[b.IDs[cell]]), tileSlot: slot, tilePower: []byte(ui.TilePowers[power]),
			tileAt: names[cell][:], tileTo: to[:], tileValue: []byte(ui.TileValues[power]),
		})
	}
	return closing.fill(html, nil)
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
	return figureStencils[length].fill(html, values{figureID: []byte(id), figureDigits: strconv.AppendInt(space[:0], n, 10)})
}
