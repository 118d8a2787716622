// Package players imitates people, from those who press keys at random to those
// who usually make 2048. Training and measuring take their positions from them.
package players

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"live2048/game"
	"live2048/game/internal/packed"
)

// A Player chooses an open move on a board that has one.
type Player func(g *packed.Grid, b packed.Board, random *rand.Rand) game.Direction

// pick returns the open move with the highest merit.
func pick(g *packed.Grid, b packed.Board, merit func(d game.Direction, after packed.Board, gain uint32) float64) (best game.Direction) {
	afters, gains := g.Slides(b)
	highest := math.Inf(-1)
	for _, d := range game.Directions() {
		if afters[d] == b {
			continue
		}
		if m := merit(d, afters[d], gains[d]); m > highest {
			best, highest = d, m
		}
	}
	return best
}

// Random presses any key.
func Random(g *packed.Grid, b packed.Board, random *rand.Rand) game.Direction {
	return pick(g, b, func(game.Direction, packed.Board, uint32) float64 { return random.Float64() })
}

// Greedy takes the largest merge, wherever that leads.
func Greedy(g *packed.Grid, b packed.Board, random *rand.Rand) game.Direction {
	return pick(g, b, func(_ game.Direction, _ packed.Board, gain uint32) float64 { return float64(gain) + random.Float64() })
}

// cornerKeys is how much someone who keeps to the top left likes each key.
var cornerKeys = [4]float64{game.Up: 3, game.Left: 3, game.Right: 1}

// Hasty presses up and left while they work, without looking.
func Hasty(g *packed.Grid, b packed.Board, random *rand.Rand) game.Direction {
	return pick(g, b, func(d game.Direction, _ packed.Board, _ uint32) float64 { return cornerKeys[d] + random.Float64() })
}

// Casual keeps to the top left, and takes the larger merge of up and left.
func Casual(g *packed.Grid, b packed.Board, random *rand.Rand) game.Direction {
	return pick(g, b, func(d game.Direction, _ packed.Board, gain uint32) float64 {
		return cornerKeys[d] + (float64(bits.Len32(gain))+random.Float64())/20
	})
}

// Careful likes ordered lines, pairs and room, and looks one new tile ahead. It makes 2048 more often than not.
func Careful(g *packed.Grid, b packed.Board, _ *rand.Rand) game.Direction {
	return pick(g, b, func(_ game.Direction, after packed.Board, _ uint32) (mean float64) {
		empties := g.Empties(after)
		for rest := empties; rest != 0; rest &= rest - 1 {
			slot := bits.TrailingZeros64(rest) / 4
			mean += 0.85*bestOrder(g, after.With(slot, 1)) + 0.15*bestOrder(g, after.With(slot, 2))
		}
		return mean / float64(bits.OnesCount64(empties))
	})
}

// Tidy likes what Careful does, and does not look ahead.
func Tidy(g *packed.Grid, b packed.Board, _ *rand.Rand) game.Direction {
	return pick(g, b, func(_ game.Direction, after packed.Board, _ uint32) float64 { return order(g, after) })
}

func bestOrder(g *packed.Grid, b packed.Board) float64 {
	best := -1e6 // for a lost game
	afters, _ := g.Slides(b)
	for _, after := range afters {
		if after != b {
			best = max(best, order(g, after))
		}
	}
	return best
}

func order(g *packed.Grid, b packed.Board) (merit float64) {
	columns := b.Transposed()
	for i := range 4 {
		merit += float64(lineOrders[g.Size.Cols-3][uint16(b>>(16*i))] + lineOrders[g.Size.Rows-3][uint16(columns>>(16*i))])
	}
	return merit
}

// lineOrders holds the merit of each line of three cells, and of four.
var lineOrders = func() (merits [2][1 << 16]float32) {
	for i := range merits {
		for line := range merits[i] {
			merits[i][line] = lineOrder(packed.Board(line), 3+i)
		}
	}
	return merits
}()

func lineOrder(line packed.Board, length int) (merit float32) {
	var rise, fall, last float32
	for slot := range length {
		tile := float32(line.At(slot))
		if slot > 0 {
			before := float32(line.At(slot - 1))
			step := tile*tile*tile*tile - before*before*before*before
			rise, fall = rise+max(step, 0), fall+max(-step, 0)
		}
		switch merit -= 30 * tile * tile * tile; tile {
		case 0:
			merit += 300
			continue
		case last:
			merit += 1200
		}
		last = tile
	}
	return merit - 45*min(rise, fall)
}

// Snake returns the tiles of a 4x4 board in one chain, which winds along the rows from the largest at the top left.
func Snake(b packed.Board) (snake packed.Board) {
	var tiles [16]game.Tile
	for slot := range tiles {
		tiles[slot] = b.At(slot)
	}
	slices.Sort(tiles[:])
	for i, slot := range [...]int{12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7, 3, 2, 1, 0} {
		snake = snake.With(slot, tiles[i])
	}
	return snake
}

// Slipping plays as p does, except that so often it presses any key.
func Slipping(p Player, often float64) Player {
	return func(g *packed.Grid, b packed.Board, random *rand.Rand) game.Direction {
		if random.Float64() < often {
			return Random(g, b, random)
		}
		return p(g, b, random)
	}
}

// Walk appends the boards on which a player has to move, for so many moves or until none is left.
func Walk(boards []packed.Board, p Player, g *packed.Grid, rules game.Rules, b packed.Board, moves int, random *rand.Rand) []packed.Board {
	for range moves {
		afters, _ := g.Slides(b)
		if afters == [4]packed.Board{b, b, b, b} {
			break
		}
		boards = append(boards, b)
		b = g.Spawn(rules, afters[p(g, b, random)], random)
	}
	return boards
}
