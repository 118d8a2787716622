package record_test

import (
	"fmt"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
)

var verseDigits = []rune("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" +
	"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ¤¾")

// An entry holds the fields of a 2048verse entry, as the file numbers them.
type entry struct{ direction, tile, col, row, bucket, code int }

func (e entry) String() string {
	n := e.direction | e.tile<<2 | e.col<<4 | e.row<<7 | e.bucket<<10 | e.code<<13
	return string([]rune{verseDigits[n>>14], verseDigits[n>>7&127], verseDigits[n&127]})
}

// verse writes r, whose times are below 256 ms, as a 2048verse replay in UTF-8.
func verse(r record.Record) []byte {
	size := r.Start.Size()
	text := fmt.Appendf(nil, "%v-1_", size)
	for cell := range size.Cells() {
		if tile := r.Start.At(cell); tile != game.Empty {
			text = fmt.Append(text, entry{0, int(tile) - 1, cell % size.Cols, cell / size.Cols, 7, 255})
		}
	}
	for _, s := range r.Steps {
		e := entry{int(s.Direction), int(s.Tile) - 1, s.Cell % size.Cols, s.Cell / size.Cols, 0, int(s.Took.Milliseconds())}
		text = append(text, e.String()...)
	}
	return text
}

// verseStart is the start 2,2/0,0.
const verseStart = "2x2-1_00000g"

func TestVerseTimes(t *testing.T) {
	for _, tt := range []struct{ bucket, code, ms int }{
		{0, 0, 0}, {0, 255, 255}, {1, 1, 259}, {2, 1, 1036}, {3, 1, 4144}, {4, 1, 16576},
		{5, 1, 66304}, {6, 255, 1050094}, {7, 254, 4174318}, {7, 255, 0},
	} {
		r := mustParse(t, fmt.Append([]byte(verseStart), entry{direction: 1, bucket: tt.bucket, code: tt.code}))
		if got, want := r.Steps[0].Took, time.Duration(tt.ms)*time.Millisecond; got != want {
			t.Errorf("bucket %d, code %d took %v; want %v", tt.bucket, tt.code, got, want)
		}
	}
}

func TestParseRefusesDamagedReplays(t *testing.T) {
	type e = record.Error
	oneMove := verseStart + entry{direction: 1}.String() // 2,0/2,2
	for text, want := range map[string]e{
		"10x10-1_00000g":     {Code: record.RecordSize, Text: "10x10"},
		"2x2-1_\ufffd0000":   {Code: record.RecordEncoding},
		"2x2-1_00g":          {Code: record.RecordStart},
		"2x2-1_000000":       {Code: record.RecordStart},
		"2x2-1_00000w":       {Code: record.RecordStart},
		"2x2-1_00800g":       {Code: record.RecordStart},
		oneMove + "é0":       {Code: record.RecordCutOff, Move: 2},
		oneMove + "0?0":      {Code: record.RecordCharacter, Move: 2, Text: "?"},
		oneMove + "éé\ufffd": {Code: record.RecordCharacter, Move: 2, Text: "\ufffd"},

		verseStart + entry{direction: 0}.String(): {Code: record.RecordBlocked, Move: 1},
		oneMove + entry{tile: 2}.String():         {Code: record.RecordTile, Move: 2},
		oneMove + entry{col: 1}.String():          {Code: record.RecordSpawn, Move: 2, Row: 1, Cell: 2},
		oneMove + entry{col: 2}.String():          {Code: record.RecordSpawn, Move: 2, Row: 1, Cell: 3},
	} {
		t.Run(string(want.Code), func(t *testing.T) { checkRefused(t, text, want) })
	}
}

func TestAnyModeIsRead(t *testing.T) {
	for _, mode := range []string{"2", "", "daily-7"} {
		if r, err := record.Parse([]byte("2x2-" + mode + "_00000g")); err != nil || r.Start.String() != "2,2/0,0" {
			t.Errorf("mode %q: %v, %v", mode, r.Start, err)
		}
	}
}
