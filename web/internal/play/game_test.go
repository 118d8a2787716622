package play

import (
	"testing"

	"live2048/game"
	"live2048/web/internal/track"
)

// Positions on which a game is set up.
const (
	open    = "2,2,0/0,0,0/0,0,0"
	nearWin = "1024,1024,0/0,0,0/0,0,0"
	stuck   = "2,4/4,2"
)

// The times of a contest.
const opens, leaves, ends Time = 100, 150, 200

// from returns a dealt game that stands at a position, after some edits.
func from(position string, edits ...func(*Game)) Game {
	board, err := game.ParseBoard(position)
	if err != nil {
		panic(err)
	}
	g := New(game.From(game.Standard, board), game.Seed{1}, Dealt, 1)
	for _, edit := range edits {
		edit(&g)
	}
	return g
}

func moved(g *Game) {
	if err := g.Move(game.Left, opens); err != nil {
		panic(err)
	}
}

func racing(g *Game) {
	g.Origin, g.Contest, g.OpensAt, g.ClosesAt, g.ContestEndsAt = Race, "race", opens, ends, ends
}

func left(g *Game)      { g.ClosesAt = leaves }
func keptGoing(g *Game) { g.KeptGoing = true }
func imported(g *Game)  { g.Origin = Imported }
func ranked(g *Game)    { g.Ranked = true }

func damaged(g *Game) {
	g.Damaged, g.Leg = true, track.Start(game.From(game.Standard, game.NewBoard(game.Size{Rows: 3, Cols: 3})))
}

func TestWhereAGameStands(t *testing.T) {
	type standing struct {
		status                      game.Status
		closed, underWay, untouched bool
	}
	for name, test := range map[string]struct {
		game Game
		now  Time
		want standing
	}{
		"fresh":                   {from(open), opens, standing{game.Playing, false, false, true}},
		"moved in":                {from(open, moved), opens, standing{game.Playing, false, true, false}},
		"won":                     {from(nearWin, moved), opens, standing{game.Won, false, true, false}},
		"past the win":            {from(nearWin, moved, keptGoing), opens, standing{game.Playing, false, true, false}},
		"out of moves":            {from(stuck), opens, standing{game.Over, true, false, true}},
		"imported without a move": {from(open, imported), opens, standing{game.Playing, true, false, false}},
		"untouched, in a contest": {from(open, racing), ends - 1, standing{game.Playing, false, true, true}},
		"at its contest's end":    {from(open, racing, moved), ends, standing{game.Over, true, false, false}},
		"left by its player":      {from(open, racing, moved, left), leaves, standing{game.Over, true, false, false}},
		"damaged":                 {from(open, damaged), opens, standing{game.Over, true, false, false}},
	} {
		g := &test.game
		if got := (standing{g.Status(test.now), g.Closed(test.now), g.UnderWay(test.now), g.Untouched()}); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestTheClockChangesOnlyGamesOfAContest(t *testing.T) {
	g := from(open, racing, left)
	for now, want := range map[Time]Time{opens - 1: opens, opens: leaves, leaves: ends, ends: 0} {
		if got := g.NextChange(now); got != want {
			t.Errorf("the change after %d is at %d, want %d", now, got, want)
		}
	}
	if got := new(from(open)).NextChange(1); got != 0 {
		t.Errorf("an ordinary game changes at %d", got)
	}
}
