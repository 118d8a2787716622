// Package ntuple values a position by n-tuple networks: each of a few small
// groups of cells, in all eight orientations, looks up a weight for the tiles
// that it holds. The weights add up to a value for a board on which the tiles
// have slid and the new one has yet to appear: the moves still to come, or the log-odds of making a goal.
package ntuple

import "live2048/game/internal/packed"

// A Shape is the layout of a network.
type Shape struct {
	Grid    func() *packed.Grid
	Weights int // in all tables together
	// Lookups writes the places of a board's weights, and returns their number.
	Lookups func(b packed.Board, places *Places) int
}

// Places are indexes into a network's weights.
type Places [64]uint32

// The shapes.
var (
	Four        = Shape{Grid: packed.Four, Weights: fourTables << 20, Lookups: lookupFour}
	LargeFour   = Shape{Grid: packed.Four, Weights: 4<<24 + 4<<16, Lookups: lookupLargeFour}
	ThreeByFour = Shape{Grid: packed.ThreeByFour, Weights: threeByFourTables << 20, Lookups: lookupThreeByFour}
	Three       = Shape{Grid: packed.Three, Weights: len(threeTuples) * threeTable, Lookups: lookupThree}
)

// Shapes holds the shape of each of the coach's networks, by its name.
var Shapes = map[string]Shape{
	"3x3": Three, "3x3-chance": Three, "3x4-chance": ThreeByFour,
	"4x4": LargeFour, "4x4-chance": Four, "4x4-4096-chance": Four,
}

// orientations returns a 4x4 board turned and mirrored in every way.
func orientations(b packed.Board) [8]packed.Board {
	t := b.Transposed()
	mb, mt := mirror(b), mirror(t)
	return [8]packed.Board{b, t, mb, mt, flip(b), flip(t), flip(mb), flip(mt)}
}

func mirror(b packed.Board) packed.Board {
	b = b&0x0F0F0F0F0F0F0F0F<<4 | b>>4&0x0F0F0F0F0F0F0F0F
	return b&0x00FF00FF00FF00FF<<8 | b>>8&0x00FF00FF00FF00FF
}

func flip(b packed.Board) packed.Board {
	b = b&0x0000FFFF0000FFFF<<16 | b>>16&0x0000FFFF0000FFFF
	return b<<32 | b>>32
}

const fourTables = 8

// lookupFour reads eight groups of five cells. All five below lie on the top
// two rows, and the first three also on the middle two.
//
//	####   ####   ###.   ##..   ###.
//	#...   .#..   ##..   ###.   .##.
func lookupFour(b packed.Board, places *Places) int {
	for i, o := range orientations(b) {
		top, middle, p := uint32(o), uint32(o>>16), (*[fourTables]uint32)(places[i*fourTables:])
		p[0] = top & 0xFFFFF
		p[1] = 1<<20 | top&0xFFFF | top>>4&0xF0000
		p[2] = 2<<20 | top&0xFFF | top>>4&0xFF000
		p[3] = 3<<20 | top&0xFF | top>>8&0xFFF00
		p[4] = 4<<20 | middle&0xFFFFF
		p[5] = 5<<20 | middle&0xFFFF | middle>>4&0xF0000
		p[6] = 6<<20 | middle&0xFFF | middle>>4&0xFF000
		p[7] = 7<<20 | top&0xFFF | top>>8&0xFF000
	}
	return len(places)
}

// lookupLargeFour reads the first two groups of six cells below, on the top two rows and on the middle two.
// It also reads the groups of four, which are learnt sooner and stand in where a six has never been seen.
//
//	####   ###.   ####   ##..
//	##..   ###.   ....   ##..
func lookupLargeFour(b packed.Board, places *Places) int {
	const fours = 4 << 24
	for i, o := range orientations(smallerTwin(b)) {
		top, middle, p := uint32(o), uint32(o>>16), (*[8]uint32)(places[i*8:])
		p[0] = top&0xFFFF<<8 | top>>16&0xFF
		p[1] = 1<<24 | middle&0xFFFF<<8 | middle>>16&0xFF
		p[2] = 2<<24 | top&0xFFF<<12 | top>>16&0xFFF
		p[3] = 3<<24 | middle&0xFFF<<12 | middle>>16&0xFFF
		p[4] = fours | top&0xFFFF
		p[5] = fours | 1<<16 | middle&0xFFFF
		p[6] = fours | 2<<16 | top&0xFF | top>>8&0xFF00
		p[7] = fours | 3<<16 | middle&0xFF | middle>>8&0xFF00
	}
	return len(places)
}

const threeByFourTables = 9

// lookupThreeByFour reads nine groups of five cells, in the four orientations that keep the board's shape.
//
//	####   ####   ###.   ##..   ###.   ....   ##..   ##..   .##.
//	#...   .#..   ##..   ###.   .##.   ####   ##..   ##..   .##.
//	....   ....   ....   ....   ....   #...   #...   .#..   .#..
func lookupThreeByFour(b packed.Board, places *Places) int {
	flipped := flip(b) >> 16
	for i, o := range [...]packed.Board{b, mirror(b), flipped, mirror(flipped)} {
		top, middle, p := uint32(o), uint32(o>>16), (*[threeByFourTables]uint32)(places[i*threeByFourTables:])
		square := top&0xFF | top>>8&0xFF00
		p[0] = top & 0xFFFFF
		p[1] = 1<<20 | top&0xFFFF | top>>4&0xF0000
		p[2] = 2<<20 | top&0xFFF | top>>4&0xFF000
		p[3] = 3<<20 | top&0xFF | top>>8&0xFFF00
		p[4] = 4<<20 | top&0xFFF | top>>8&0xFF000
		p[5] = 5<<20 | middle&0xFFFFF
		p[6] = 6<<20 | square | middle&0xF0000
		p[7] = 7<<20 | square | middle>>4&0xF0000
		p[8] = 8<<20 | top>>4&0xFF | top>>12&0xFF00 | middle>>4&0xF0000
	}
	return 4 * threeByFourTables
}

// MaxThreeTile is the largest tile that the 3x3 network tells apart: 1024, the
// largest that a dealt game can make.
const MaxThreeTile = 10

const (
	threeSymbols = MaxThreeTile + 1
	threeTable   = threeSymbols * threeSymbols * threeSymbols * threeSymbols * threeSymbols * threeSymbols
)

// threeTuples are groups of six cells, numbered row by row.
var threeTuples = [...][6]uint8{{0, 1, 2, 3, 4, 5}, {0, 1, 2, 3, 4, 6}, {0, 1, 2, 3, 4, 7}}

// threeSlots holds the slots of each tuple in each orientation.
var threeSlots = func() (slots [8 * len(threeTuples)][6]uint8) {
	for i := range slots {
		for j, cell := range threeTuples[i/8] {
			row, col := cell/3, cell%3
			if i&1 != 0 {
				row, col = col, row
			}
			if i&2 != 0 {
				row = 2 - row
			}
			if i&4 != 0 {
				col = 2 - col
			}
			slots[i][j] = 4*row + col
		}
	}
	return slots
}()

func lookupThree(b packed.Board, places *Places) int {
	var tiles [16]uint32
	for slot := range 11 {
		tiles[slot] = min(uint32(b.At(slot)), MaxThreeTile)
	}
	for i := range threeSlots {
		place := uint32(i / 8)
		for _, slot := range &threeSlots[i] {
			place = place*threeSymbols + tiles[slot&15]
		}
		places[i] = place
	}
	return len(threeSlots)
}
