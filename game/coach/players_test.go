package coach

import (
	"math/rand/v2"
	"testing"

	"live2048/game"
	"live2048/game/record"
)

// A player returns the moves that it would like to make, the favourite first.
type player func(game.Game) []game.Direction

func randomPlayer(seed uint64) player {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(game.Game) []game.Direction {
		d := game.Directions()
		random.Shuffle(len(d), func(i, j int) { d[i], d[j] = d[j], d[i] })
		return d[:]
	}
}

// cornerPlayer keeps its tiles at the top left, taking the larger merge of two.
func cornerPlayer(g game.Game) []game.Direction {
	if g.Board.Slide(game.Left).Gain > g.Board.Slide(game.Up).Gain {
		return []game.Direction{game.Left, game.Up, game.Right, game.Down}
	}
	return []game.Direction{game.Up, game.Left, game.Right, game.Down}
}

func coachPlayer(tb testing.TB) player {
	c := New()
	return func(g game.Game) []game.Direction {
		advice, err := c.Advise(g.Rules, g.Board)
		if err != nil {
			tb.Fatalf("on %v: %v", g.Board, err)
		}
		return []game.Direction{advice.Best}
	}
}

// play returns the record of at most so many moves from g, and where they end.
func play(tb testing.TB, g game.Game, seed game.Seed, p player, moves int) (record.Record, game.Game) {
	tb.Helper()
	r := record.Record{Rules: g.Rules, Start: g.Board}
next:
	for len(r.Steps) < moves && !g.Board.Stuck() {
		for _, d := range p(g) {
			if after, move, err := g.Continue().Play(d, seed); err == nil {
				g, r.Steps = after, append(r.Steps, record.Step{Move: move})
				continue next
			}
		}
		tb.Fatalf("the player chose a blocked move on %v", g.Board)
	}
	return r, g
}

func deal(tb testing.TB, size game.Size, seed byte, p player, moves int) (record.Record, game.Game) {
	tb.Helper()
	return play(tb, game.New(game.Original, size, game.Seed{seed}), game.Seed{seed}, p, moves)
}

func review(c *Coach, r record.Record) Review {
	reviewer := NewReviewer(r)
	for more := true; more; {
		more = reviewer.Next(c)
	}
	return reviewer.Review()
}

func parse(tb testing.TB, text string) game.Board {
	tb.Helper()
	b, err := game.ParseBoard(text)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}
