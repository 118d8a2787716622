// Package exact solves the boards of up to eight cells: it tells the chance of a goal with the best play.
package exact

import (
	"math/bits"
	"sync"

	"live2048/game"
)

// Solves reports whether Chance knows a size and a rule set.
func Solves(rules game.Rules, size game.Size) bool {
	return size.Cells() <= 8 && (rules == game.Standard || rules == game.Original)
}

// Chance returns that of making a goal from a board after a slide, before its new tile.
// The size must have room for the goal. The first call for a goal may go through millions of boards,
// and later ones go through some tens of thousands. It is safe for concurrent use.
func Chance(rules game.Rules, after game.Board, goal game.Tile) float64 {
	if after.Top() >= goal {
		return 1
	}
	shared.Lock()
	defer shared.Unlock()
	b, size := pack(after), after.Size()
	return float64(shared.solverFor(problem{rules, max(size.Rows, size.Cols), goal}).chance(b, b.sum()))
}

type problem struct {
	rules game.Rules
	width int
	goal  game.Tile
}

// A library holds the solvers, which share one cache.
type library struct {
	sync.Mutex
	grids   map[int]*grid
	solvers map[problem]*solver
	cache   *cache
}

var shared library

func (l *library) solverFor(p problem) *solver {
	if l.cache == nil {
		l.grids, l.solvers, l.cache = map[int]*grid{}, map[problem]*solver{}, &cache{}
	}
	if l.grids[p.width] == nil {
		l.grids[p.width] = newGrid(p.width)
	}
	s := l.solvers[p]
	if s == nil {
		s = &solver{
			grid: l.grids[p.width], id: uint32(len(l.solvers) + 1), goals: board(p.goal) * 0x11111111,
			fourChance: 1 / float64(p.rules.FourOdds()), kept: map[board]float32{}, cache: l.cache,
		}
		l.solvers[p] = s
	}
	return s
}

// cacheBits leaves room for the boards between two kept sums. With much less, they are valued over and over.
const cacheBits = 20

// A cache holds the boards that were valued lately.
type cache [1 << cacheBits]struct {
	solver uint32
	board  board
	chance float32
}

// isKept reports whether the boards with a sum of tiles are remembered for good. A new tile adds 2 or 4,
// so every line of play meets such a board within 16 moves. These are the sums that the fewest boards have.
func isKept(sum int) bool { return sum%32 >= 28 }

// A solver is an expectimax to the end of the game, for one problem.
type solver struct {
	*grid
	id         uint32 // in the cache
	goals      board  // the goal in every cell
	fourChance float64
	kept       map[board]float32
	cache      *cache
}

// chance takes a board after a slide, and the sum of its tiles.
func (s *solver) chance(after board, sum int) float32 {
	after = s.canonical(after)
	cached := &s.cache[(uint64(s.id)<<32|uint64(after))*0x9E3779B97F4A7C15>>(64-cacheBits)]
	if cached.board == after && cached.solver == s.id {
		return cached.chance
	}
	var chance float32
	var known bool
	if isKept(sum) {
		chance, known = s.kept[after]
	}
	if !known {
		if chance = s.overNewTiles(after, sum); isKept(sum) {
			s.kept[after] = chance
		}
	}
	cached.solver, cached.board, cached.chance = s.id, after, chance
	return chance
}

func (s *solver) overNewTiles(after board, sum int) float32 {
	var twos, fours float64
	empties := s.cells &^ after.filled()
	for rest := empties; rest != 0; rest &= rest - 1 {
		two := rest & -rest
		twos += float64(s.best(after|two, sum+2))
		fours += float64(s.best(after|two<<1, sum+4))
	}
	return float32((twos + s.fourChance*(fours-twos)) / float64(bits.OnesCount32(uint32(empties))))
}

// best returns the chance of the best move, or 0 if there is none.
func (s *solver) best(b board, sum int) (best float32) {
	mirrored, flipped := s.mirrored(b), b.flipped()
	left, up := s.left(b), b.up()
	if s.hasGoal(b) || s.hasGoal(left) || s.hasGoal(up) { // the opposite slides make the same tiles
		return 1
	}
	for _, move := range [...][2]board{{b, left}, {mirrored, s.left(mirrored)}, {b, up}, {flipped, flipped.up()}} {
		if before, after := move[0], move[1]; after != before {
			if chance := s.chance(after, sum); chance > best {
				best = chance
			}
		}
	}
	return best
}

func (s *solver) hasGoal(b board) bool { return (b ^ s.goals).filled() != 0x11111111 }
