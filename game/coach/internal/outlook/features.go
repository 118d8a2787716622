package outlook

import (
	"math/bits"
	"sync"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/internal/packed"
)

// How many values each kind of feature takes.
const (
	tiles      = int(LastGoal)
	shapes     = 6 * 6 * 6
	sums       = 300 // in steps of 16
	remainders = 64  // of the sum by 256, in steps of 4
	rooms      = 17
	settings   = len(corner.Players) * 2

	features = 16*tiles + 24*tiles*tiles + 8*shapes + sums + remainders + rooms + settings
	// active is how many features a board has. It is a multiple of four.
	active = 16 + 24 + 8 + 4
)

// A Case is a 4x4 board after a slide and before its new tile, with who plays on.
type Case struct {
	After  packed.Board // its tiles are below LastGoal
	Player int          // in corner.Players
	Rules  game.Rules   // standard or original
}

// features lists the board's cells, pairs of neighbours and shapes of lines, as
// seen from the player's corner, then its sum, its room, and the setting.
func (c Case) features() (list [active]uint16) {
	count, first := 0, 0
	add := func(value, values int) {
		list[count] = uint16(first + value)
		count, first = count+1, first+values
	}
	b, shapeOf := corner.Turned(c.After), lineShapes()
	for slot := range 16 {
		add(int(b.At(slot)), tiles)
	}
	for _, rows := range [2]packed.Board{b, b.Transposed()} {
		for range 4 {
			for slot := range 3 {
				add(int(rows.At(slot))*tiles+int(rows.At(slot+1)), tiles*tiles)
			}
			add(int(shapeOf[uint16(rows)]), shapes)
			rows >>= 16
		}
	}
	_, sum := b.Measure()
	add(min(sum/16, sums-1), sums)
	add(sum/4%remainders, remainders)
	add(bits.OnesCount64(packed.Four().Empties(b)), rooms)
	add(2*c.Player+int(c.Rules), settings)
	return list
}

// lineShapes tells of each line how its tiles step up and down once they have
// closed up. What is learnt of a shape holds for tiles of every size.
var lineShapes = sync.OnceValue(func() *[1 << 16]uint8 {
	var all [1 << 16]uint8
	for line := range all {
		last := 0
		for slot := range 4 {
			tile := int(packed.Board(line).At(slot))
			if tile == 0 {
				continue
			}
			if last > 0 {
				all[line] = 6*all[line] + uint8(3+min(max(tile-last, -2), 2))
			}
			last = tile
		}
	}
	return &all
})
