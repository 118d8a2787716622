package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/coach/internal/outlook"
	"live2048/game/coach/internal/players"
	"live2048/game/coach/rival"
	"live2048/game/internal/packed"
)

const (
	// A stretch of play gives so many lessons, further and further apart, as boards in a row are much alike.
	lessonsPerStretch = 18
	// levelLambda is the share of a lesson's target that comes from beyond the next lesson's board.
	levelLambda = 0.8
	// lessonsPerBatch are gathered and shuffled before they are learnt.
	lessonsPerBatch = 20_000

	sumPerBand, levelBands = 128, 36
)

// A levelLearner teaches a network the levels' chances, by TD(λ) on short stretches of their play.
type levelLearner struct {
	net    *outlook.Network
	grid   *packed.Grid
	random *rand.Rand
	// players are those to draw from, by their place in corner.Players.
	players []int
	// The rate falls evenly to 0, by fall for each move.
	rate, fall float64

	// kept holds boards that play has reached, by the sum of their tiles.
	kept    [levelBands][]packed.Board
	walk    []packed.Board
	lessons []lesson
}

type lesson struct {
	outlook.Case
	want outlook.Chances
}

// writeLevels trains the network in the file --out, or a new one if there is none.
func writeLevels(ctx context.Context, o options, random *rand.Rand) error {
	if o.Out == "" {
		return errors.New("name a file for the weights with --out")
	}
	l := &levelLearner{net: outlook.New(random), grid: packed.Four(), random: random, rate: float64(o.Rate), fall: float64(o.Rate) / o.Moves}
	file, err := os.ReadFile(o.Out)
	if err == nil {
		l.net, err = outlook.Decode(file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, name := range o.Levels {
		l.players = append(l.players, slices.Index(rival.Levels(), rival.Level(name)))
	}
	train(ctx, l.learn, int(o.Moves))
	return os.WriteFile(o.Out, l.net.Encode(), 0o600) //nolint:gosec // whoever trains names the file
}

func (l *levelLearner) learn(ctx context.Context, moves int) (done int, report string) {
	var squared float64
	for done < moves && ctx.Err() == nil {
		for l.lessons = l.lessons[:0]; len(l.lessons) < min(lessonsPerBatch, moves-done); {
			l.playStretch()
		}
		l.random.Shuffle(len(l.lessons), func(i, j int) { l.lessons[i], l.lessons[j] = l.lessons[j], l.lessons[i] })
		for _, lesson := range l.lessons {
			squared += float64(l.net.Learn(lesson.Case, lesson.want, float32(l.rate)))
			l.rate = max(l.rate-l.fall, 0)
		}
		done += len(l.lessons)
	}
	return done, fmt.Sprintf("root mean squared error %.4f", math.Sqrt(squared/float64(done)))
}

// playStretch has some level play on from a start, and adds the lessons.
func (l *levelLearner) playStretch() {
	c := outlook.Case{Player: l.players[l.random.IntN(len(l.players))], Rules: anyRules(l.random)}
	b, first := l.start(c.Rules), len(l.lessons)
	afters, _ := l.grid.Slides(b)
	c.After = afters[players.Random(l.grid, b, l.random)] // moves that nobody should make must be valued too

	over := c.After == b || c.After.Has(outlook.LastGoal)
	for i := 0; i < lessonsPerStretch && !over; i++ {
		l.lessons = append(l.lessons, lesson{Case: c})
		for moves := 1 + i/3; moves > 0 && !over; moves-- {
			b = l.grid.Spawn(c.Rules, c.After, l.random)
			afters, _ = l.grid.Slides(b)
			c.After = afters[corner.Players[c.Player].ChoosePacked(c.Rules, b, l.random)]
			over = c.After == b || c.After.Has(outlook.LastGoal)
		}
	}
	want := outlook.Made(c.After)
	if !over {
		want = l.net.Chances(c)
		l.keep(b)
	}
	for i := len(l.lessons) - 1; i >= first; i-- {
		l.lessons[i].want = want
		for goal, guess := range l.net.Chances(l.lessons[i].Case) {
			want[goal] = guess + levelLambda*(want[goal]-guess)
		}
	}
}

func (l *levelLearner) keep(b packed.Board) {
	top, sum := b.Measure()
	if top >= outlook.LastGoal {
		return
	}
	if band := &l.kept[min(sum/sumPerBand, levelBands-1)]; len(*band) < keptPerBand {
		*band = append(*band, b)
	} else {
		(*band)[l.random.IntN(keptPerBand)] = b
	}
}

// start returns a board as some player might leave it. Early ones are likelier, as most games are short.
func (l *levelLearner) start(rules game.Rules) packed.Board {
	b := l.grid.Spawn(rules, l.grid.Spawn(rules, 0, l.random), l.random)
	if band := l.kept[int(levelBands*math.Pow(l.random.Float64(), 1.6))]; len(band) > 0 && l.random.IntN(25) > 0 {
		b = band[l.random.IntN(len(band))]
	}
	player, moves := careless[l.random.IntN(len(careless))], 2+l.random.IntN(40)
	switch lot := l.random.IntN(20); {
	case lot < 4:
		return b
	case lot < 6:
		return l.rearranged(b)
	case lot < 9:
		player, moves = players.Random, 2+l.random.IntN(5)
	case lot < 12:
		player, moves = players.Slipping(players.Tidy, 0.2*l.random.Float64()), 3*moves
	case lot < 13:
		player = players.Careful
	}
	if l.walk = players.Walk(l.walk[:0], player, l.grid, rules, b, moves, l.random); len(l.walk) == 0 {
		return b
	}
	if len(l.walk) == moves && l.random.IntN(2) == 0 {
		l.keep(l.walk[moves-1])
	}
	return l.walk[len(l.walk)-1-l.random.IntN(min(len(l.walk), 15))]
}

// rearranged swaps and clears a few cells, for boards that people set up by hand.
func (l *levelLearner) rearranged(b packed.Board) packed.Board {
	board := l.grid.Unpack(b)
	for range 1 + l.random.IntN(4) {
		x, y := l.random.IntN(16), l.random.IntN(16)
		board = board.With(x, board.At(y)).With(y, board.At(x))
		if cell := l.random.IntN(16); board.At(cell) < board.Top() {
			board = board.With(cell, game.Empty)
		}
	}
	return packed.Pack(board)
}
