package packed

import (
	"math/rand/v2"
	"testing"

	"live2048/game"
)

func randomBoard(random *rand.Rand, side int) game.Board {
	b := game.NewBoard(game.Size{Rows: side, Cols: side})
	lowest := 1 + random.IntN(int(MaxTile)-1)
	choices, full := 1+random.IntN(int(MaxTile)-lowest), random.Float64()
	for cell := range side * side {
		if random.Float64() < full {
			b = b.With(cell, game.Tile(lowest+random.IntN(choices)))
		}
	}
	return b
}

func TestGridAgreesWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*Grid{Three(), Four()} {
		for range 20_000 {
			b := randomBoard(random, g.side)
			checkSlides(t, g, b)
			checkSpawns(t, g, b)
		}
	}
}

func checkSlides(t *testing.T, g *Grid, b game.Board) {
	afters, gains := g.Slides(g.Pack(b))
	for _, d := range game.Directions() {
		want := b.Slide(d)
		if got := g.Unpack(afters[d]); got != want.Board || int64(gains[d]) != want.Gain || (afters[d] != g.Pack(b)) != want.Moved {
			t.Fatalf("%v, %v: got %v for %d, want %v for %d", b, d, got, gains[d], want.Board, want.Gain)
		}
	}
}

func checkSpawns(t *testing.T, g *Grid, b game.Board) {
	for _, rules := range game.RuleSets() {
		want := game.NewBoard(b.Size())
		for cells, cell := rules.SpawnCells(b), 0; cell < b.Size().Cells(); cell++ {
			if cells.Has(cell) {
				want = want.With(cell, 1)
			}
		}
		if got := Board(g.Spawns(rules, g.Pack(b))); got != g.Pack(want) {
			t.Fatalf("%v, %v: tiles appear at %v, want %v", b, rules, g.Unpack(got), want)
		}
	}
}

func TestLargestTilesDoNotMerge(t *testing.T) {
	if afters, gains := Four().Slides(0xFF00); afters[game.Left] != 0x00FF || gains[game.Left] != 0 {
		t.Errorf("got %#x for %d", afters[game.Left], gains[game.Left])
	}
}
