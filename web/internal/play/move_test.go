package play

import (
	"errors"
	"reflect"
	"testing"

	"live2048/game"
	"live2048/web/internal/track"
)

func undo(g *Game, now Time) error { return g.Undo(now, g.Leg.Until) }

func TestARefusalChangesNothing(t *testing.T) {
	errLost := errors.New("the earlier moves cannot be loaded")
	move := func(d game.Direction) func(*Game, Time) error {
		return func(g *Game, now Time) error { return g.Move(d, now) }
	}
	undoInVain := func(g *Game, now Time) error {
		return g.Undo(now, func(int) (track.Leg, error) { return track.Leg{}, errLost })
	}
	for name, test := range map[string]struct {
		game Game
		do   func(*Game, Time) error
		now  Time
		want error
	}{
		"a move":                      {from(open), move(game.Left), opens, nil},
		"a move against a wall":       {from(open), move(game.Up), opens, game.ErrBlocked},
		"a move at a win":             {from(nearWin, moved), move(game.Down), opens, game.ErrWon},
		"a move past a win":           {from(nearWin, moved, keptGoing), move(game.Down), opens, nil},
		"a move at the end":           {from(stuck), move(game.Left), opens, game.ErrOver},
		"a move in the countdown":     {from(open, racing), move(game.Left), opens - 1, ErrNotOpen},
		"a move at the start":         {from(open, racing), move(game.Left), opens, nil},
		"a move at the last moment":   {from(open, racing), move(game.Left), ends - 1, nil},
		"a move when the time is up":  {from(open, racing), move(game.Left), ends, ErrTimeUp},
		"a move after leaving":        {from(open, racing, left), move(game.Left), leaves, ErrTimeUp},
		"going on at a win":           {from(nearWin, moved), (*Game).Continue, opens, nil},
		"going on without a win":      {from(open, moved), (*Game).Continue, opens, ErrNotWon},
		"going on twice":              {from(nearWin, moved, keptGoing), (*Game).Continue, opens, ErrNotWon},
		"going on when time is up":    {from(nearWin, racing, moved), (*Game).Continue, ends, ErrNotWon},
		"an undo":                     {from(open, moved), undo, opens, nil},
		"an undo without a move":      {from(open), undo, opens, ErrNoMoves},
		"an undo in a contest":        {from(open, racing, moved), undo, opens, ErrUnaided},
		"an undo after a contest":     {from(open, racing, moved), undo, ends, ErrUnaided},
		"an undo that cannot be read": {from(open, moved), undoInVain, opens, errLost},
	} {
		after := test.game
		err := test.do(&after, test.now)
		if unchanged := reflect.DeepEqual(after, test.game); !errors.Is(err, test.want) || unchanged != (err != nil) {
			t.Errorf("%s: got %v, want %v; unchanged: %t", name, err, test.want, unchanged)
		}
	}
}

func TestTheFirstWinIsTimedFromTheFirstMove(t *testing.T) {
	g := from("512,512,1024/0,0,0/0,0,0")
	want := Win{Move: 2, After: 250, At: 5250}
	if err := errors.Join(g.Move(game.Left, 5000), g.Move(game.Left, 5250)); err != nil || g.Win != want {
		t.Fatalf("the win is %+v (%v), want %+v", g.Win, err, want)
	}
	if err := errors.Join(undo(&g, 6000), g.Move(game.Left, 7000)); err != nil || g.Win != want || g.PlayedAt != 7000 {
		t.Errorf("made again at %d, the win is %+v (%v), want %+v", g.PlayedAt, g.Win, err, want)
	}
}

func TestAnUndoMarksTheGameAndRerollsNothing(t *testing.T) {
	before, after := from(open), from(open, moved)
	g := after
	if err := undo(&g, opens); err != nil || !g.SamePosition(&before) || g.SamePosition(&after) {
		t.Fatalf("the undo has led to %v (%v)", g.State().Board, err)
	}
	if moved(&g); !g.SamePosition(&after) || !g.Assisted {
		t.Errorf("the same move has led to %v, want %v; assisted: %t", g.State().Board, after.State().Board, g.Assisted)
	}
	if g.ID++; g.SamePosition(&after) {
		t.Error("another game with the same board counts as the same position")
	}
}

func TestWhichGamesTakeAdviceOrResume(t *testing.T) {
	for name, test := range map[string]struct {
		got, want error
	}{
		"advice under way":    {new(from(open)).MayAdvise(), nil},
		"advice at a win":     {new(from(nearWin, moved)).MayAdvise(), game.ErrWon},
		"advice at the end":   {new(from(stuck)).MayAdvise(), game.ErrOver},
		"advice in a contest": {new(from(open, racing)).MayAdvise(), ErrUnaided},
		"resuming":            {new(from(open, moved)).MayResume(), nil},
		"resuming an import":  {new(from(open, imported)).MayResume(), ErrImported},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}
