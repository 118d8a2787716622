package game_test

import (
	"strings"
	"testing"

	"live2048/game"
)

func board(tb testing.TB, text string) game.Board {
	tb.Helper()
	b, err := game.ParseBoard(text)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

func TestParseBoardRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "1x1",
		"2,0,0,4":                         "1x4",
		strings.Repeat("2,0/", 8) + "2,0": "9x2",
		"2,0/0,4,8":                       "row 2 has 3 cells",
		"2,0/3,4":                         `row 2, cell 1: "3"`,
		"2,1/0,4":                         `"1"`,
		"-2,0/0,4":                        `"-2"`,
		"+2,0/0,4":                        `"+2"`,
		"02,0/0,4":                        `"02"`,
		"2,/0,4":                          `row 1, cell 2: ""`,
		"2, 0/0,4":                        `" 0"`,
		"2199023255552,0/0,4":             `"2199023255552"`,
	} {
		if _, err := game.ParseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseBoard(%q): got error %v, want one with %s", text, err, want)
		}
	}
}

func TestWithLeavesTheBoardAlone(t *testing.T) {
	before := board(t, "2,0,0/0,0,4")
	after := before.With(3, game.WinningTile)
	if before.String() != "2,0,0/0,0,4" || after.String() != "2,0,0/2048,0,4" {
		t.Errorf("got %v before and %v after", before, after)
	}
}

func TestStuck(t *testing.T) {
	for _, tt := range []struct {
		name, board string
		want        bool
	}{
		{"full without a pair", "2,4,2/4,2,4", true},
		{"full with a pair in a row", "2,4,8/16,32,32", false},
		{"full with a pair in a column", "2,4,8/16,32,8", false},
		{"equal across the end of a row", "2,4,8/8,16,32", true},
		{"one empty cell", "2,4/8,0", false},
		{"no tile", "0,0/0,0", true},
	} {
		if got := board(t, tt.board).Stuck(); got != tt.want {
			t.Errorf("%s: Stuck() = %v", tt.name, got)
		}
	}
}

func TestMisusePanics(t *testing.T) {
	b := board(t, "2,0/0,4")
	for name, misuse := range map[string]func(){
		"NewBoard of 1x4":       func() { game.NewBoard(game.Size{Rows: 1, Cols: 4}) },
		"At beyond the board":   func() { b.At(4) },
		"With beyond the board": func() { b.With(4, 1) },
		"Slide in no direction": func() { b.Slide(4) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse()
		})
	}
}

func TestTileOf(t *testing.T) {
	for value, want := range map[int64]game.Tile{0: game.Empty, 2: 1, 2048: game.WinningTile, 1 << 62: 62} {
		if got, ok := game.TileOf(value); !ok || got != want || got.Value() != value {
			t.Errorf("TileOf(%d) = %d, %v, which shows %d", value, got, ok, got.Value())
		}
	}
	for _, value := range []int64{1, 3, 6, 2047, -2, -1 << 63} {
		if _, ok := game.TileOf(value); ok {
			t.Errorf("TileOf(%d) is a tile", value)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]string{
		"3x4": "3x4", "6": "6x6", "2X8": "2x8", "8 × 2": "8x2", "4*5": "4x5",
	} {
		if got, err := game.ParseSize(text); err != nil || got.String() != want {
			t.Errorf("ParseSize(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "1", "9", "1x4", "4x9", "4x", "x4", "4x4x4", "-4", "four"} {
		if got, err := game.ParseSize(text); err == nil {
			t.Errorf("ParseSize(%q) = %v, want an error", text, got)
		}
	}
}
