package ntuple

import (
	"math/rand/v2"
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/internal/packed"
)

// turned returns a square board turned by a quarter, or else mirrored.
func turned(b game.Board, mirrored bool) game.Board {
	side, result := b.Size().Rows, b
	for cell := range side * side {
		row, col := cell/side, cell%side
		if !mirrored {
			row, col = col, row
		}
		result = result.With(row*side+side-1-col, b.At(cell))
	}
	return result
}

func TestEveryOrientationHasTheSameWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range []Shape{Three, Four, LargeFour} {
		side := shape.Grid().Size.Rows
		lookUp := func(b game.Board) []uint32 {
			var places Places
			return slices.Sorted(slices.Values(places[:shape.Lookups(packed.Pack(b), &places)]))
		}
		for range 500 {
			b := game.NewBoard(game.Size{Rows: side, Cols: side})
			for cell := range side * side {
				b = b.With(cell, game.Tile(random.IntN(16)))
			}
			want := lookUp(b)
			if !slices.Equal(lookUp(turned(b, false)), want) || !slices.Equal(lookUp(turned(b, true)), want) {
				t.Fatalf("%v has other weights when turned or mirrored", b)
			}
			if int(slices.Max(want)) >= shape.Weights {
				t.Fatalf("%v has a weight outside the tables", b)
			}
		}
	}
}

func TestAWideBoardHasTheSameWeightsMirroredAndUpsideDown(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	lookUp := func(b packed.Board) []uint32 {
		var places Places
		return slices.Sorted(slices.Values(places[:ThreeByFour.Lookups(b, &places)]))
	}
	for range 500 {
		var b, mirrored, upsideDown packed.Board
		for slot := range 12 {
			tile := game.Tile(random.IntN(16))
			b, mirrored, upsideDown = b.With(slot, tile), mirrored.With(slot^3, tile), upsideDown.With(8-slot&^3+slot&3, tile)
		}
		want := lookUp(b)
		if !slices.Equal(lookUp(mirrored), want) || !slices.Equal(lookUp(upsideDown), want) || int(slices.Max(want)) >= ThreeByFour.Weights {
			t.Fatalf("%#x has other weights when it is turned, or some outside the tables", b)
		}
	}
}

func TestFileKeepsRoundedWeights(t *testing.T) {
	shape := Shape{Weights: 1000, Lookups: func(b packed.Board, places *Places) int {
		places[0] = uint32(b)
		return 1
	}}
	weights := make([]float32, shape.Weights)
	copy(weights, []float32{5, 0, -7})
	copy(weights[997:], []float32{4000, 1e9, -1e9})
	file, err := Encode(weights, 4)
	if err != nil {
		t.Fatal(err)
	}
	n, err := Decode(shape, file)
	if err != nil {
		t.Fatal(err)
	}
	want := map[int]float32{0: 4, 2: -8, 997: 4000, 998: 4 * 32767, 999: 4 * -32768}
	for place := range weights {
		if got := n.Value(packed.Board(place), new(Places)); got != want[place] {
			t.Errorf("weight %d is %v, want %v", place, got, want[place])
		}
	}
	if len(n.weights) != 3*pageSize {
		t.Errorf("%d weights are in memory, want two pages and the one of zeros", len(n.weights))
	}
	for _, length := range []int{0, 3, 6} {
		if _, err := Decode(shape, file[:length]); err == nil {
			t.Errorf("the first %d bytes were accepted", length)
		}
	}
	if _, err := Decode(Shape{Weights: 999}, file); err == nil {
		t.Error("the weights of a larger shape were accepted")
	}
}
