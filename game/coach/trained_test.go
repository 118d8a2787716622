package coach

import (
	"testing"

	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

func TestValuesBelowZeroStayInOrderAndAboveALoss(t *testing.T) {
	firstTile := func(b packed.Board, places *ntuple.Places) int {
		places[0] = uint32(b.At(0))
		return 1
	}
	rising := []float32{-200, -90, -5, 0, 5000}
	file, err := ntuple.Encode(rising, 1)
	if err != nil {
		t.Fatal(err)
	}
	terrain := trained{specialist: specialists[four]}
	if terrain.net, err = ntuple.Decode(ntuple.Shape{Weights: len(rising), Lookups: firstTile}, file); err != nil {
		t.Fatal(err)
	}
	var last float32
	for b, raw := range rising {
		value := terrain.evaluate(packed.Board(b))
		if value <= last {
			t.Errorf("%v became %v, which is not above %v", raw, value, last)
		}
		last = value
	}
}
