package play

import "testing"

func TestWhoSeesWhat(t *testing.T) {
	var (
		live      = Sight{Watch: true, Tiles: true}
		toWin     = Sight{Watch: true, Tiles: true, Replay: UpToWin}
		replay    = Sight{Watch: true, Tiles: true, Replay: Whole}
		advice    = Sight{Watch: true, Tiles: true, Replay: Whole, Advice: true}
		review    = Sight{Watch: true, Tiles: true, Replay: Whole, Review: true}
		all       = Sight{Watch: true, Tiles: true, Replay: Whole, Review: true, Advice: true}
		hidden    = Sight{Sealed: true}
		blank     = Sight{Sealed: true, Watch: true}
		boardOnly = Sight{Sealed: true, Watch: true, Tiles: true}
	)
	leftBehind := func(g *Game) { g.Left = true }
	assisted := func(g *Game) { g.Assisted = true }
	for name, test := range map[string]struct {
		game                   Game
		now                    Time
		public, invited, owner Sight
	}{
		"under way":                     {from(open, moved), opens, live, live, replay},
		"a win that is not ranked":      {from(nearWin, moved), opens, live, live, review},
		"a ranked win":                  {from(nearWin, moved, ranked), opens, toWin, toWin, review},
		"past the win":                  {from(nearWin, moved, ranked, keptGoing), opens, toWin, toWin, replay},
		"assisted":                      {from(open, moved, assisted), opens, live, live, advice},
		"left for another":              {from(open, moved, leftBehind), opens, live, live, review},
		"left past the win":             {from(nearWin, moved, ranked, keptGoing, leftBehind), opens, toWin, toWin, review},
		"left, and assisted":            {from(open, moved, assisted, leftBehind), opens, live, live, all},
		"left, and damaged":             {from(open, damaged, leftBehind), opens, live, live, live},
		"a win in a contest":            {from(nearWin, moved, racing), ends - 1, hidden, boardOnly, boardOnly},
		"a contest's, left for another": {from(open, racing, leftBehind), ends - 1, hidden, boardOnly, boardOnly},
		"finished":                      {from(stuck), opens, all, all, all},
		"finished and ranked":           {from(stuck, ranked), opens, all, all, all},
		"imported":                      {from(open, imported), opens, all, all, all},
		"damaged":                       {from(open, damaged, ranked), opens, live, live, live},
		"in the countdown":              {from(open, racing), opens - 1, hidden, blank, boardOnly},
		"at the start":                  {from(open, racing), opens, hidden, boardOnly, boardOnly},
		"ranked in a contest":           {from(open, racing, ranked), ends - 1, hidden, boardOnly, boardOnly},
		"out of moves in a contest":     {from(stuck, racing), ends - 1, hidden, boardOnly, boardOnly},
		"left while others play":        {from(open, racing, left), ends - 1, hidden, boardOnly, boardOnly},
		"after its contest":             {from(open, racing), ends, all, all, all},
	} {
		for viewer, want := range map[Viewer]Sight{Public: test.public, Invited: test.invited, Owner: test.owner} {
			if got := test.game.Sight(viewer, test.now); got != want {
				t.Errorf("%s, viewer %d: got %+v, want %+v", name, viewer, got, want)
			}
		}
	}
}
