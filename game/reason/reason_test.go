package reason

import (
	"math"
	"math/rand/v2"
	"testing"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/record"
)

func board(t *testing.T, position string) game.Board {
	t.Helper()
	b, err := game.ParseBoard(position)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestEachKindOfFactIsFound(t *testing.T) {
	for _, c := range []struct {
		position      string
		worse, better game.Direction
		kind          Kind
		tile          int64
		figure        float64
	}{
		{"1024,1024,2,0/4,8,0,0/0,0,0,0/0,0,0,0", game.Down, game.Left, Goal, 2048, 0},
		{"256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2", game.Left, game.Right, Loses, 0, 0.8},
		{"0,1024,512,256/16,32,64,128/8,4,16,32/2,8,4,2", game.Left, game.Up, Likelier, 0, 1},
		{"64,8,0,0/4,0,2,0/0,0,0,0/0,0,0,0", game.Down, game.Left, Leaves, 64, 0},
		{"0,64,8,0/0,2,0,0/0,0,0,0/0,0,0,0", game.Down, game.Left, Enters, 64, 0},
		{"1024,512,256,64/4,0,32,8/16,8,32,16/0,0,0,0", game.Left, game.Up, Forced, 1024, 0.2},
		{"1024,512,256,0/64,32,16,64/16,4,0,32/4,0,2,4", game.Left, game.Up, Row, 1024, 0},
		{"0,0,0,0/0,64,0,64/0,0,0,0/0,0,0,0", game.Up, game.Left, None, 0, 0}, // the 64s stay lined up
		{"0,2,0,0/0,64,0,64/0,0,0,0/0,0,0,0", game.Up, game.Left, Merge, 64, 0},
		{"0,2,0,0/0,64,0,0/0,0,64,0/0,0,0,0", game.Up, game.Right, Pair, 64, 0},
		{"0,0,0,2/0,32,0,64/0,0,128,0/0,0,0,0", game.Up, game.Down, Trap, 2, 0},
		{"0,2,0,0/0,128,0,0/0,0,64,0/0,0,0,0", game.Up, game.Right, Chain, 128, 0},
		{"2,2,8/16,4,32/4,16,0", game.Down, game.Left, Room, 0, 1},
		{"512,128,64,32/16,64,32,16/2,32,16,2/16,8,4,0", game.Right, game.Down, Risk, 0, 1},
	} {
		got := Between(game.Standard, board(t, c.position), c.worse, c.better, game.WinningTile, 0.7)
		if got.Kind != c.kind || got.Tile.Value() != c.tile || math.Abs(got.Worse.Figure-c.figure) > 1e-9 {
			t.Errorf("%s, %v against %v: got %+v, want %q of %d at %v", c.position, c.worse, c.better, got, c.kind, c.tile, c.figure)
		}
	}
}

func TestLaterRoomIsAMeanOverTheNewTiles(t *testing.T) {
	// A new 2 ends the game, and a 4 allows one merge.
	for rules, want := range map[game.Rules]float64{game.Standard: 0.2, game.Original: 0.1} {
		if got := roomAfter(rules, board(t, "2,4/8,0"), 1); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", rules, got, want)
		}
	}
}

// casualGame keeps to the top left without looking ahead, and slips now and then.
func casualGame(rules game.Rules, size game.Size, random *rand.Rand) (r record.Record, boards []game.Board) {
	seed := game.Seed{byte(random.Uint32()), byte(random.Uint32())}
	g := game.New(rules, size, seed)
	for r.Begin(rules, g.Board); g.Status() == game.Playing && g.Moves < 400; {
		keys := []game.Direction{game.Up, game.Left, game.Right, game.Down}
		other := random.IntN(2)
		if random.IntN(30) == 0 {
			other = random.IntN(4)
		}
		keys[0], keys[other] = keys[other], keys[0]
		for _, d := range keys {
			if next, move, err := g.Play(d, seed); err == nil {
				r.Add(record.Step{Move: move})
				g, boards = next, append(boards, g.Board)
				break
			}
		}
	}
	return r, boards
}

func TestMostMistakesOfCasualGamesHaveTheReasonThatAnalysisGives(t *testing.T) {
	c, random := coach.New(), rand.New(rand.NewPCG(1, 2))
	var listed, explained int
	for range 8 {
		r, boards := casualGame(game.Standard, game.Size{Rows: 4, Cols: 4}, random)
		reviewer := coach.NewReviewer(r)
		for more := true; more; {
			more = reviewer.Next(c)
		}
		for _, m := range reviewer.Review().Mistakes {
			b := boards[m.Move-1]
			advice, _ := c.Advise(game.Standard, b)
			fact, analysis := OfMistake(game.Standard, b, &m), Explain(game.Standard, b, advice)
			if fact != analysis.Facts[m.Played] || analysis.IsClose(m.Played) {
				t.Errorf("%v: the review has %+v, and the analysis %+v", b, fact, analysis)
			}
			if listed++; fact.Kind != None {
				explained++
			}
		}
	}
	if listed < 8 || 10*explained < 8*listed {
		t.Errorf("%d of %d mistakes have a reason", explained, listed)
	}
}

func TestAMoveIsNotCloseToOneThatMakesTheGoalOrHasFarMoreOfASmallChance(t *testing.T) {
	for _, test := range []struct {
		position string
		worse    game.Direction
		want     Kind
	}{
		{"1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,2", game.Down, Goal},
		{"128,4,4/4,16,32/2,8,4", game.Left, Likelier},
	} {
		b := board(t, test.position)
		advice, _ := coach.New().Advise(game.Standard, b)
		if a := Explain(game.Standard, b, advice); a.IsClose(test.worse) || a.Facts[test.worse].Kind != test.want {
			t.Errorf("%v: got %+v", b, a)
		}
	}
}

func TestAMoveThatIsAsGoodIsAtMostUntidy(t *testing.T) {
	b := board(t, "64,8,0,0/4,0,2,0/0,0,0,0/0,0,0,0")
	advice, _ := coach.New().Advise(game.Standard, b)
	a := Explain(game.Standard, b, advice)
	for d, want := range [...]Kind{game.Up: None, game.Down: Untidy, game.Left: None, game.Right: Untidy} {
		if a.Facts[d].Kind != want || !a.IsClose(game.Direction(d)) {
			t.Errorf("%v has %+v, and a chance of %v", game.Direction(d), a.Facts[d], a.Options[d].Chance)
		}
	}
}
