// Command train teaches the coach's networks by self-play, and writes their
// weights. Each run is one phase, and takes up the state that the last one has
// left. game/docs/training.md gives the phases of the weights that are shipped.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"live2048/game/coach/internal/glance"
	"live2048/game/coach/internal/ntuple"
)

type options struct {
	Size     string  `default:"4x4" enum:"3x3,3x4,4x4,4x4-4096,4x4-late,4x4-32768" help:"The board, or a later stage of it: ${enum}."`
	Value    string  `default:"moves" enum:"moves,chance,levels" help:"What the network learns: the moves to come, the chance of making the goal, or the chances of the four levels."`
	State    string  `placeholder:"FILE" help:"The unrounded weights, read if the file exists and written at the end."`
	Moves    float64 `default:"0" help:"How many moves to learn from."`
	Method   string  `default:"td" enum:"td,tc" help:"td learns at a fixed rate; tc gives each weight its own, by temporal coherence."`
	Rate     float32 `default:"0.1" help:"The share of an error that one update corrects."`
	Rough    float64 `default:"0.1" help:"For the moves to come, the share of play that follows imitated people's boards."`
	Endgames float64 `default:"0" help:"For the moves to come, the share of play just before the last goal."`
	Seed     uint64  `default:"1" help:"Decides the new tiles. The same phases give the same weights."`
	Out      string  `placeholder:"FILE" help:"Where to write the weights for the coach."`
	Step     float32 `default:"0.25" help:"The moves, or log-odds, to which those weights are rounded."`
	Keep     int     `help:"Keep so many weights, those that tc has corrected most. The others stay 0 in this run, and take no room."`

	Levels []string `default:"easy,medium,hard,expert" enum:"easy,medium,hard,expert" help:"For the levels' chances, who plays. One that is named twice plays twice as often."`

	Calibrate bool   `help:"Instead of training, play out so many moves, and write the calibration."`
	Weights   string `default:"game/coach/weights" placeholder:"FOLDER" help:"Where the finished networks are, and calibrations go."`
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

	random := rand.New(rand.NewPCG(o.Seed, 2048))
	if o.Calibrate {
		return writeCalibration(ctx, o, random)
	}
	if o.Value == "levels" {
		return writeLevels(ctx, o, random)
	}
	if o.State == "" {
		return errors.New("name a file for the unrounded weights with --state")
	}
	l := &learner{random: random, rate: o.Rate, coherent: o.Method == "tc"}
	learn, err := map[string]func(options, *learner) (learning, error){"moves": forSurvival, "chance": forChances}[o.Value](o, l)
	if err != nil {
		return err
	}
	if err := l.load(o.State); err != nil {
		return err
	}
	if o.Keep > 0 {
		l.prune(o.Keep)
	}
	if o.Moves > 0 {
		train(ctx, learn, int(o.Moves))
		if err := l.save(o.State); err != nil {
			return err
		}
	}
	if o.Out == "" {
		return nil
	}
	file, err := ntuple.Encode(l.weights, o.Step)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d bytes\n", o.Out, len(file))
	return os.WriteFile(o.Out, file, 0o600)
}

// A learning learns from so many moves or a few more, and reports how that went.
type learning func(ctx context.Context, moves int) (done int, report string)

// train reports twenty times. An interrupt ends it early, and keeps what is learnt.
func train(ctx context.Context, learn learning, total int) {
	started := time.Now()
	for done := 0; done < total && ctx.Err() == nil; {
		more, report := learn(ctx, min(total/20+1, total-done))
		done += more
		fmt.Printf("%6.0fM moves, %v: %s\n", float64(done)/1e6, time.Since(started).Round(time.Second), report)
	}
}

func stageNamed(name string) *glance.Stage {
	return &glance.Stages[slices.IndexFunc(glance.Stages, func(s glance.Stage) bool { return s.Name == name })]
}

// loadPlayer returns a stage's player, with the weights that the coach has.
func loadPlayer(o options, stage *glance.Stage) (p *glance.Player, err error) {
	p = glance.NewPlayer(stage, func(name string) (net *ntuple.Network) {
		file, failure := os.ReadFile(filepath.Join(o.Weights, name+".weights"))
		if failure == nil {
			net, failure = ntuple.Decode(ntuple.Shapes[name], file)
		}
		err = errors.Join(err, failure)
		return net
	})
	return p, err
}

// newStarts also returns the player for long games on 4x4. It takes part there, as its style is the coach's own.
func newStarts(o options, stage *glance.Stage, random *rand.Rand) (s *starts, scorer *glance.Player, err error) {
	s = &starts{stage: stage, grid: stage.Shape.Grid(), random: random}
	if late := stageNamed("4x4-late"); stage.Size == late.Size {
		scorer, err = loadPlayer(o, late)
		s.skilled = append(s.skilled, asPlayer(scorer))
	}
	if err == nil && s.isLate() {
		s.enter()
	}
	return s, scorer, err
}

func writeCalibration(ctx context.Context, o options, random *rand.Rand) error {
	stage := stageNamed(o.Size)
	p, playerErr := loadPlayer(o, stage)
	s, _, startsErr := newStarts(o, stage, random)
	if err := errors.Join(playerErr, startsErr); err != nil {
		return err
	}
	s.skilled = append(s.skilled, asPlayer(p))
	file, err := calibrate(ctx, p, s, int(o.Moves)).Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(o.Weights, stage.Name+".calibration"), file, 0o600)
}
