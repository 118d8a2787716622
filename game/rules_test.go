package game_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"live2048/game"
)

var fourByFour = game.Size{Rows: 4, Cols: 4}

// draws is the number of tiles behind each check of the odds.
const draws = 10000

func seedOf(n int) game.Seed {
	var seed game.Seed
	binary.BigEndian.PutUint64(seed[:], uint64(n))
	return seed
}

// checkOdds fails if count is over four standard deviations from what the
// chance gives. Seeds are fixed, so the verdict is the same on every run.
func checkOdds(t *testing.T, what string, count int, chance float64) {
	t.Helper()
	if want := draws * chance; math.Abs(float64(count)-want) > 4*math.Sqrt(want*(1-chance)) {
		t.Errorf("%s: %d times in %d, want about %.0f", what, count, draws, want)
	}
}

func cellsOf(set game.CellSet) []int {
	var cells []int
	for cell := range game.MaxCells {
		if set.Has(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

func TestParseRules(t *testing.T) {
	for i, name := range []string{"standard", "original", "roomy"} {
		if rules, err := game.ParseRules(name); err != nil || rules != game.RuleSets()[i] || rules.String() != name {
			t.Errorf("ParseRules(%q) = %v, %v", name, rules, err)
		}
	}
	if _, err := game.ParseRules("classic"); err == nil {
		t.Error("an unknown name is a rule set")
	}
}

func TestSpawnCells(t *testing.T) {
	for _, tt := range []struct {
		name  string
		rules game.Rules
		board string
		want  []int
	}{
		{"any empty cell", game.Standard, "2,0,0/0,4,0", []int{1, 2, 3, 5}},
		{"any empty cell", game.Original, "2,0,0/0,4,0", []int{1, 2, 3, 5}},
		{"full board", game.Roomy, "2,4/4,2", nil},
		{"ties", game.Roomy, "2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0", []int{6, 9, 10}},
		{"the maximum, not just a better cell", game.Roomy, "0,2,0,0/2,2,0,0/0,0,0,0/0,0,0,0", []int{10}},
		{"diagonals count", game.Roomy, "0,2,0/2,0,2/0,2,0", []int{4}},
		{"rows do not wrap", game.Roomy, "2,2,2,0/0,2,2,2/2,2,0,0", []int{10, 11}},
		{"no cell has room", game.Roomy, "0,2,0/2,2,2", []int{0, 2}},
	} {
		if got := cellsOf(tt.rules.SpawnCells(board(t, tt.board))); !slices.Equal(got, tt.want) {
			t.Errorf("%v, %s: got cells %v, want %v", tt.rules, tt.name, got, tt.want)
		}
	}
}

func TestRoomyFindsTheTrueMaximum(t *testing.T) {
	for _, b := range sampleBoards() {
		cols, empty := b.Size().Cols, cellsOf(game.Standard.SpawnCells(b))
		byRoom, most := map[int][]int{}, 0
		for _, cell := range empty {
			room := 0
			for _, other := range empty {
				down, across := other/cols-cell/cols, other%cols-cell%cols
				if max(down, -down, across, -across) == 1 {
					room++
				}
			}
			byRoom[room], most = append(byRoom[room], cell), max(most, room)
		}
		if got := cellsOf(game.Roomy.SpawnCells(b)); !slices.Equal(got, byRoom[most]) {
			t.Fatalf("%v: got cells %v, want %v", b, got, byRoom[most])
		}
	}
}

func TestNewTileOdds(t *testing.T) {
	anyEmpty := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	for _, tt := range []struct {
		rules game.Rules
		four  float64
		cells []int
	}{
		{game.Standard, 0.2, anyEmpty},
		{game.Original, 0.1, anyEmpty},
		{game.Roomy, 0.5, []int{6, 9, 10}},
	} {
		t.Run(tt.rules.String(), func(t *testing.T) {
			g := game.From(tt.rules, board(t, "0,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0"))
			seen := map[game.Move]int{}
			fours, repeats := 0, 0
			var last game.Move
			for g.Moves = 0; g.Moves < draws; g.Moves++ {
				_, move := play(t, g, game.Left)
				seen[move]++
				if move.Tile == 2 {
					fours++
				}
				if move.Cell == last.Cell {
					repeats++
				}
				last = move
			}
			share := 1 / float64(len(tt.cells))
			checkOdds(t, "a 4", fours, tt.four)
			checkOdds(t, "the same cell as the move before", repeats, share)
			for _, cell := range tt.cells {
				checkOdds(t, fmt.Sprint("a 2 on cell ", cell), seen[game.Move{Direction: game.Left, Cell: cell, Tile: 1}], share*(1-tt.four))
				checkOdds(t, fmt.Sprint("a 4 on cell ", cell), seen[game.Move{Direction: game.Left, Cell: cell, Tile: 2}], share*tt.four)
			}
			if len(seen) != 2*len(tt.cells) {
				t.Errorf("got %v, want only 2s and 4s on cells %v", seen, tt.cells)
			}
		})
	}
}

func TestStartingTiles(t *testing.T) {
	for _, tt := range []struct {
		rules game.Rules
		tiles int
		sums  map[int64]float64 // the chance of each sum of tiles
	}{
		{game.Standard, 2, map[int64]float64{4: 0.64, 6: 0.32, 8: 0.04}},
		{game.Original, 2, map[int64]float64{4: 0.81, 6: 0.18, 8: 0.01}},
		{game.Roomy, 1, map[int64]float64{2: 1}},
	} {
		t.Run(tt.rules.String(), func(t *testing.T) {
			sums := map[int64]int{}
			var timesEmpty [16]int
			for i := range draws {
				g := game.New(tt.rules, fourByFour, seedOf(i))
				empty := cellsOf(game.Standard.SpawnCells(g.Board))
				if len(empty) != 16-tt.tiles || g != (game.Game{Rules: tt.rules, Board: g.Board}) {
					t.Fatalf("got %+v, want a fresh game with %d tiles", g, tt.tiles)
				}
				sums[tileSum(g.Board)]++
				for _, cell := range empty {
					timesEmpty[cell]++
				}
			}
			for sum, chance := range tt.sums {
				checkOdds(t, fmt.Sprint("tiles that add up to ", sum), sums[sum], chance)
			}
			for cell, count := range timesEmpty {
				checkOdds(t, fmt.Sprint("a tile on cell ", cell), draws-count, float64(tt.tiles)/16)
			}
		})
	}
}

func TestSeedsMadeTogetherDiffer(t *testing.T) {
	seen := map[game.Seed]bool{}
	for range 100 {
		seen[game.NewSeed()] = true
	}
	if len(seen) != 100 {
		t.Errorf("100 new seeds have %d values", len(seen))
	}
}
