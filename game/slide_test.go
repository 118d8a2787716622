package game_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"live2048/game"
)

func direction(tb testing.TB, name string) game.Direction {
	tb.Helper()
	d, ok := game.ParseDirection(name)
	if !ok {
		tb.Fatalf("%q is not a direction", name)
	}
	return d
}

func TestDirectionsKeepTheirStoredNumbers(t *testing.T) {
	for number, name := range []string{"up", "down", "left", "right"} {
		d := direction(t, name)
		if int(d) != number || d.String() != name || game.Directions()[number] != d {
			t.Errorf("%s is number %d, named %v", name, d, d)
		}
	}
	if _, ok := game.ParseDirection(game.Direction(4).String()); ok {
		t.Error("there is a fifth direction")
	}
}

// The answers in slides.tsv were computed by Gabriele Cirulli's original game.
func TestReferenceSlides(t *testing.T) {
	table, err := os.ReadFile("testdata/slides.tsv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	if len(lines) != 710 {
		t.Fatalf("got %d reference slides, want 710", len(lines))
	}
	for _, line := range lines {
		var before, move, after string
		var gain int64
		var stuck bool
		if _, err := fmt.Sscan(line, &before, &move, &after, &gain, &stuck); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		b := board(t, before)
		s := b.Slide(direction(t, move))
		if s.Board.String() != after || s.Gain != gain || s.Moved != (before != after) || b.Stuck() != stuck {
			t.Errorf("%s\ngot %v, gain %d, moved %v, stuck %v", line, s.Board, s.Gain, s.Moved, b.Stuck())
		}
	}
}

func TestMergesThatAreOftenWrong(t *testing.T) {
	const emptyRow = "/0,0,0,0"
	for _, tt := range []struct {
		name, row, want string
		gain            int64
	}{
		{"both pairs merge", "2,2,2,2", "4,4,0,0", 8},
		{"different pairs merge", "2,2,4,4", "4,8,0,0", 12},
		{"merges do not chain", "2,2,4,0", "4,4,0,0", 4},
		{"merges do not chain towards the wall", "4,2,2,0", "4,4,0,0", 4},
		{"the pair nearest the wall merges", "2,2,2,0", "4,2,0,0", 4},
		{"a pair merges across a gap", "2,0,0,2", "4,0,0,0", 4},
		{"a pair does not merge across a tile", "2,4,2,0", "2,4,2,0", 0},
		{"tiles pass four bits", "32768,32768,0,0", "65536,0,0,0", 65536},
		{"tiles pass the largest start", "1099511627776,1099511627776,0,0", "2199023255552,0,0,0", 1 << 41},
	} {
		s := board(t, tt.row+emptyRow).Slide(game.Left)
		if s.Board.String() != tt.want+emptyRow || s.Gain != tt.gain {
			t.Errorf("%s: got %v, +%d; want %s, +%d", tt.name, s.Board, s.Gain, tt.want, tt.gain)
		}
	}
}

func TestCellSetHasNothingOffTheBoard(t *testing.T) {
	all := ^game.CellSet(0)
	for cell, want := range map[int]bool{-1: false, 0: true, 63: true, 64: false} {
		if all.Has(cell) != want {
			t.Errorf("Has(%d) = %v", cell, !want)
		}
	}
}

const midgame = "2,2,4,8/0,4,4,16/2,0,32,64/0,2,128,256"

func TestMovesAllocateNothing(t *testing.T) {
	g := game.From(game.Standard, board(t, midgame))
	for _, d := range game.Directions() {
		var s game.Slide
		if n := testing.AllocsPerRun(100, func() { s = g.Board.Slide(d) }); n != 0 || !s.Moved {
			t.Errorf("Slide(%v): %v allocations, moved %v", d, n, s.Moved)
		}
		var err error
		if n := testing.AllocsPerRun(100, func() { _, _, err = g.Play(d, game.Seed{}) }); n != 0 || err != nil {
			t.Errorf("Play(%v): %v allocations, error %v", d, n, err)
		}
	}
}

func BenchmarkSlide(b *testing.B) {
	const wide = "2,2,4,8,0,4,4,16/2,0,32,64,0,2,128,256"
	for _, text := range []string{midgame, wide + strings.Repeat("/"+wide, 3)} {
		position := board(b, text)
		b.Run(position.Size().String(), func(b *testing.B) {
			b.ReportAllocs()
			for d := game.Up; b.Loop(); d = (d + 1) % 4 {
				position.Slide(d)
			}
		})
	}
}
