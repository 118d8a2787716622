package play

import "testing"

func TestWhoSeesWhat(t *testing.T) {
	var (
		live      = Sight{Watch: true, Tiles: true}
		toWin     = Sight{Watch: true, Tiles: true, Replay: UpToWin}
		replay    = Sight{Watch: true, Tiles: true, Replay: Whole}
		all       = Sight{Watch: true, Tiles: true, Replay: Whole, Review: true}
		hidden    = Sight{Sealed: true}
		blank     = Sight{Sealed: true, Watch: true}
		boardOnly = Sight{Sealed: true, Watch: true, Tiles: true}
	)
	for name, test := range map[string]struct {
		game                   Game
		now                    Time
		public, invited, owner Sight
	}{
		"under way":                 {from(open, moved), opens, live, live, replay},
		"a win that is not ranked":  {from(nearWin, moved), opens, live, live, replay},
		"a ranked win":              {from(nearWin, moved, ranked), opens, toWin, toWin, replay},
		"finished":                  {from(stuck), opens, all, all, all},
		"finished and ranked":       {from(stuck, ranked), opens, all, all, all},
		"imported":                  {from(open, imported), opens, all, all, all},
		"damaged":                   {from(open, damaged, ranked), opens, live, live, live},
		"in the countdown":          {from(open, racing), opens - 1, hidden, blank, boardOnly},
		"at the start":              {from(open, racing), opens, hidden, boardOnly, boardOnly},
		"ranked in a contest":       {from(open, racing, ranked), ends - 1, hidden, boardOnly, boardOnly},
		"out of moves in a contest": {from(stuck, racing), ends - 1, hidden, boardOnly, boardOnly},
		"left while others play":    {from(open, racing, left), ends - 1, hidden, boardOnly, boardOnly},
		"after its contest":         {from(open, racing), ends, all, all, all},
	} {
		for viewer, want := range map[Viewer]Sight{Public: test.public, Invited: test.invited, Owner: test.owner} {
			if got := test.game.Sight(viewer, test.now); got != want {
				t.Errorf("%s, viewer %d: got %+v, want %+v", name, viewer, got, want)
			}
		}
	}
}
