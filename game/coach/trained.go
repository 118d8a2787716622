package coach

import (
	"math"

	"live2048/game"
	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

// A specialist is the network that values one size in points, and the boards that it knows.
type specialist struct {
	network string
	maxTile game.Tile
	// rareSum is the sum of tiles from which training has seen too few boards.
	rareSum int64
	// hope is the points by which the network underrates being alive. It has
	// learnt from play without search, which seldom recovers from disorder.
	hope float64
	// enough is the work beyond which searching over this network is not worth it.
	enough int
}

var four = game.Size{Rows: 4, Cols: 4}

var specialists = map[game.Size]specialist{
	{Rows: 3, Cols: 3}: {
		network: "3x3",
		maxTile: ntuple.MaxThreeTile, rareSum: 1024, enough: scantWork,
	},
	four: {
		network: "4x4",
		maxTile: packed.MaxTile - 1, rareSum: 16384 + 8192 + 4096, hope: 40_000, enough: ampleWork,
	},
}

// trainedFor returns the terrain of a network that can value b, and b as that
// network should see it. On 4x4 that is none for a whole chain of large tiles.
func trainedFor(rules game.Rules, b game.Board) (*trained, packed.Board, bool) {
	s, ok := specialists[b.Size()]
	if !ok {
		return nil, 0, false
	}
	b = closeGaps(b, s.rareSum)
	if _, sum := packed.Pack(b).Measure(); b.Top() > s.maxTile || (b.Size() == four && int64(sum) >= s.rareSum) {
		return nil, 0, false
	}
	net := network(s.network)
	t := &trained{specialist: s, net: net, grid: net.Grid(), rules: rules}
	return t, packed.Pack(b), true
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
	specialist
	net     *ntuple.Network
	grid    *packed.Grid
	rules   game.Rules
	scratch ntuple.Places
}

func (t *trained) slides(b packed.Board) ([4]packed.Board, [4]float32) {
	after, gain := t.grid.Slides(b)
	return after, [4]float32{float32(gain[0]), float32(gain[1]), float32(gain[2]), float32(gain[3])}
}

func (t *trained) spawns(after packed.Board) uint64 { return t.grid.Spawns(t.rules, after) }

func (t *trained) with(after packed.Board, bit int, tile game.Tile) packed.Board {
	return after.With(bit/4, tile)
}

// evaluate bends towards 0 rather than cutting off there: a network values some
// untidy boards far below 0, and a search must still tell those from a loss.
func (t *trained) evaluate(after packed.Board) float32 {
	v := float64(t.net.Value(after, &t.scratch)) + t.hope
	return float32(v+math.Sqrt(v*v+t.hope*t.hope)) / 2
}

func (t *trained) cost() int { return 1 }

func (t *trained) key(after packed.Board) uint64 { return uint64(after) }
