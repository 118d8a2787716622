// Command train teaches the coach's networks by self-play, and writes their
// weights. Each run is one phase, and takes up the state that the last one has
// left. game/docs/training.md gives the phases of the weights that are shipped.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"live2048/game"
	"live2048/game/coach/internal/ntuple"
)

type options struct {
	Size     string  `default:"4x4" enum:"3x3,4x4" help:"The board: ${enum}."`
	State    string  `required:"" placeholder:"FILE" help:"The unrounded weights, read if the file exists and written at the end."`
	Optimism float32 `default:"160000" help:"What a fresh network expects of every position. High hopes make it explore."`
	Moves    float64 `default:"0" help:"How many moves to learn from."`
	Method   string  `default:"td" enum:"td,tc" help:"td learns at a fixed rate; tc gives each weight its own, by temporal coherence."`
	Rate     float32 `default:"0.1" help:"The share of an error that one update corrects."`
	Seed     uint64  `default:"1" help:"Decides the new tiles. The same phases give the same weights."`
	Out      string  `placeholder:"FILE" help:"Where to write the weights for the coach."`
	Step     float32 `default:"16" help:"The points to which those weights are rounded."`
	Prune    float32 `default:"0" help:"Write 0 for the weights whose errors under tc add up to no more than this. They were rarely met."`
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("train"), kong.Description("Trains a network for the coach."))
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	shape := map[string]ntuple.Shape{"3x3": ntuple.Three, "4x4": ntuple.Four}[o.Size]
	l := &learner{
		shape: shape, grid: shape.Grid(), random: rand.New(rand.NewPCG(o.Seed, 2048)),
		rate: o.Rate, coherent: o.Method == "tc",
	}
	if err := l.load(o.State, o.Optimism); err != nil {
		return err
	}
	if o.Moves > 0 {
		train(ctx, l, int(o.Moves))
		if err := l.save(o.State); err != nil {
			return err
		}
	}
	if o.Out == "" {
		return nil
	}
	file, err := ntuple.Round(shape, l.prunedWeights(o.Prune), o.Step).Encode()
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d bytes\n", o.Out, len(file))
	return os.WriteFile(o.Out, file, 0o600)
}

// train reports twenty times. An interrupt ends it early, and keeps what is learnt.
func train(ctx context.Context, l *learner, total int) {
	started := time.Now()
	for done := 0; done < total && ctx.Err() == nil; {
		var games, points float64
		var tops [16]float64
		for until := min(done+total/20+1, total); done < until && ctx.Err() == nil; games++ {
			score, last, moves := l.round()
			done, points = done+moves, points+float64(score)
			tops[l.grid.Unpack(last).Top()]++
		}
		fmt.Printf("%6.0fM moves, %v: mean score %.0f over %.0f games", float64(done)/1e6, time.Since(started).Round(time.Second), points/games, games)
		var reached float64
		for tile := len(tops) - 1; reached < games/2; tile-- {
			if reached += tops[tile]; reached > 0 {
				fmt.Printf(", %d in %.1f%%", game.Tile(tile).Value(), 100*reached/games)
			}
		}
		fmt.Println()
	}
}
