package record_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"live2048/game"
	"live2048/game/record"
)

// play returns a random game of at most the given number of moves. Its times
// are below 256 ms, which both formats hold exactly.
func play(seed byte, rules game.Rules, size game.Size, moves int) record.Record {
	random, deal := rand.New(rand.NewPCG(uint64(seed), 0)), game.Seed{seed}
	g := game.New(rules, size, deal)
	r := record.Record{Rules: rules, Start: g.Board}
	for len(r.Steps) < moves && !g.Board.Stuck() {
		next, move, err := g.Continue().Play(game.Directions()[random.IntN(4)], deal)
		if err == nil {
			g = next
			r.Steps = append(r.Steps, record.Step{Move: move, Took: time.Duration(random.IntN(256)) * time.Millisecond})
		}
	}
	return r
}

var (
	classic = game.Size{Rows: 4, Cols: 4}
	largest = game.Size{Rows: game.MaxSide, Cols: game.MaxSide}
)

func mustParse(t *testing.T, data []byte) record.Record {
	t.Helper()
	r, err := record.Parse(data)
	if err != nil {
		t.Fatalf("Parse(%.200q): %v", data, err)
	}
	return r
}

func checkReadsAs(t *testing.T, data []byte, want record.Record) {
	t.Helper()
	got := mustParse(t, data)
	if got.Rules != want.Rules || got.Start != want.Start || !slices.Equal(got.Steps, want.Steps) {
		t.Fatalf("Parse(%.200q) gives\n%.400s\nwant\n%.400s", data, got.Text(), want.Text())
	}
}

// checkRefused also checks that the message names every field that is set.
func checkRefused(t *testing.T, text string, want record.Error) {
	t.Helper()
	r, err := record.Parse([]byte(text))
	got, ok := errors.AsType[*record.Error](err)
	if !ok || *got != want || r.Steps != nil {
		t.Fatalf("Parse(%.200q) gives %d moves and %#v; want %#v", text, len(r.Steps), err, want)
	}
	parts := []string{" ", want.Text}
	for _, n := range []int{want.Move, want.Row, want.Cell, want.Got, want.Want} {
		if n != 0 {
			parts = append(parts, fmt.Sprint(n))
		}
	}
	for _, part := range parts {
		if !strings.Contains(got.Error(), part) {
			t.Errorf("%q lacks %q", got.Error(), part)
		}
	}
}

func TestEveryKindOfGameRoundTrips(t *testing.T) {
	var seed byte
	for _, rules := range game.RuleSets() {
		for rows := game.MinSide; rows <= game.MaxSide; rows++ {
			for cols := game.MinSide; cols <= game.MaxSide; cols++ {
				r := play(seed, rules, game.Size{Rows: rows, Cols: cols}, int(seed))
				checkReadsAs(t, r.Text(), r)
				if rules == game.Original {
					checkReadsAs(t, verse(r), r)
				}
				seed++
			}
		}
	}
}

func TestParseRefusesWhatIsNoRecord(t *testing.T) {
	for _, text := range []string{"", "\ufeff \r\n", "\xff\xfe", "```\n```"} {
		checkRefused(t, text, record.Error{Code: record.RecordEmpty})
	}
	for _, text := range []string{"hello", "2,0/0,4", "\x89PNG\r\n\x1a\n", "4x4-1"} {
		checkRefused(t, text, record.Error{Code: record.RecordFormat})
	}
}

func TestLimits(t *testing.T) {
	r := play(1, game.Original, largest, record.MaxMoves)
	if len(r.Steps) != record.MaxMoves {
		t.Fatalf("the game ended after %d moves", len(r.Steps))
	}
	replay := verse(r)
	tooMany := record.Error{Code: record.RecordTooManyMoves, Got: record.MaxMoves + 1, Want: record.MaxMoves}
	checkRefused(t, string(replay)+"000", tooMany)

	// The longest text spends its 100 years on times of five digits and four.
	for i := range r.Steps {
		r.Steps[i].Took = 1_000_001 * time.Millisecond
		if i < 294_000 {
			r.Steps[i].Took = 10_000_001 * time.Millisecond
		}
	}
	text := string(r.Text())
	checkReadsAs(t, []byte(text+strings.Repeat(" ", record.MaxBytes-len(text))), r)
	checkRefused(t, strings.Replace(text, "end:", "500001. up 2 r1c1 +0s\nend:", 1), tooMany)
	checkRefused(t, strings.Repeat(" ", record.MaxBytes+1), record.Error{Code: record.RecordTooLong, Want: record.MaxBytes})
}

// fuzzParse checks that data is refused by the contract of Error, or else is a
// game that survives being written and read.
func fuzzParse(t *testing.T, data []byte) {
	r, err := record.Parse(data)
	if err == nil {
		checkReadsAs(t, r.Text(), r)
		return
	}
	e, ok := errors.AsType[*record.Error](err)
	if !ok || !utf8.ValidString(e.Text) || utf8.RuneCountInString(e.Text) > 24 || e.Error() == string(e.Code) {
		t.Fatalf("the error breaks its contract: %#v", err)
	}
}

func FuzzParseNative(f *testing.F) {
	f.Add([]byte(golden))
	for _, save := range savings {
		f.Add([]byte(save(string(play(1, game.Roomy, classic, 3).Text()))))
	}
	f.Fuzz(fuzzParse)
}

func FuzzParseVerse(f *testing.F) {
	for _, save := range savings {
		f.Add([]byte(save(string(verse(play(1, game.Original, classic, 8))))))
	}
	f.Fuzz(fuzzParse)
}

func BenchmarkParse100000Moves(b *testing.B) {
	r := play(1, game.Original, largest, 100_000)
	for name, data := range map[string][]byte{"live2048": r.Text(), "2048verse": verse(r)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got, err := record.Parse(data); err != nil || len(got.Steps) != 100_000 {
					b.Fatal(len(got.Steps), err)
				}
			}
		})
	}
}

func BenchmarkText100000Moves(b *testing.B) {
	r := play(1, game.Original, largest, 100_000)
	for b.Loop() {
		r.Text()
	}
}
