package coach

import (
	"testing"

	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

func TestHopeKeepsNegativeValuesInOrder(t *testing.T) {
	firstTile := func(b packed.Board, places *ntuple.Places) int {
		places[0] = uint32(b.At(0))
		return 1
	}
	rising := []float32{-200_000, -90_000, -50_000, 0, 50_000}
	terrain := trained{specialist: specialists[four], net: ntuple.Round(ntuple.Shape{Lookups: firstTile}, rising, 16)}
	var last float32
	for b, raw := range rising {
		value := terrain.evaluate(packed.Board(b))
		if value <= last {
			t.Errorf("%v became %v, which is not above %v", raw, value, last)
		}
		last = value
	}
}
