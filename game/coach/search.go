package coach

import (
	"math/bits"

	"live2048/game"
)

// A terrain is a kind of board with its moves and its evaluation.
type terrain[B comparable] interface {
	// slides returns the board after each slide, b itself if that is blocked.
	slides(b B) (after [4]B, gain [4]float32)
	// spawns returns a bit for each place where the new tile may appear, and none where the search ends.
	spawns(after B) uint64
	// with puts a tile on the place of such a bit.
	with(after B, bit int, tile game.Tile) B
	// evaluate guesses what a board is worth, 0 or more.
	evaluate(after B) float32
	// cost is the time of one evaluation, as a multiple of a network's.
	cost() int
	// key identifies a board, and is not 0.
	key(after B) uint64
}

// spacious is the number of places for a new tile from which the last level of a search leaves out the 4s.
const spacious = 3

// pruning is how far a reply's static value may fall short of the best one's, as a share of it, for the reply to be searched.
const pruning = 0.05

// A search is an expectimax from one position. Its depth counts new tiles.
type search[B comparable] struct {
	terrain[B]
	table      *table
	fourChance float32
	work       int // the cost of the evaluations so far
}

// run searches ever deeper, for as long as that is worth the work.
func (s *search[B]) run(b B, p pace) Advice {
	advice := s.root(b, 0)
	for depth := 1; depth <= maxDepth; depth++ {
		deeper := s.root(b, depth)
		if s.work > maxWork {
			break
		}
		goOn := p.worthDeepening(advice, deeper, s.work)
		if advice = deeper; !goOn {
			break
		}
	}
	return advice
}

// root values every open move at one depth.
func (s *search[B]) root(b B, depth int) Advice {
	var options [4]Option
	afters, gains := s.slides(b)
	for d, after := range afters {
		if after != b {
			options[d] = Option{Open: true, Value: float64(gains[d]) + float64(s.chance(after, depth))}
		}
	}
	return compare(options)
}

// look returns the table's entry for a board, evaluating it if it is new. The
// entry holds only until the next look.
func (s *search[B]) look(after B) *entry {
	key := s.key(after)
	e := s.table.place(key)
	if e.key != key {
		*e = entry{key: key, static: s.evaluate(after)}
	}
	if e.search != s.table.search {
		s.work += s.cost() // even if an earlier search has done it, or advice would vary
		e.search, e.depth, e.value = s.table.search, 0, e.static
	}
	return e
}

// chance returns the mean value of a board over the new tiles. A 4 counts as
// two levels, so that most lines end on the same sum of tiles and can meet.
func (s *search[B]) chance(after B, depth int) float32 {
	place := s.look(after)
	e := *place
	if int(e.depth) >= depth || s.work > maxWork {
		return e.value
	}
	var twos, fours float32
	spawns := s.spawns(after)
	if spawns == 0 {
		return e.value
	}
	places := bits.OnesCount64(spawns)
	for rest := spawns; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		twos += s.choice(s.with(after, bit, 1), depth-1)
		if depth == 1 && places >= spacious {
			fours += e.static
		} else {
			fours += s.choice(s.with(after, bit, 2), depth-2)
		}
	}
	e.depth, e.value = int32(depth), (twos+s.fourChance*(fours-twos))/float32(places)
	*place = e
	return e.value
}

// choice returns the value of the best move, or 0 if the game is over.
func (s *search[B]) choice(b B, depth int) float32 {
	var statics [4]float32
	var top, best float32
	afters, gains := s.slides(b)
	for d, after := range afters {
		if after != b {
			statics[d] = gains[d] + s.look(after).static
			top = max(top, statics[d])
		}
	}
	if depth <= 0 {
		return top
	}
	// If every promising reply loses, the pruned ones are searched too, so that 0 means a certain loss.
	for _, least := range [...]float32{top * (1 - pruning), 0} {
		for d, after := range afters {
			if after != b && statics[d] >= least {
				best = max(best, gains[d]+s.chance(after, depth))
			}
		}
		if best > 0 {
			break
		}
	}
	return best
}
