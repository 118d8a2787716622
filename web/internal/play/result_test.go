package play

import (
	"testing"

	"live2048/game"
)

func TestAGamesResult(t *testing.T) {
	const lastGasp = "1024,1024/8,16"
	play := func(d game.Direction) func(*Game) {
		return func(g *Game) {
			if err := g.Move(d, opens); err != nil {
				t.Fatal(err)
			}
		}
	}
	for name, test := range map[string]struct {
		start string
		edits []func(*Game)
		want  Result
	}{
		"under way":                   {open, []func(*Game){moved}, Unfinished},
		"at the win":                  {nearWin, []func(*Game){moved}, Won},
		"past the win":                {nearWin, []func(*Game){moved, keptGoing, play(game.Down)}, Won},
		"a win that fills the board":  {lastGasp, []func(*Game){moved, keptGoing}, Won},
		"begun with the winning tile": {"0,2048/0,0", []func(*Game){moved}, Unfinished},
		"out of moves":                {stuck, nil, Lost},
	} {
		start, g := from(test.start), from(test.start, test.edits...)
		if got := g.Result(start.State().Board); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
