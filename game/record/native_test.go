package record_test

import (
	_ "embed"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
)

// golden is frozen: players keep files like it, so it must be read for ever.
//
//go:embed testdata/version1.txt
var golden string

const year = 365 * 24 * time.Hour

func goldenRecord() record.Record {
	start, _ := game.ParseBoard("2,2,0/1024,0,1024")
	return record.Record{Rules: game.Standard, Start: start, Steps: []record.Step{
		{Move: game.Move{Direction: game.Left, Cell: 2, Tile: 1}},
		{Move: game.Move{Direction: game.Down, Cell: 1, Tile: 2}, Took: 250 * time.Millisecond},
		{Move: game.Move{Direction: game.Right, Cell: 0, Tile: 1}, Took: 1005 * time.Millisecond},
		{Move: game.Move{Direction: game.Left, Cell: 5, Tile: 1}, Took: 10 * time.Second},
		{Move: game.Move{Direction: game.Up, Cell: 5, Tile: 2}, Took: 3*year + 500*time.Millisecond},
	}}
}

func TestVersion1IsFrozen(t *testing.T) {
	checkReadsAs(t, []byte(golden), goldenRecord())
	if got := string(goldenRecord().Text()); got != strings.ReplaceAll(golden, "\r", "") {
		t.Errorf("Text gives\n%swant\n%s", got, golden)
	}
}

func TestLargestStartRoundTrips(t *testing.T) {
	r := record.Record{Start: game.NewBoard(largest)}
	for cell := range largest.Cells() {
		r.Start = r.Start.With(cell, game.MaxStartTile)
	}
	r.Steps = []record.Step{{Move: game.Move{Direction: game.Left, Cell: 63, Tile: 1}}}
	checkReadsAs(t, r.Text(), r)
}

func TestTextBoundsTimes(t *testing.T) {
	given, want := goldenRecord(), goldenRecord()
	for i, took := range []struct{ given, want time.Duration }{
		{-time.Second, 0},
		{999 * time.Microsecond, 0},
		{40 * year, 40 * year},
		{math.MaxInt64, 60 * year},
		{time.Second, 0},
	} {
		given.Steps[i].Took, want.Steps[i].Took = took.given, took.want
	}
	checkReadsAs(t, given.Text(), want)
}

func TestEveryCutIsNoticed(t *testing.T) {
	moves, closing := strings.Index(golden, "1. left"), strings.Index(golden, "end:")
	for length := range len(strings.TrimSpace(golden)) {
		text := golden[:length]
		if moves <= length && length <= closing {
			whole := strings.Count(text[moves:], "s")
			checkRefused(t, text, record.Error{Code: record.RecordCutOff, Move: whole + 1})
		} else if _, err := record.Parse([]byte(text)); !errors.As(err, new(*record.Error)) {
			t.Errorf("Parse(%q) gives %v", text, err)
		}
	}
}

func TestParseRefusesDamagedRecords(t *testing.T) {
	type e = record.Error
	for _, tt := range []struct {
		old, new string
		want     e
	}{
		{"version 1\nrules", "version 12\nanything", e{Code: record.RecordVersion, Got: 12, Want: 1}},
		{"version 1", "version 0", e{Code: record.RecordHeader}},
		{"size: 2x3", "", e{Code: record.RecordHeader}},
		{"standard", "fast", e{Code: record.RecordRules, Text: "fast"}},
		{"2x3", "9x3", e{Code: record.RecordSize, Text: "9x3"}},
		{"2x3", "3x2", e{Code: record.RecordStart}},
		{"2,2,0", "2,3,0", e{Code: record.RecordStart}},
		{"down", "dawn", e{Code: record.RecordMove, Move: 2, Text: "2.dawn4r1c2+0.25s"}},
		{"+0.25s", "-0.25s", e{Code: record.RecordMove, Move: 2, Text: "2.down4r1c2-0.25s"}},
		{"0.25s", "0.2501s", e{Code: record.RecordMove, Move: 2, Text: "2.down4r1c2+0.2501s"}},
		{"2. down 4 r1c2 +0.25s", "", e{Code: record.RecordOrder, Move: 2, Got: 3}},
		{"+10s", "+999999999999999999s", e{Code: record.RecordTime, Move: 4, Want: 100}},
		{"+10s", "+3100000000s", e{Code: record.RecordTime, Move: 5, Want: 100}},
		{"2. down", "2. up", e{Code: record.RecordBlocked, Move: 2}},
		{"2,2,0/1024,0,1024", "2,4,2/4,2,4", e{Code: record.RecordOver, Move: 1}},
		{"down 4", "down 8", e{Code: record.RecordTile, Move: 2}},
		{"4 r1c2", "4 r2c1", e{Code: record.RecordSpawn, Move: 2, Row: 2, Cell: 1}},
		{"4 r1c2", "4 r1c5", e{Code: record.RecordSpawn, Move: 2, Row: 1, Cell: 5}},
		{"standard\nsize: 2x3\nstart: 2,2,0/1024,0,1024", "roomy size: 3x3 start: 2,2,0/0,0,0/0,0,0",
			e{Code: record.RecordSpawn, Move: 1, Row: 1, Cell: 3}},
		{"60 points", "", e{Code: record.RecordClosing, Text: "end:5moves,20"}},
		{"5 moves", "6 moves", e{Code: record.RecordMoveCount, Got: 5, Want: 6}},
		{"2060", "9000", e{Code: record.RecordPoints, Got: 2060, Want: 9000}},
		{"points", "points\n" + golden, e{Code: record.RecordTrailing, Text: "live2048record,version1…"}},
	} {
		t.Run(string(tt.want.Code), func(t *testing.T) {
			checkRefused(t, strings.Replace(golden, tt.old, tt.new, 1), tt.want)
		})
	}
}
