package story

import (
	"reflect"
	"slices"
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/game/reason"
	"live2048/game/record"
)

func boardOf(t *testing.T, text string) game.Board {
	t.Helper()
	b, err := game.ParseBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// played returns a level's game, and its board after each number of moves.
func played(level rival.Level, seed byte) (record.Record, []game.Board) {
	start := game.New(game.Standard, game.Size{Rows: 4, Cols: 4}, game.Seed{seed})
	r, boards := record.Record{Rules: start.Rules, Start: start.Board}, []game.Board{start.Board}
	for step, g := range level.Play(start, game.Seed{seed}) {
		r.Add(step)
		boards = append(boards, g.Board)
	}
	return r, boards
}

// lost returns the story of a lost game whose chance moves in straight lines between pairs of a move and a chance.
func lost(corners ...float64) *Story {
	s := &Story{Lost: true, Chances: []float64{corners[1]}}
	for i := 2; i < len(corners); i += 2 {
		for move := corners[i-2] + 1; move <= corners[i]; move++ {
			s.Chances = append(s.Chances, corners[i-1]+(corners[i+1]-corners[i-1])*(move-corners[i-2])/(corners[i]-corners[i-2]))
		}
	}
	s.TurningPoints = s.falls()
	return s
}

func TestWhatDecidedAGame(t *testing.T) {
	for name, c := range map[string]struct {
		story    *Story
		from, to int // both 0 if nothing did
	}{
		"an early fall, and not the larger last one": {lost(0, 0.7, 100, 0.7, 105, 0.4, 200, 0.4, 202, 0), 100, 105},
		"the last, if the first came back":           {lost(0, 0.7, 100, 0.7, 105, 0.2, 150, 0.7, 200, 0.7, 202, 0), 200, 202},
		"nothing in a slow decline":                  {lost(0, 0.7, 200, 0.2, 202, 0), 0, 0},
	} {
		var got TurningPoint
		if p := c.story.Decisive(); p != nil {
			got = *p
		}
		if got.From != c.from || got.To != c.to {
			t.Errorf("%s: got %+v of %+v", name, got, c.story.TurningPoints)
		}
	}
}

func TestUntilKnowsNothingOfTheLastBoard(t *testing.T) {
	s := lost(0, 0.8, 10, 0.8, 11, 0.5, 50, 0.5, 51, 0.1)
	if cut := s.Until(51); cut.Moves() != 50 || len(cut.TurningPoints) != 1 || cut.TurningPoints[0].To != 11 || len(s.TurningPoints) != 2 {
		t.Errorf("%d moves and %+v are left of %+v", cut.Moves(), cut.TurningPoints, s.TurningPoints)
	}
}

func TestSlipsOfOneKindAreOnePatternAndTheCostliestHabitLeads(t *testing.T) {
	slip := func(move int, cost float64, fact reason.Kind, broken habit.Kind) Slip {
		return Slip{coach.Mistake{Move: move, BetterChance: cost}, reason.Fact{Kind: fact}, broken}
	}
	s := lost(0, 0.1, 100, 0)
	s.Slips = []Slip{slip(5, 0.12, reason.Leaves, habit.Corner), slip(10, 0.06, reason.Room, habit.Safety), slip(20, 0.09, reason.Loses, habit.Safety), slip(30, 0.5, reason.None, "")}
	if p := s.Patterns(); len(p) != 2 || !slices.Equal(p[0].Moves, []int{10, 20}) || p[0].Worst.Move != 20 || p[1].Kind != "corner" {
		t.Errorf("the patterns are %+v", p)
	}
	if f, ok := s.Focus(); !ok || f.Habit != habit.Safety || f.Times != 2 || f.WorstMove != 20 {
		t.Errorf("the focus is %+v", f)
	}
}

func TestTheGoalIsTheTileThatWasWorkedTowards(t *testing.T) {
	left := record.Step{Move: game.Move{Direction: game.Left, Cell: 15, Tile: 1}}
	for row, want := range map[string]int64{"0,2,4,8": 256, "256,256,0,0": 1024, "1024,1024,0,0": 2048, "0,2048,0,0": 4096, "2048,2048,0,0": 4096} {
		r := record.Record{Rules: game.Original, Start: boardOf(t, row+"/0,0,0,0/0,0,0,0/0,0,0,0"), Steps: []record.Step{left}}
		if got := GoalOf(r).Value(); got != want {
			t.Errorf("%s: got %d, want %d", row, got, want)
		}
	}
}

func TestAStoryAgreesWithItsGame(t *testing.T) {
	var points int
	for seed := range byte(4) {
		r, boards := played(rival.Easy, seed)
		s := Tell(r, rival.Medium, GoalOf(r))
		if len(s.Chances) != len(boards) || !s.Lost || s.Chances[s.Moves()] != 0 {
			t.Fatalf("seed %d: %d chances for %d boards", seed, len(s.Chances), len(boards))
		}
		if n := len(boards) / 2; s.Chances[n] != rounded(rival.Medium.Chance(r.Rules, boards[n], s.Goal)) {
			t.Errorf("seed %d: the chance after %d moves is not that board's", seed, n)
		}
		end := 0
		for _, p := range s.TurningPoints {
			if p.From < end || p.To-p.From > LongestFall || s.Fall(&p) < LeastFall || p.Event != EventBetween(boards[p.From], boards[p.To]) {
				t.Errorf("seed %d: %+v falls by %v", seed, p, s.Fall(&p))
			}
			if bad := p.Tile; bad != nil && (bad.Move <= p.From || bad.Move > p.To || boards[bad.Move].At(bad.Cell) != bad.Tile) {
				t.Errorf("seed %d: %+v did not fall in %+v", seed, bad, p)
			}
			points, end = points+1, p.To
		}
		for _, m := range s.Mistakes() {
			if m.Played != r.Steps[m.Move-1].Direction || !boards[m.Move-1].Slide(m.Better).Moved || m.Cost() < leastSlip {
				t.Errorf("seed %d: %+v is no slip", seed, m)
			}
		}
	}
	if points == 0 {
		t.Error("no game had a turning point")
	}
}

func TestAStoryComesOutTheSameEachTime(t *testing.T) {
	r, _ := played(rival.Easy, 0)
	if !reflect.DeepEqual(Tell(r, rival.Medium, GoalOf(r)), Tell(r, rival.Medium, GoalOf(r))) {
		t.Error("it differs the second time")
	}
}

func TestAStoryEndsAtItsGoal(t *testing.T) {
	r, boards := played(rival.Hard, 1)
	s := Tell(r, rival.Easy, LeastGoal)
	if first := slices.IndexFunc(boards, func(b game.Board) bool { return b.Top() == LeastGoal }); s.Moves() != first || !s.Made || s.Lost || s.Chances[first] != 1 {
		t.Errorf("it ends after %d moves with %v, and the goal was made by move %d", s.Moves(), s.Chances[s.Moves()], first)
	}
}

func TestPlayoutsRefuseAFallThatIsNotThere(t *testing.T) {
	r, boards := played(rival.Hard, 1)
	teller := NewTeller(r, rival.Hard, LeastGoal)
	teller.board, teller.story.Chances = boards[:3], []float64{0.9, 0.4, 0.4} // as if the first move had cost half
	for teller.plan(); len(teller.candidates) > 0; {
		teller.testCandidate()
	}
	if teller.playouts == playoutsPerMove*leastMoves || len(teller.story.TurningPoints) > 0 {
		t.Errorf("with %d playouts left, the turning points are %+v", teller.playouts, teller.story.TurningPoints)
	}
}
