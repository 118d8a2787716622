package record_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"live2048/game"
	"live2048/game/record"
)

// olderReplay plays a game, and writes its entries in code page 850.
func olderReplay(size game.Size, seed byte) (r record.Record, entries []byte) {
	add := func(cell int, tile game.Tile, direction int) {
		code := byte(' ' + cell/size.Cols + cell%size.Cols<<2 + int(tile-1)<<4 + direction<<5)
		if code >= 127 {
			code++
		}
		entries = append(entries, code)
	}
	g := game.New(game.Original, size, game.Seed{seed})
	r.Begin(g.Rules, g.Board)
	for cell := range size.Cells() {
		if tile := g.Board.At(cell); tile != game.Empty {
			add(cell, tile, 0)
		}
	}
	for i := 0; g.Status() == game.Playing; i++ {
		if next, move, err := g.Play([]game.Direction{game.Up, game.Right, game.Down, game.Left}[i%4], game.Seed{seed}); err == nil {
			add(move.Cell, move.Tile, i%4)
			r.Add(record.Step{Move: move})
			g = next
		}
	}
	return r, entries
}

func TestOlderReplaysAreReadInEveryEncoding(t *testing.T) {
	var all []byte
	for seed := range byte(12) {
		header, size := "replay_", game.Size{Rows: 4, Cols: 4}
		if seed%3 == 0 {
			header, size = []string{"replay_3x3", "replay:3x3"}[seed%2], game.Size{Rows: 3, Cols: 3}
		}
		want, entries := olderReplay(size, seed)
		all = append(all, entries...)
		text, _ := charmap.CodePage850.NewDecoder().String(header + string(entries))
		forms := []string{
			text, savings["UTF-16 little-endian"](text), "\ufeff" + text + "\r\n", norm.NFD.String(text), "```\n" + text + "\n```\n",
			header + strings.NewReplacer(" ", "\u00a0", "a", "a\n").Replace(text[len(header):]), text + "  \n \n",
		}
		if latin, err := charmap.Windows1252.NewEncoder().String(text); err == nil {
			forms = append(forms, latin)
		}
		for i, form := range forms {
			if got, err := record.Parse([]byte(form)); err != nil || got.Start != want.Start || !slices.Equal(got.Steps, want.Steps) {
				t.Errorf("seed %d, form %d: %d of %d moves, %v", seed, i, len(got.Steps), len(want.Steps), err)
			}
		}
	}
	if !slices.Contains(all, '`') || !slices.Contains(all, ' ') {
		t.Error("no replay holds the characters that the other formats drop")
	}
}

func TestBrokenOlderReplaysNameTheirFault(t *testing.T) {
	for text, want := range map[string]record.Error{
		"replay_!":       {Code: record.RecordStart},
		"replay_!!":      {Code: record.RecordStart},
		"replay_9x9!(":   {Code: record.RecordSize, Text: "9x9"},
		"replay_!(二\n":   {Code: record.RecordCharacter, Move: 1, Text: "二"},
		"replay_ $#":     {Code: record.RecordBlocked, Move: 1},
		"replay3x3_ $Ad": {Code: record.RecordFormat},
		"replay_2x2 !O":  {Code: record.RecordSpawn, Move: 1, Row: 4, Cell: 4},
	} {
		_, err := record.Parse([]byte(text))
		if got, ok := errors.AsType[*record.Error](err); !ok || *got != want {
			t.Errorf("%q: got %#v, want %#v", text, err, want)
		}
	}
}

func TestShortOlderReplays(t *testing.T) {
	for text, want := range map[string]string{
		"replay_3x3 $Ad": "2 moves, 4 points, 0,2,0/0,0,0/2,0,4",
		"replay: $é\n":   "1 moves, 4 points, 4,0,0,0/2,0,0,0/0,0,0,0/0,0,0,0",
	} {
		r := mustParse(t, []byte(text))
		g := game.From(r.Rules, r.Start)
		for _, step := range r.Steps {
			g, _ = g.Replay(step.Move)
		}
		if got := fmt.Sprintf("%d moves, %d points, %v", g.Moves, g.Score, g.Board); got != want {
			t.Errorf("%q ends with %s; want %s", text, got, want)
		}
	}
}
