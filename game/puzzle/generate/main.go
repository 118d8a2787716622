// Command generate adds puzzles to game/puzzle/puzzles.txt, from the boards of games that the four levels play.
// It first proves those that the file has, and never changes them.
package main

import (
	"fmt"
	"log"
	"math/bits"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/internal/packed"
	"live2048/game/puzzle"
)

type options struct {
	PerGrade int    `default:"500" help:"How many puzzles each grade is to have."`
	Seed     uint64 `default:"1" help:"Decides the games."`
	Out      string `default:"game/puzzle/puzzles.txt" placeholder:"FILE" help:"Where to write all puzzles."`
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("generate"), kong.Description("Proves the puzzles, and adds more."))
	log.SetFlags(0)
	c := &collection{perGrade: o.PerGrade, random: rand.New(rand.NewPCG(o.Seed, 2048))}
	for _, p := range puzzle.All() {
		if _, proved := p.Prove(p.Solver()); !proved {
			log.Fatalf("puzzle %d is wrong", p.Number)
		}
		c.add(p)
	}
	old, games := len(c.puzzles), 0
	for ; len(c.puzzles) < puzzle.Grades*o.PerGrade; games++ {
		c.search(rival.Levels()[games%len(rival.Levels())])
	}
	added := c.puzzles[old:]
	c.random.Shuffle(len(added), func(i, j int) { added[i], added[j] = added[j], added[i] })
	var file strings.Builder
	for _, p := range c.puzzles {
		file.WriteString(p.Line())
	}
	if err := os.WriteFile(o.Out, []byte(file.String()), 0o600); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d puzzles proved again, and %d added from %d games\n", old, len(added), games)
}

// A collection gathers puzzles until each grade is full.
type collection struct {
	perGrade int
	random   *rand.Rand
	puzzles  []puzzle.Puzzle
	boards   []packed.Board
	counts   [puzzle.Grades + 1]map[puzzle.Kind]int
}

func (c *collection) add(p puzzle.Puzzle) {
	if c.counts[p.Grade] == nil {
		c.counts[p.Grade] = map[puzzle.Kind]int{}
	}
	c.counts[p.Grade][p.Kind]++
	c.puzzles, c.boards = append(c.puzzles, p), append(c.boards, packed.Pack(p.Board))
}

// hasRoomFor lets neither kind take more than two thirds of a grade.
func (c *collection) hasRoomFor(p puzzle.Puzzle) bool {
	counts := c.counts[p.Grade]
	return counts[puzzle.Make]+counts[puzzle.Survive] < c.perGrade && 3*counts[p.Kind] < 2*c.perGrade
}

// search has a level play one game, and takes the puzzles that it meets.
func (c *collection) search(level rival.Level) {
	// Puzzles of one game are so many moves apart, or one would be the rest of another.
	const leastApart, leastTop = 20, 6
	var seed game.Seed
	for i := range seed {
		seed[i] = byte(c.random.Uint32())
	}
	next := 0
	for _, g := range level.Play(game.New(puzzle.Rules, packed.Four().Size, seed), seed) {
		if g.Board.Top() > game.WinningTile {
			return
		}
		if g.Moves < next || g.Board.Top() < leastTop {
			continue
		}
		for _, kind := range []puzzle.Kind{puzzle.Survive, puzzle.Make} {
			if p, ok := find(kind, g.Board, c.random); ok && c.hasRoomFor(p) && !c.hasTwinOf(p.Board) {
				c.add(p)
				next = g.Moves + leastApart
			}
		}
	}
}

// hasTwinOf reports whether some puzzle differs from a board, turned or mirrored in any way, in only a few cells.
func (c *collection) hasTwinOf(b game.Board) bool {
	const few = 5
	for way := range game.Orientations {
		turned := packed.Pack(b.Oriented(way))
		if slices.ContainsFunc(c.boards, func(other packed.Board) bool { return 16-bits.OnesCount64(packed.Four().Empties(turned^other)) <= few }) {
			return true
		}
	}
	return false
}
