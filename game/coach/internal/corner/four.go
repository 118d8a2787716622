package corner

import (
	"math"
	"math/bits"
	"sync"

	"live2048/game"
	"live2048/game/internal/packed"
)

// four is the grid of 4x4 boards. It looks up what anySize works out.
type four struct {
	*packed.Grid
	rules game.Rules
	lines *[1 << 16]line
	fade  float32
}

var lines = sync.OnceValue(func() *[1 << 16]line {
	var all [1 << 16]line
	for i := range all {
		row := packed.Board(i)
		all[i] = lineOf([]game.Tile{row.At(0), row.At(1), row.At(2), row.At(3)})
	}
	return &all
})

// searches holds one for each rule set.
var searches = sync.OnceValue(func() (all []search[packed.Board]) {
	for _, rules := range game.RuleSets() {
		all = append(all, newSearch(&four{packed.Four(), rules, lines(), lineFade(4)}, rules))
	}
	return all
})

func (f *four) slides(b packed.Board) [4]packed.Board {
	afters, _ := f.Slides(b)
	return afters
}

func (f *four) free(b packed.Board) int { return bits.OnesCount64(f.Empties(b)) }

func (f *four) spawns(after packed.Board) uint64 { return f.Spawns(f.rules, after) }

func (*four) with(after packed.Board, place int, tile game.Tile) packed.Board {
	return after.With(place/4, tile)
}

func (*four) cornered(b packed.Board) bool {
	top, _ := b.Measure()
	return max(b.At(0), b.At(3), b.At(12), b.At(15)) == top
}

func (f *four) merit(b packed.Board) float32 {
	across, rowChain := f.rows(b)
	down, columnChain := f.rows(b.Transposed())
	return across + down + larger(rowChain, columnChain)
}

// rows returns the order of the rows, and the best chain that winds along them from any corner.
func (f *four) rows(b packed.Board) (order, chain float32) {
	r0, r1, r2, r3 := &f.lines[uint16(b)], &f.lines[uint16(b>>16)], &f.lines[uint16(b>>32)], &f.lines[uint16(b>>48)]
	return r0.order + r1.order + r2.order + r3.order, larger(
		larger(r0.chain[0]+f.fade*r1.chain[1], r0.chain[1]+f.fade*r1.chain[0]),
		larger(r3.chain[0]+f.fade*r2.chain[1], r3.chain[1]+f.fade*r2.chain[0]))
}

// larger is max for numbers that are not negative, whose bits sort as they do. It is quicker.
func larger(x, y float32) float32 {
	return math.Float32frombits(max(math.Float32bits(x), math.Float32bits(y)))
}

// Turned returns a 4x4 board turned or mirrored so that its best chain starts at the top left, along the top row.
func Turned(b packed.Board) (turned packed.Board) {
	all, highest := lines(), float32(-1)
	for _, b := range [2]packed.Board{b, b.Transposed()} {
		upended := packed.Board(bits.RotateLeft64(uint64(b&0x0000FFFF0000FFFF<<16|b>>16&0x0000FFFF0000FFFF), 32))
		for _, b := range [4]packed.Board{b, mirrored(b), upended, mirrored(upended)} {
			if chain := all[uint16(b)].chain[0]; chain > highest || chain == highest && b < turned {
				turned, highest = b, chain
			}
		}
	}
	return turned
}

func mirrored(b packed.Board) packed.Board {
	b = b&0x0F0F0F0F0F0F0F0F<<4 | b>>4&0x0F0F0F0F0F0F0F0F
	return b&0x00FF00FF00FF00FF<<8 | b>>8&0x00FF00FF00FF00FF
}
