package coach

import (
	"math"

	"live2048/game"
)

// handmade is the terrain of the boards that no network knows.
type handmade struct {
	rules game.Rules
	size  game.Size
}

func (handmade) slides(b game.Board) (after [4]game.Board, gain [4]float32) {
	for _, d := range game.Directions() {
		s := b.Slide(d)
		after[d], gain[d] = s.Board, float32(s.Gain)
	}
	return after, gain
}

func (h handmade) spawns(after game.Board) uint64 { return uint64(h.rules.SpawnCells(after)) }

func (handmade) with(after game.Board, cell int, tile game.Tile) game.Board {
	return after.With(cell, tile)
}

func (h handmade) cost() int { return 1 + h.size.Cells()/4 }

func (handmade) key(after game.Board) (key uint64) {
	for cell := range after.Size().Cells() {
		key = scramble(key + uint64(after.At(cell)) + 1)
	}
	return key
}

// evaluate starts from a prospect that depends on the size alone, and marks it
// down for clutter and disorder.
func (handmade) evaluate(after game.Board) float32 {
	const disorderWeight = 4
	size := after.Size()
	var burdens [game.MaxCells]float32
	var clutter, top, disorder float32
	for cell := range size.Cells() {
		burdens[cell] = burden(after.At(cell))
		clutter += burdens[cell]
		top = max(top, burdens[cell])
	}
	for row := range size.Rows {
		disorder += unevenness(burdens[row*size.Cols:], size.Cols, 1)
	}
	for col := range size.Cols {
		disorder += unevenness(burdens[col:], size.Rows, size.Cols)
	}
	return prospect(size) / (1 + (clutter+disorderWeight*disorder)/(top*float32(size.Cells())))
}

// prospect is roughly what a good game on a small board has left halfway. Large
// boards allow games that nobody finishes, so it stops near a million.
func prospect(size game.Size) float32 {
	return float32(math.Exp2(min(0.8*float64(size.Cells())+4, 20)))
}

// burden is how much a tile is in the way. Every merge lessens the total.
func burden(tile game.Tile) float32 {
	if tile == game.Empty {
		return 0
	}
	t := float32(tile)
	return 30 + t*t*t
}

// unevenness is 0 for a line that only rises or only falls.
func unevenness(line []float32, length, stride int) float32 {
	var rise, fall float32
	for i := stride; i < length*stride; i += stride {
		step := line[i] - line[i-stride]
		rise, fall = rise+max(step, 0), fall+max(-step, 0)
	}
	return min(rise, fall)
}
