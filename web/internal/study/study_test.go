package study

import (
	"errors"
	"strings"
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/reason"
)

func TestTheCoachAgreesWithEveryAnswer(t *testing.T) {
	c := coach.New()
	for _, lesson := range Lessons {
		for i, step := range lesson.Steps {
			advice, err := c.Advise(game.Standard, step.Board)
			if err != nil {
				t.Fatal(err)
			}
			a := reason.Explain(game.Standard, step.Board, advice)
			for _, d := range game.Directions() {
				isAnswer, slide := step.Judge(&a, d).Right, step.Board.Slide(d)
				switch {
				case isAnswer && !a.IsClose(d):
					t.Errorf("%s %d: the coach finds the answer %v worse", lesson.Name, i+1, d)
				case lesson.Name == "merging" && isAnswer != (slide.Merged != 0):
					t.Errorf("merging %d: the answers are not the moves that merge, at %v", i+1, d)
				case lesson.Name != "merging" && !isAnswer && slide.Moved && (a.IsClose(d) || a.Facts[d].Kind == reason.None):
					t.Errorf("%s %d: %v is refused, and the coach has no reason against it", lesson.Name, i+1, d)
				}
			}
			if len(step.Answers) >= len(a.Order()) {
				t.Errorf("%s %d cannot be answered wrongly", lesson.Name, i+1)
			}
		}
	}
}

// dealt returns a line of so many moves on the largest board.
func dealt(moves int) Line {
	line := Line{Start: game.New(game.Standard, game.Size{Rows: 8, Cols: 8}, game.Seed{1}).Board}
	for i := 0; moves > 0; i++ {
		if _, move, err := line.Point().Play(game.Direction(i%4), game.Seed{1}); err == nil {
			line, moves = line.Play(move), moves-1
		}
	}
	return line
}

func TestALongLineDropsItsOldestMovesAndReadsBack(t *testing.T) {
	line := dealt(MaxMoves + 30)
	read, err := ParseLine(line.Rules, line.Start, line.Text())
	if err != nil || len(read.Moves) != MaxMoves || read.Board() != line.Point().Board {
		t.Errorf("read %d moves to %v (%v), want %d to %v", len(read.Moves), read.Board(), err, MaxMoves, line.Board())
	}
	if want := dealt(30).Board(); line.Start != want {
		t.Errorf("the line starts at %v, want %v", line.Start, want)
	}
}

func TestAnotherMoveReplacesThoseTakenBack(t *testing.T) {
	line := dealt(5)
	text := line.Text()
	_, move, err := line.Seek(2).Point().Play(game.Right, game.Seed{2})
	if other := line.Seek(2).Play(move); err != nil || other.At != 3 || len(other.Moves) != 3 || line.Text() != text {
		t.Errorf("%s became %s (%v), and is now %s", text, other.Text(), err, line.Text())
	}
}

func TestWhatIsNoLineIsRefused(t *testing.T) {
	start := step("2,0/0,0").Board
	for _, text := range []string{"r", "x002", "l112", "r012", "r003", "r000", "r008", "r902", "r0/2", strings.Repeat("r002", MaxMoves+1)} {
		if line, err := ParseLine(game.Standard, start, text); !errors.Is(err, errLine) {
			t.Errorf("%q was read as %v", text, line.Moves)
		}
	}
}

func TestTilesKeepTheirIDsWhereverTheNewOneFalls(t *testing.T) {
	slid := Line{Start: step("2,2,0/0,4,4/8,0,0").Board}.Point().Slid(game.Left)
	for _, spot := range []int{1, 5, 8} {
		placed, seen := slid.With(spot, 1), map[uint8]bool{}
		for _, cell := range []int{0, 3, 6, spot} {
			if id := placed.IDs[cell]; seen[id] || (cell != spot && id != slid.IDs[cell]) {
				t.Errorf("with a new tile on %d, the ids are %v", spot, placed.IDs[:9])
			}
			seen[placed.IDs[cell]] = true
		}
	}
}
