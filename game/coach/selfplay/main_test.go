package main

import (
	"io"
	"strings"
	"testing"

	"live2048/game"
)

func TestRunReportsEveryGame(t *testing.T) {
	var out, log strings.Builder
	o := options{Rules: "roomy", Size: "2x2", Games: 3, FirstSeed: 7, Workers: 2, MaxMoves: 100}
	if err := run(t.Context(), o, &out, progress{out: &log, bar: true, games: o.Games}); err != nil {
		t.Fatal(err)
	}
	all := log.String() + out.String()
	for _, want := range []string{"seed 7: ", "seed 8: ", "seed 9: ", "] 3/3", "2x2, roomy rules, 3 games", "mean score", "ms of wall time"} {
		if !strings.Contains(all, want) {
			t.Errorf("%q is missing from %q", want, all)
		}
	}
}

func TestRunRefusesBadOptions(t *testing.T) {
	for want, o := range map[string]options{
		"not a rule set": {Rules: "easy", Size: "4"},
		"not a size":     {Rules: "roomy", Size: "9"},
		"at least 1":     {Rules: "roomy", Size: "4"},
	} {
		if err := run(t.Context(), o, io.Discard, progress{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

func TestSummary(t *testing.T) {
	ended := func(score int64, top game.Tile) result {
		return result{Game: game.Game{Score: score, Board: game.NewBoard(game.Size{Rows: 2, Cols: 2}).With(0, top)}}
	}
	want := "mean score 200 (95%: 4 to 396)\n32 in 50.0% (95%: 9.5 to 90.5)\n16 in 100.0% (95%: 34.2 to 100.0)\n"
	if got := summary([]result{ended(100, 4), ended(300, 5)}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
