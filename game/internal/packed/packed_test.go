package packed

import (
	"math/rand/v2"
	"testing"

	"live2048/game"
)

func randomBoard(random *rand.Rand, size game.Size) game.Board {
	b := game.NewBoard(size)
	lowest := 1 + random.IntN(int(MaxTile)-1)
	choices, full := 1+random.IntN(int(MaxTile)-lowest), random.Float64()
	for cell := range size.Cells() {
		if random.Float64() < full {
			b = b.With(cell, game.Tile(lowest+random.IntN(choices)))
		}
	}
	return b
}

func TestGridAgreesWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*Grid{Three(), ThreeByFour(), Four()} {
		for range 20_000 {
			b := randomBoard(random, g.Size)
			checkSlides(t, g, b)
			checkSpawns(t, g, b)
			checkMeasures(t, b)
		}
	}
}

func checkSlides(t *testing.T, g *Grid, b game.Board) {
	afters, gains := g.Slides(Pack(b))
	for _, d := range game.Directions() {
		want := b.Slide(d)
		if got := g.Unpack(afters[d]); got != want.Board || int64(gains[d]) != want.Gain || (afters[d] != Pack(b)) != want.Moved {
			t.Fatalf("%v, %v: got %v for %d, want %v for %d", b, d, got, gains[d], want.Board, want.Gain)
		}
	}
}

func checkMeasures(t *testing.T, b game.Board) {
	var sum int
	var has [MaxTile + 1]bool
	for cell := range b.Size().Cells() {
		sum, has[b.At(cell)] = sum+int(b.At(cell).Value()), true
	}
	if top, got := Pack(b).Measure(); top != b.Top() || got != sum {
		t.Fatalf("%v has the top %d and the sum %d", b, top, got)
	}
	for tile := game.Tile(1); tile <= MaxTile; tile++ {
		if Pack(b).Has(tile) != has[tile] {
			t.Fatalf("%v: wrong about the tile %d", b, tile.Value())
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
		if got := Board(g.Spawns(rules, Pack(b))); got != Pack(want) {
			t.Fatalf("%v, %v: tiles appear at %v, want %v", b, rules, g.Unpack(got), want)
		}
	}
}

func TestLargestTilesDoNotMerge(t *testing.T) {
	if afters, gains := Four().Slides(0xFF00); afters[game.Left] != 0x00FF || gains[game.Left] != 0 {
		t.Errorf("got %#x for %d", afters[game.Left], gains[game.Left])
	}
}
