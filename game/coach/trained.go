package coach

import (
	"math"

	"live2048/game"
	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

// A specialist is the network that tells the moves to come on one size, and the boards that it knows.
type specialist struct {
	network string
	maxTile game.Tile
	// rareSum is the sum of tiles from which training has seen too few boards.
	rareSum int64
	// pointsPerMove is about what a move scores in a long game.
	pointsPerMove float32
}

var four = game.Size{Rows: 4, Cols: 4}

var specialists = map[game.Size]specialist{
	{Rows: 3, Cols: 3}: {
		network: "3x3",
		maxTile: ntuple.MaxThreeTile, rareSum: 1024, pointsPerMove: 14,
	},
	four: {
		network: "4x4",
		maxTile: packed.MaxTile - 1, rareSum: 16384 + 8192, pointsPerMove: 25,
	},
}

// trainedFor returns the terrain of a network that can value b, and b as that
// network should see it.
func trainedFor(rules game.Rules, b game.Board) (*trained, packed.Board, bool) {
	s, ok := specialists[b.Size()]
	if !ok {
		return nil, 0, false
	}
	if b = s.closeGaps(b); b.Top() > s.maxTile {
		return nil, 0, false
	}
	net := network(s.network)
	t := &trained{specialist: s, net: net, grid: net.Grid(), rules: rules}
	return t, packed.Pack(b), true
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
	after, _ := t.grid.Slides(b)
	return after, [4]float32{t.pointsPerMove, t.pointsPerMove, t.pointsPerMove, t.pointsPerMove}
}

func (t *trained) spawns(after packed.Board) uint64 { return t.grid.Spawns(t.rules, after) }

func (t *trained) with(after packed.Board, bit int, tile game.Tile) packed.Board {
	return after.With(bit/4, tile)
}

// evaluate bends towards 0 rather than cutting off there: a network may value
// a desperate board below 0, and a search must still tell that from a loss.
func (t *trained) evaluate(after packed.Board) float32 {
	const bend = 5 // moves
	v := float64(t.net.Value(after, &t.scratch))
	return t.pointsPerMove * float32(v+math.Sqrt(v*v+bend*bend)) / 2
}

func (t *trained) cost() int { return 1 }

func (t *trained) key(after packed.Board) uint64 { return uint64(after) }
