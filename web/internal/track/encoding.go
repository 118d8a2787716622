package track

import (
	"encoding/binary"
	"time"

	"live2048/game"
	"live2048/game/record"
)

// Databases hold these bytes, so the layout can only be extended, under a new
// format number. A leg is a snapshot followed by its steps.
//
//	snapshot  format, rules, rows, columns, keep going, last id: a byte each
//	          score, moves, elapsed milliseconds: a uvarint each
//	          for each cell its tile and, unless it is empty, the tile's id
//	step      a byte: direction<<6 | cell of the new tile
//	          a uvarint: milliseconds<<1 | 1 if the new tile is a 4
const (
	format         = 1
	headerBytes    = 6
	usualStepBytes = 3  // enough for a move made within eight seconds
	largestTile    = 60 // no game gets there; a damaged byte can
)

func appendSnapshot(data []byte, p *Point) []byte {
	size := p.Board.Size()
	var keepGoing byte
	if p.KeepGoing {
		keepGoing = 1
	}
	data = append(data, format, byte(p.Rules), byte(size.Rows), byte(size.Cols), keepGoing, p.lastID)
	for _, n := range [...]int64{p.Score, int64(p.Moves), p.Elapsed.Milliseconds()} {
		data = binary.AppendUvarint(data, uint64(n))
	}
	for cell := range size.Cells() {
		tile := p.Board.At(cell)
		data = append(data, byte(tile))
		if tile != game.Empty {
			data = append(data, p.IDs[cell])
		}
	}
	return data
}

func readSnapshot(data []byte) (p Point, rest []byte, ok bool) {
	if len(data) < headerBytes || data[0] != format {
		return Point{}, nil, false
	}
	size := game.Size{Rows: int(data[2]), Cols: int(data[3])}
	if !size.Valid() || game.Rules(data[1]) > game.Roomy {
		return Point{}, nil, false
	}
	p.Rules, p.Board, p.KeepGoing, p.lastID = game.Rules(data[1]), game.NewBoard(size), data[4] == 1, data[5]
	rest = data[headerBytes:]

	var numbers [3]int64
	for i := range numbers {
		n, width := binary.Uvarint(rest)
		if width <= 0 {
			return Point{}, nil, false
		}
		numbers[i], rest = int64(n), rest[width:]
	}
	p.Score, p.Moves, p.Elapsed = numbers[0], int(numbers[1]), time.Duration(numbers[2])*time.Millisecond

	for cell := range size.Cells() {
		switch {
		case len(rest) >= 1 && rest[0] == byte(game.Empty):
			rest = rest[1:]
		case len(rest) >= 2 && rest[0] <= largestTile:
			p.Board, p.IDs[cell], rest = p.Board.With(cell, game.Tile(rest[0])), rest[1], rest[2:]
		default:
			return Point{}, nil, false
		}
	}
	return p, rest, true
}

func appendStep(data []byte, step record.Step) []byte {
	data = append(data, byte(step.Direction)<<6|byte(step.Cell))
	return binary.AppendUvarint(data, uint64(step.Took.Milliseconds())<<1|uint64(step.Tile-1))
}

func readStep(data []byte) (step record.Step, rest []byte, ok bool) {
	if len(data) < 2 {
		return record.Step{}, nil, false
	}
	n, width := binary.Uvarint(data[1:])
	if width <= 0 {
		return record.Step{}, nil, false
	}
	step.Move = game.Move{Direction: game.Direction(data[0] >> 6), Cell: int(data[0] & 63), Tile: game.Tile(n&1) + 1}
	step.Took = time.Duration(n>>1) * time.Millisecond
	return step, data[1+width:], true
}
