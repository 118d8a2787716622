// Command measure holds what the coach says against playouts of coach.Quick, and
// checks the levels. game/docs/measurements.md has its figures.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/alecthomas/kong"

	"live2048/game"
	"live2048/game/coach"
)

type options struct {
	What     string `arg:"" enum:"chances,snakes,reviews,rivals,levels,likeness,stories,copying" help:"chances: the chances of moves. snakes: those of late corner positions, against following the advice. reviews: accuracies, and whether listed mistakes are real. rivals: how far and how fast each level plays. levels: their chances, and whether falls are real. likeness: the level nearest to each player, and how often each picks the same move. stories: whether turning points are real, and the time of a review. copying: which games count as copied."`
	Rules    string `default:"standard" enum:"standard,original" help:"The rule set: ${enum}."`
	Size     string `default:"4x4" enum:"3x3,3x4,4x4,5x5" help:"The board: ${enum}."`
	Games    int    `default:"20" help:"How many games each player plays. For chances, each gives an early and a late position. For snakes, the positions of each goal."`
	Coached  int    `default:"2" help:"How many the coach plays, as those are long. For chances, they give as many positions as the others."`
	Playouts int    `default:"1000" help:"How many playouts measure one chance."`
	Folder   string `placeholder:"FOLDER" help:"For levels, likeness, stories and copying, records of games to use instead of imitated people's."`
	Boards   int    `default:"2" help:"For levels, how many positions each game gives."`
	Seed     uint64 `default:"1000" help:"Decides the games. Seeds below 1000 were used for tuning."`
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("measure"), kong.Description("Checks the coach's chances, reviews and rivals."))
	if err := run(o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

// A bench is the setting of one run.
type bench struct {
	options
	rules  game.Rules
	size   game.Size
	random *rand.Rand
	coach  *coach.Coach
	out    io.Writer
}

func run(o options, out io.Writer) error {
	rules, badRules := game.ParseRules(o.Rules)
	size, badSize := game.ParseSize(o.Size)
	if err := errors.Join(badRules, badSize); err != nil {
		return err
	}
	if min(o.Games, o.Coached, o.Playouts, o.Boards) < 1 {
		return errors.New("--games, --coached, --playouts and --boards must be at least 1")
	}
	if size.Cells() > 16 && o.What != "copying" {
		return errors.New("only copying is measured on 5x5")
	}
	b := &bench{o, rules, size, rand.New(rand.NewPCG(o.Seed, 1)), coach.New(), out}
	fmt.Fprintln(out, cmp.Or(o.Folder, fmt.Sprintf("%v, %v rules", size, rules)))
	switch o.What {
	case "chances":
		b.measureChances()
	case "snakes":
		b.measureSnakes()
	case "reviews":
		b.measureReviews()
	case "copying":
		return b.measureCopying()
	case "rivals":
		b.measureRivals()
	default:
		samples, err := b.samples()
		if err != nil {
			return err
		}
		map[string]func([]sample){"levels": b.measureLevels, "likeness": b.measureLikeness, "stories": b.measureStories}[o.What](samples)
	}
	return nil
}
