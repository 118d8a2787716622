package game_test

import (
	"errors"
	"testing"

	"live2048/game"
)

func play(tb testing.TB, g game.Game, d game.Direction) (game.Game, game.Move) {
	tb.Helper()
	next, move, err := g.Play(d, game.Seed{})
	if err != nil {
		tb.Fatalf("%v %v: %v", g.Board, d, err)
	}
	return next, move
}

func checkStatus(t *testing.T, g game.Game, want game.Status) {
	t.Helper()
	if g.Status() != want {
		t.Fatalf("%v is %v, want %v", g.Board, g.Status(), want)
	}
}

func checkRefused(t *testing.T, g game.Game, want error, directions ...game.Direction) {
	t.Helper()
	for _, d := range directions {
		if next, _, err := g.Play(d, game.Seed{}); !errors.Is(err, want) || next != g {
			t.Errorf("%v %v: got %+v, %v; want no change and %q", g.Board, d, next, err, want)
		}
	}
}

var everyWay = []game.Direction{game.Up, game.Down, game.Left, game.Right}

func TestBlockedMoveChangesNothing(t *testing.T) {
	checkRefused(t, game.From(game.Standard, board(t, "2,4/0,0")), game.ErrBlocked, game.Up, game.Left, game.Right)
}

func TestLossShowsWithTheMoveThatCausedIt(t *testing.T) {
	g := game.From(game.Standard, board(t, "8,8/32,64"))
	checkStatus(t, g, game.Playing) // full, but with a pair
	g, _ = play(t, g, game.Left)
	checkStatus(t, g, game.Over)
	checkRefused(t, g, game.ErrOver, everyWay...)
}

func TestWinStopsTheGameOnce(t *testing.T) {
	g := game.From(game.Standard, board(t, "1024,1024,0,0/512,512,512,512"))
	g = g.Continue() // too early to count
	g, _ = play(t, g, game.Left)
	checkStatus(t, g, game.Won)
	checkRefused(t, g, game.ErrWon, everyWay...)

	g = g.Continue()
	checkStatus(t, g, game.Playing)
	for _, d := range []game.Direction{game.Left, game.Up} { // a second 2048, then 4096
		g, _ = play(t, g, d)
		checkStatus(t, g, game.Playing)
	}
	if g.Board.Top().Value() != 4096 || g.Score < 10240 || g.Moves != 3 {
		t.Errorf("got %+v, want 4096 in three moves", g)
	}
}

func TestWinWithNoMoveLeft(t *testing.T) {
	g, _ := play(t, game.From(game.Standard, board(t, "1024,1024/32,64")), game.Left)
	checkStatus(t, g, game.Won)
	checkStatus(t, g.Continue(), game.Over)
}

func TestStartAtOrAboveTheWinningTile(t *testing.T) {
	for _, start := range []string{"2048,0,0/1024,1024,0", "4096,0,0/1024,1024,0"} {
		g := game.From(game.Standard, board(t, start))
		checkStatus(t, g, game.Playing)
		g, _ = play(t, g, game.Left)
		checkStatus(t, g, game.Playing)
	}
}

func TestStartWithNoMove(t *testing.T) {
	for _, start := range []string{"0,0/0,0", "2,4/4,2", "2048,4/4,2"} {
		g := game.From(game.Standard, board(t, start))
		checkStatus(t, g, game.Over)
		checkRefused(t, g, game.ErrOver, everyWay...)
	}
}

func TestReplayKeepsGoingAfterAWin(t *testing.T) {
	start := game.From(game.Standard, board(t, "1024,1024,0/0,0,0"))
	won, first := play(t, start, game.Left)
	want, second := play(t, won.Continue(), game.Right)
	if got, err := start.Replay(first); err != nil || got != won {
		t.Errorf("the winning move gives %+v, %v; want %+v", got, err, won)
	}
	if got, err := won.Replay(second); err != nil || got != want {
		t.Errorf("the next move gives %+v, %v; want %+v", got, err, want)
	}
}

func TestReplayRefuses(t *testing.T) {
	const start = "0,2,0/0,0,0/0,0,0"
	for _, tt := range []struct {
		name  string
		rules game.Rules
		board string
		move  game.Move
		want  error
	}{
		{"blocked", game.Standard, start, game.Move{Direction: game.Up, Cell: 4, Tile: 1}, game.ErrBlocked},
		{"no direction", game.Standard, start, game.Move{Direction: 4, Cell: 4, Tile: 1}, game.ErrBlocked},
		{"over", game.Standard, "2,4/4,2", game.Move{Direction: game.Left, Tile: 1}, game.ErrOver},
		{"no tile", game.Standard, start, game.Move{Direction: game.Left, Cell: 4}, game.ErrSpawn},
		{"an 8", game.Standard, start, game.Move{Direction: game.Left, Cell: 4, Tile: 3}, game.ErrSpawn},
		{"taken cell", game.Standard, start, game.Move{Direction: game.Left, Cell: 0, Tile: 1}, game.ErrSpawn},
		{"before the board", game.Standard, start, game.Move{Direction: game.Left, Cell: -1, Tile: 1}, game.ErrSpawn},
		{"beyond the board", game.Standard, start, game.Move{Direction: game.Left, Cell: 9, Tile: 1}, game.ErrSpawn},
		{"not the roomiest", game.Roomy, start, game.Move{Direction: game.Left, Cell: 8, Tile: 1}, game.ErrSpawn},
	} {
		g := game.From(tt.rules, board(t, tt.board))
		if next, err := g.Replay(tt.move); !errors.Is(err, tt.want) || next != g {
			t.Errorf("%s: got %+v, %v; want no change and %q", tt.name, next, err, tt.want)
		}
	}
}

// These games freeze what a seed deals. A change to them changes the future of
// every stored game.
func TestGoldenGames(t *testing.T) {
	for _, tt := range []struct {
		rules      game.Rules
		size       game.Size
		start, end string
		score      int64
		moves      int
	}{
		{game.Standard, fourByFour, "0,0,0,0/0,0,0,4/0,0,4,0/0,0,0,0", "4,16,4,2/2,128,2,32/4,2,16,4/2,8,128,2", 1656, 142},
		{game.Original, fourByFour, "0,0,0,0/0,0,0,4/0,0,4,0/0,0,0,0", "8,2,4,2/2,4,32,16/4,8,64,4/2,32,4,8", 632, 81},
		{game.Roomy, fourByFour, "0,0,0,0/0,0,0,2/0,0,0,0/0,0,0,0", "2,4,8,4/4,8,32,2/32,64,16,4/2,4,2,32", 652, 71},
		{game.Standard, game.Size{Rows: 2, Cols: 2}, "0,4/4,0", "4,2/2,4", 0, 2},
		{game.Original, game.Size{Rows: 2, Cols: 8}, "0,0,0,0,0,0,0,4/0,0,4,0,0,0,0,0", "2,16,2,8,2,8,32,4/4,2,16,64,32,2,16,2", 700, 89},
		{game.Roomy, game.Size{Rows: 5, Cols: 3}, "0,0,0/0,0,0/0,2,0/0,0,0/0,0,0", "8,2,4/2,16,32/32,8,2/8,4,16/4,16,128", 1028, 90},
	} {
		seed := seedOf(2048)
		g := game.New(tt.rules, tt.size, seed)
		if g.Board.String() != tt.start {
			t.Errorf("%v %v starts as %v, want %s", tt.rules, tt.size, g.Board, tt.start)
		}
		for turn := 0; g.Status() != game.Over && turn < 1000; turn++ {
			g, _, _ = g.Continue().Play(everyWay[turn%4], seed) // a blocked move leaves g as it is
		}
		if g.Board.String() != tt.end || g.Score != tt.score || g.Moves != tt.moves {
			t.Errorf("%v ends as %+v; want %s, score %d, %d moves", tt.size, g, tt.end, tt.score, tt.moves)
		}
	}
}

func BenchmarkPlay(b *testing.B) {
	for _, rules := range game.RuleSets() {
		b.Run(rules.String(), func(b *testing.B) {
			g := game.From(rules, board(b, midgame))
			b.ReportAllocs()
			for ; b.Loop(); g.Moves++ {
				if _, _, err := g.Play(everyWay[g.Moves%4], game.Seed{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
