package exact

import (
	"math"
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"live2048/game"
)

// bruteForce is Chance by the engine alone.
func bruteForce(rules game.Rules, after game.Board, goal game.Tile, known map[game.Board]float64) (total float64) {
	if after.Top() >= goal {
		return 1
	}
	if chance, ok := known[after]; ok {
		return chance
	}
	cells, fourChance := rules.SpawnCells(after), 1/float64(rules.FourOdds())
	for cell := range after.Size().Cells() {
		for i, odds := range []float64{1 - fourChance, fourChance} {
			if !cells.Has(cell) {
				break
			}
			b, best := after.With(cell, game.Tile(1+i)), 0.0
			for _, d := range game.Directions() {
				if s := b.Slide(d); s.Moved || b.Top() >= goal {
					best = max(best, bruteForce(rules, s.Board, goal, known))
				}
			}
			total += odds * best / float64(cells.Len())
		}
	}
	known[after] = total
	return total
}

// below returns any board that has yet to make a goal.
func below(goal game.Tile, size game.Size, random *rand.Rand) game.Board {
	b := game.NewBoard(size)
	for cell := range size.Cells() {
		b = b.With(cell, game.Tile(random.IntN(int(goal))))
	}
	return b
}

func TestChancesAreThoseOfBruteForce(t *testing.T) {
	random, uncertain := rand.New(rand.NewPCG(1, 1)), 0
	for _, size := range []game.Size{{Rows: 2, Cols: 2}, {Rows: 2, Cols: 3}, {Rows: 3, Cols: 2}, {Rows: 2, Cols: 4}, {Rows: 4, Cols: 2}} {
		for goal := game.Tile(2); size.HasRoomFor(goal); goal++ {
			rules, known := game.RuleSets()[(int(goal)+size.Rows)%2], map[game.Board]float64{}
			for range 20 {
				b := below(goal, size, random)
				s := b.Slide(game.Directions()[random.IntN(4)])
				if !s.Moved || size.Cells() == 8 && int64(pack(b).sum()) < goal.Value()-16 { // which would take too long
					continue
				}
				got, want := Chance(rules, s.Board, goal), bruteForce(rules, s.Board, goal, known)
				if math.Abs(got-want) > 1e-5*want {
					t.Errorf("%v, %v: the chance of %d is %v, want %v", rules, s.Board, goal.Value(), got, want)
				}
				if want > 0.001 && want < 0.999 {
					uncertain++
				}
			}
		}
	}
	if uncertain < 50 {
		t.Errorf("only %d chances were in doubt", uncertain)
	}
}

// The solvers are filled with every board that a slide can leave, and so with more than any questions could add.
func TestEverySolutionFitsInMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	var l library
	for width := 2; width <= 4; width++ {
		for goal := game.Tile(2); int(goal) <= 2*width+1; goal++ {
			standard, original := l.solverFor(problem{game.Standard, width, goal}), l.solverFor(problem{game.Original, width, goal})
			var rows []board
			for row := range board(1) << (4 * width) {
				if max(row&15, row>>4&15, row>>8&15, row>>12) < board(goal) {
					rows = append(rows, row)
				}
			}
			for _, top := range rows {
				for _, bottom := range rows {
					b := top | bottom<<16
					filled := b.filled()
					isSlid := b.up() == b || filled>>4&0x01110111&^filled == 0
					if isSlid && filled != standard.cells && isKept(b.sum()) {
						b = standard.canonical(b)
						standard.kept[b], original.kept[b] = 0, 0
					}
				}
			}
		}
	}
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(&l)
	allocated := after.TotalAlloc - before.TotalAlloc // garbage included
	if t.Logf("%d bytes", allocated); allocated > 64_000_000 {
		t.Error("that is too much")
	}
}

// BenchmarkFirstAnswer solves 2x4 from its start.
func BenchmarkFirstAnswer(b *testing.B) {
	for goal := game.Tile(7); goal <= 9; goal++ {
		b.Run(strconv.FormatInt(goal.Value(), 10), func(b *testing.B) {
			for b.Loop() {
				new(library).solverFor(problem{game.Original, 4, goal}).chance(0x11, 4)
			}
		})
	}
}
