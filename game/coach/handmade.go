package coach

import (
	"math"

	"live2048/game"
)

// handmade is the terrain of the boards that no network knows.
type handmade struct {
	rules game.Rules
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

func (handmade) cost() int { return 6 }

func (handmade) key(after game.Board) (key uint64) {
	for cell := range after.Size().Cells() {
		key = scramble(key + uint64(after.At(cell)) + 1)
	}
	return key
}

func (handmade) evaluate(after game.Board) float32 {
	size := after.Size()
	var weights [game.MaxCells]float32
	var clutter, top float32
	for cell := range size.Cells() {
		t := float32(after.At(cell))
		if t > 0 {
			weights[cell] = 30 + t*t*t
		}
		clutter += weights[cell]
		top = max(top, weights[cell])
	}
	var disorder float32
	for row := range size.Rows {
		disorder += unevenness(weights[row*size.Cols:], size.Cols, 1)
	}
	for col := range size.Cols {
		disorder += unevenness(weights[col:], size.Rows, size.Cols)
	}
	prospect := math.Exp2(min(0.8*float64(size.Cells())+4, 20))
	return float32(prospect) / (1 + (clutter+4*disorder)/(top*float32(size.Cells())))
}

func unevenness(weights []float32, length, stride int) float32 {
	var rise, fall float32
	for i := stride; i < length*stride; i += stride {
		step := weights[i] - weights[i-stride]
		rise, fall = rise+max(step, 0), fall+max(-step, 0)
	}
	return min(rise, fall)
}
