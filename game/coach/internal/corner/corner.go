// Package corner plays as people do who keep their largest tile in a corner and
// build a chain from it. Its players are the levels of package rival.
package corner

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/internal/packed"
)

// A Player is told apart from the others by how far it looks and how often it slips.
type Player struct {
	// looks holds the most free cells at which it looks one new tile ahead, and two.
	looks [2]int
	// slips is the share of moves on which it presses any key that keeps the corner.
	slips float64
}

const never = -1

// blunders is the share of slips that do not mind the corner either.
const blunders = 0.1

// Players are the levels, the weakest first. A change to how they play needs a new network for their chances.
var Players = [...]Player{
	{looks: [2]int{never, never}, slips: 0.16},
	{looks: [2]int{1, never}, slips: 0.07},
	{looks: [2]int{4, never}, slips: 0.037},
	{looks: [2]int{5, 1}, slips: 0.007},
}

// Choose returns a move on a board of any size that has one.
func (p Player) Choose(rules game.Rules, b game.Board, random *rand.Rand) game.Direction {
	if b.Size() == packed.Four().Size && b.Top() < packed.MaxTile {
		return p.ChoosePacked(rules, packed.Pack(b), random)
	}
	return choose(p, newSearch(anySize{rules}, rules), b, random)
}

// ChoosePacked is Choose for a 4x4 board.
func (p Player) ChoosePacked(rules game.Rules, b packed.Board, random *rand.Rand) game.Direction {
	return choose(p, searches()[rules], b, random)
}

// Shares returns how often Choose takes each move on a 4x4 board. On a stuck one all are 0.
func (p Player) Shares(rules game.Rules, b packed.Board) (shares [4]float64) {
	s := searches()[rules]
	open, keeping := s.keys(b)
	if open == 0 {
		return shares
	}
	for d := range shares {
		shares[d] = p.slips * (blunders*open.share(d) + (1-blunders)*keeping.share(d))
	}
	shares[s.best(b, p.looks)] += 1 - p.slips
	return shares
}

func choose[B comparable](p Player, s search[B], b B, random *rand.Rand) game.Direction {
	lot := random.Float64()
	if lot >= p.slips {
		return s.best(b, p.looks)
	}
	open, keeping := s.keys(b)
	if lot < p.slips*blunders {
		return open.any(random)
	}
	return keeping.any(random)
}

// keys is a set of directions, with a bit for each.
type keys uint8

func (k keys) share(d int) float64 { return float64(k>>d&1) / float64(bits.OnesCount8(uint8(k))) }

func (k keys) any(random *rand.Rand) game.Direction {
	for range random.IntN(max(1, bits.OnesCount8(uint8(k)))) {
		k &= k - 1
	}
	return game.Direction(bits.TrailingZeros8(uint8(k)) % 4)
}

// A grid gives a search the rules and the merits of one kind of board.
type grid[B comparable] interface {
	// slides returns b itself for a blocked direction.
	slides(b B) [4]B
	free(b B) int
	// spawns has a bit for each place where a new tile may appear, and with takes that bit's number.
	spawns(after B) uint64
	with(after B, place int, tile game.Tile) B
	merit(b B) float32
	// cornered reports whether a largest tile is in a corner.
	cornered(b B) bool
}

// A search is an expectimax over merits.
type search[B comparable] struct {
	grid[B]
	fourChance float32
}

func newSearch[B comparable](g grid[B], rules game.Rules) search[B] {
	return search[B]{g, 1 / float32(rules.FourOdds())}
}

// keys returns the open moves, and those that leave a largest tile in a corner, or all if none does.
func (s search[B]) keys(b B) (open, keeping keys) {
	for d, after := range s.slides(b) {
		if after != b {
			if open |= 1 << d; s.cornered(after) {
				keeping |= 1 << d
			}
		}
	}
	if keeping == 0 {
		return open, open
	}
	return open, keeping
}

func (s search[B]) best(b B, looks [2]int) game.Direction {
	depth, free := 0, s.free(b)
	for _, most := range looks {
		if free <= most {
			depth++
		}
	}
	d, _ := s.move(b, depth)
	return d
}

// move returns the best move and its merit, looking so many new tiles ahead.
func (s search[B]) move(b B, depth int) (best game.Direction, highest float32) {
	highest = -math.MaxFloat32
	for d, after := range s.slides(b) {
		if after == b {
			continue
		}
		var merit float32
		if depth == 0 {
			merit = s.merit(after)
		} else {
			merit = s.expect(after, depth)
		}
		if merit > highest {
			best, highest = game.Direction(d), merit
		}
	}
	if highest == -math.MaxFloat32 {
		return best, s.merit(b) - stuckCost
	}
	return best, highest
}

func (s search[B]) expect(after B, depth int) (total float32) {
	places := s.spawns(after)
	for rest := places; rest != 0; rest &= rest - 1 {
		place := bits.TrailingZeros64(rest)
		_, two := s.move(s.with(after, place, 1), depth-1)
		_, four := s.move(s.with(after, place, 2), depth-1)
		total += two + s.fourChance*(four-two)
	}
	return total / float32(bits.OnesCount64(places))
}
