package track

import (
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
)

// play returns the open leg after each move of a random game, and the steps.
func play(t *testing.T, size game.Size, moves int) ([]Leg, []record.Step) {
	t.Helper()
	seed, random := game.Seed{1}, rand.New(rand.NewPCG(1, 2))
	legs := []Leg{Start(game.New(game.Standard, size, seed))}
	var steps []record.Step
	for len(steps) < moves {
		leg := &legs[len(legs)-1]
		if leg.End().Board.Stuck() {
			break
		}
		_, move, err := leg.End().Continue().Play(game.Direction(random.IntN(4)), seed)
		if err != nil {
			continue
		}
		step := record.Step{Move: move, Took: time.Duration(random.IntN(100_000)) * time.Millisecond}
		next, err := leg.Append(step)
		if err != nil {
			t.Fatal(err)
		}
		legs, steps = append(legs, next), append(steps, step)
	}
	return legs, steps
}

func TestLegsDecodeToWhatWasPlayed(t *testing.T) {
	for _, size := range []game.Size{{Rows: 2, Cols: 3}, {Rows: 4, Cols: 4}, {Rows: 8, Cols: 8}} {
		legs, _ := play(t, size, 1000)
		for n, leg := range legs {
			decoded, err := Decode(leg.Bytes())
			if err != nil || *decoded.End() != *leg.End() {
				t.Fatalf("%v, move %d: decoded %+v, %v; want %+v", size, n, decoded.End(), err, leg.End())
			}
			if points := slices.Collect(leg.Points()); len(points) != n-leg.First()+1 || points[len(points)-1] != *leg.End() {
				t.Fatalf("%v, move %d: the leg has %d points", size, n, len(points))
			}
		}
	}
}

func TestUntilGoesBackToAnEarlierLeg(t *testing.T) {
	legs, _ := play(t, game.Size{Rows: 5, Cols: 5}, LegMoves+10)
	got, err := legs[LegMoves+10].Until(LegMoves + 3)
	if want := legs[LegMoves+3]; err != nil || *got.End() != *want.End() || !slices.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("got %+v, %v; want %+v", got.End(), err, want.End())
	}
}

func TestTilesKeepTheirIDsUntilTheyMerge(t *testing.T) {
	legs, steps := play(t, game.Size{Rows: 8, Cols: 8}, 3000)
	for n, step := range steps {
		before, after := legs[n].End(), legs[n+1].End()
		slide := before.Board.Slide(step.Direction)
		cellOf := map[uint8]int{}
		for cell := range game.MaxCells {
			if after.Board.At(cell) == game.Empty {
				continue
			}
			if _, taken := cellOf[after.IDs[cell]]; taken {
				t.Fatalf("move %d: two tiles have the id %d", n+1, after.IDs[cell])
			}
			cellOf[after.IDs[cell]] = cell
		}
		for from := range game.MaxCells {
			if before.Board.At(from) == game.Empty {
				continue
			}
			to, lives := cellOf[before.IDs[from]]
			if merged := slide.Merged.Has(slide.Landing(from)); lives == merged || (lives && to != slide.Landing(from)) {
				t.Fatalf("move %d: the id from cell %d is on cell %d (%t), merged: %t", n+1, from, to, lives, merged)
			}
		}
	}
}

// Databases hold this form, so it must be read for good.
func TestStoredFormIsFrozen(t *testing.T) {
	data, _ := hex.DecodeString("0101020200020000000101010200" + "00" + "83b909")
	leg, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	end := leg.End()
	if end.Rules != game.Original || end.Board.String() != "4,0/0,4" || end.Score != 4 || end.Elapsed != 604*time.Millisecond {
		t.Errorf("got %v %v, %d points after %v", end.Rules, end.Board, end.Score, end.Elapsed)
	}
}

func TestDamagedLegsAreRefused(t *testing.T) {
	legs, _ := play(t, game.Size{Rows: 4, Cols: 4}, 5)
	snapshot, whole := legs[0].Bytes(), legs[5].Bytes()
	for n := range snapshot {
		if _, err := Decode(snapshot[:n]); err == nil {
			t.Errorf("a snapshot cut to %d bytes was read", n)
		}
	}
	if _, err := Decode(whole[:len(whole)-1]); err == nil {
		t.Error("a leg cut within a move was read")
	}
}

func TestRecordsSplitIntoLegsAndJoinAgain(t *testing.T) {
	for _, moves := range []int{0, 1, LegMoves, LegMoves + 1, 3 * LegMoves} {
		legs, steps := play(t, game.Size{Rows: 6, Cols: 6}, moves)
		whole := record.Record{Rules: game.Standard, Start: legs[0].End().Board, Steps: steps}
		var chain Chain
		whole.Tell(&chain)
		full, open, err := chain.Full, chain.Open, chain.Err
		if err != nil || !slices.Equal(open.Bytes(), legs[moves].Bytes()) {
			t.Fatalf("%d moves: the open leg differs from the one played (%v)", moves, err)
		}
		var got record.Record
		replayer := Replayer{To: &got}
		for _, leg := range append(full, open) {
			err = errors.Join(err, replayer.Add(&leg))
		}
		if err != nil || got.Start != whole.Start || !slices.Equal(got.Steps, steps) {
			t.Errorf("%d moves came back as %d (%v)", moves, len(got.Steps), err)
		}
		if len(full) > 0 && replayer.Add(&full[0]) == nil {
			t.Errorf("%d moves: a leg was told out of its order", moves)
		}
	}
}
