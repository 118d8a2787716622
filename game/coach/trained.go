package coach

import (
	"embed"
	"sync"

	"live2048/game"
	"live2048/game/coach/internal/ntuple"
	"live2048/game/coach/internal/packed"
)

//go:embed weights
var weights embed.FS

// A specialist is the network for one size, and the boards that it knows.
type specialist struct {
	network func() *ntuple.Network // nil if it has no weights
	maxTile game.Tile
	// rareSum is the sum of tiles from which training has seen too few boards.
	rareSum int64
}

var specialists = map[game.Size]specialist{
	{Rows: 3, Cols: 3}: {loader(ntuple.Three, "weights/3x3.weights"), ntuple.MaxThreeTile, 1024},
	{Rows: 4, Cols: 4}: {loader(ntuple.Four, "weights/4x4.weights"), packed.MaxTile - 1, 16384 + 8192 + 4096},
}

func loader(shape ntuple.Shape, name string) func() *ntuple.Network {
	return sync.OnceValue(func() *ntuple.Network {
		file, err := weights.ReadFile(name)
		if err != nil {
			return nil
		}
		net, err := ntuple.Decode(shape, file)
		if err != nil {
			panic("coach: built with a broken " + name + ": " + err.Error())
		}
		return net
	})
}

// networkFor returns the network that can value b, and b as it should see it.
func networkFor(b game.Board) (*ntuple.Network, packed.Board, bool) {
	s, ok := specialists[b.Size()]
	if !ok {
		return nil, 0, false
	}
	b = closeGaps(b, s.rareSum)
	net := s.network()
	if net == nil || b.Top() > s.maxTile {
		return nil, 0, false
	}
	return net, net.Grid().Pack(b), true
}

// closeGaps halves all tiles above the largest missing one, until the sum of
// the tiles is below limit or no gap is left. Equal tiles stay equal and others
// stay different, so the same moves are open.
func closeGaps(b game.Board, limit int64) game.Board {
	const lowestGap = 3 // an 8: new tiles would fill a lower one at once
	for {
		var sum int64
		var present uint64
		for cell := range b.Size().Cells() {
			sum += b.At(cell).Value()
			present |= 1 << b.At(cell)
		}
		gap := b.Top()
		for gap >= lowestGap && present>>gap&1 != 0 {
			gap--
		}
		if sum < limit || gap < lowestGap {
			return b
		}
		for cell := range b.Size().Cells() {
			if tile := b.At(cell); tile > gap {
				b = b.With(cell, tile-1)
			}
		}
	}
}

// trained is the terrain of packed boards, valued by a network.
type trained struct {
	net     *ntuple.Network
	grid    *packed.Grid
	rules   game.Rules
	scratch ntuple.Places
}

func newTrained(net *ntuple.Network, rules game.Rules) *trained {
	return &trained{net: net, grid: net.Grid(), rules: rules}
}

func (t *trained) slides(b packed.Board) ([4]packed.Board, [4]float32) {
	after, gain := t.grid.Slides(b)
	return after, [4]float32{float32(gain[0]), float32(gain[1]), float32(gain[2]), float32(gain[3])}
}

func (t *trained) spawns(after packed.Board) uint64 { return t.grid.Spawns(t.rules, after) }

func (t *trained) with(after packed.Board, bit int, tile game.Tile) packed.Board {
	return after.With(bit/4, tile)
}

func (t *trained) evaluate(after packed.Board) float32 { return max(0, t.net.Value(after, &t.scratch)) }

func (t *trained) cost() int { return 1 }

func (t *trained) key(after packed.Board) uint64 { return uint64(after) }
