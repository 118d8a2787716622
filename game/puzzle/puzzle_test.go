package puzzle

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"live2048/game"
)

// sure and surely search with the engine alone.
func sure(p *Puzzle, b game.Board, left int) (moves []game.Direction) {
	for _, d := range game.Directions() {
		if s := b.Slide(d); s.Moved && surely(p, s.Board, left-1) {
			moves = append(moves, d)
		}
	}
	return moves
}

func surely(p *Puzzle, after game.Board, left int) bool {
	if made := p.Kind == Make && after.Top() >= p.Tile; made || left == 0 {
		return made || p.Kind == Survive
	}
	for cell := range 16 {
		for tile := game.Tile(1); tile <= 2 && after.At(cell) == game.Empty; tile++ {
			b, all := after.With(cell, tile), game.Directions()
			if !slices.ContainsFunc(all[:], func(d game.Direction) bool { s := b.Slide(d); return s.Moved && surely(p, s.Board, left-1) }) {
				return false
			}
		}
	}
	return true
}

func TestTheEngineProvesASampleAgain(t *testing.T) {
	t.Parallel()
	for i := 0; i < len(All()); i += 50 {
		p := All()[i]
		first, proved := p.Prove(p.Solver())
		if moves := sure(&p, p.Board, p.Moves); !proved || !slices.Equal(moves, []game.Direction{first}) {
			t.Errorf("puzzle %d: the engine finds %v, and the solver %v, %v", p.Number, moves, first, proved)
		}
		if p.Kind == Make && sure(&p, p.Board, p.Moves-1) != nil {
			t.Errorf("puzzle %d has a shorter solution", p.Number)
		}
	}
}

func TestKnownPuzzles(t *testing.T) {
	for position, p := range map[string]Puzzle{
		"4,2,4,16/0,0,2,32/2,4,32,64/2,8,128,2":       {Kind: Make, Moves: 5},
		"4,4,32,2/0,8,128,4/0,32,64,256/2,16,32,1024": {Kind: Survive, Moves: 6},
	} {
		b, err := game.ParseBoard(position)
		if err != nil {
			t.Fatal(err)
		}
		for way := range game.Orientations {
			p := New(p.Kind, b.Oriented(way), p.Moves)
			if first, proved := p.Prove(p.Solver()); !proved || first != game.Left.Oriented(way) {
				t.Errorf("%v: got %v, %v", p.Board, first, proved)
			}
		}
	}
}

// answerAll returns the sure moves with their tiles, and checks that the others' tiles refute them.
func answerAll(t *testing.T, p *Puzzle, b game.Board, left int) (right []game.Move) {
	for _, d := range game.Directions() {
		if s := b.Slide(d); s.Moved {
			a := p.Solver().Answer(b, left, d)
			if a.Sure {
				right = append(right, a.Move)
			} else if left > 1 && sure(p, s.Board.With(a.Move.Cell, a.Move.Tile), left-1) != nil {
				t.Errorf("puzzle %d, %v: %+v refutes nothing", p.Number, b, a)
			}
		}
	}
	return right
}

func TestEveryLineOfSureMovesEndsInTimeAndEveryOtherMoveIsRefuted(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for i := 7; i < len(All()); i += 100 {
		p := All()[i]
		for b, left := p.Board, p.Moves; ; left-- {
			right := answerAll(t, &p, b, left)
			m := right[random.IntN(len(right))]
			if b = b.Slide(m.Direction).Board; m.Tile == game.Empty {
				if (p.Kind == Make && b.Top() != p.Tile) || left != 1 && p.Kind == Survive {
					t.Errorf("puzzle %d ends on %v, with %d moves left", p.Number, b, left-1)
				}
				break
			}
			b = b.With(m.Cell, m.Tile)
		}
	}
}

func TestANumberKeepsItsPuzzle(t *testing.T) {
	var lines strings.Builder
	for _, p := range All()[:4000] {
		lines.WriteString(p.Line())
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(lines.String()))); sum != "6f79fcf0217b3d6b216deb49600cc472c296688cdbd881c33d671e7a9dbf24fa" || len(file) > 200_000 {
		t.Errorf("the first 4,000 have the digest %s, and all take %d bytes", sum, len(file))
	}
}

func TestNoPuzzleIsAnothersMirrorImage(t *testing.T) {
	seen := map[game.Board]int{}
	for _, p := range All() {
		if other := seen[p.Board]; other != 0 {
			t.Errorf("puzzle %d is puzzle %d", p.Number, other)
		}
		for way := range game.Orientations {
			seen[p.Board.Oriented(way)] = p.Number
		}
	}
}

// BenchmarkAnswer answers each first move of each puzzle in turn, and reports the slowest of them.
func BenchmarkAnswer(b *testing.B) {
	var slowest float64
	for i := 0; b.Loop(); i++ {
		p, d, before := All()[i/4%len(All())], game.Direction(i%4), b.Elapsed()
		if p.Board.Slide(d).Moved {
			p.Solver().Answer(p.Board, p.Moves, d)
		}
		slowest = max(slowest, (b.Elapsed()-before).Seconds()*1000)
	}
	b.ReportMetric(slowest, "slowest-ms")
}
