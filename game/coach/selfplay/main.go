// Command selfplay measures the coach by letting it play whole games, at the
// setting that serves hints.
package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"live2048/game"
	"live2048/game/coach"
)

type options struct {
	Rules     string `default:"original" help:"The rule set: standard, original or roomy."`
	Size      string `default:"4x4" help:"The board, from 2x2 to 8x8."`
	Games     int    `default:"100" help:"How many games to play."`
	FirstSeed uint64 `default:"1000" help:"The seed of the first game; the others count up. Those below 1000 were used for tuning."`
	Workers   int    `default:"1" help:"How many games to play at once."`
	MaxMoves  int    `default:"100000" help:"Where to stop a game. On a large board it may never end."`
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("selfplay"), kong.Description("Lets the coach play, and sums up. An interrupt sums up the finished games."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	info, err := os.Stderr.Stat()
	terminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	err = run(ctx, o, os.Stdout, progress{out: os.Stderr, bar: terminal, games: o.Games})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "selfplay:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer, p progress) error {
	rules, badRules := game.ParseRules(o.Rules)
	size, badSize := game.ParseSize(o.Size)
	if err := errors.Join(badRules, badSize); err != nil {
		return err
	}
	if min(o.Games, o.Workers, o.MaxMoves) < 1 {
		return errors.New("--games, --workers and --max-moves must be at least 1")
	}

	m := &match{options: o, rules: rules, size: size}
	cpuBefore := cpuTime()
	var results []result
	p.draw(0)
	for r := range m.start(ctx) {
		results = append(results, r)
		p.finished(r, len(results))
	}
	p.erase()
	if len(results) == 0 {
		return errors.New("no game was finished")
	}
	_, err := fmt.Fprintf(out, "%v, %v rules, %d games\n%s%s", size, rules, len(results),
		summary(results), timing(m.decisions.Load(), time.Duration(m.thinking.Load()), cpuTime()-cpuBefore))
	return err
}

// A match is a series of games. Its counters take in unfinished ones too.
type match struct {
	options
	rules game.Rules
	size  game.Size

	begun, decisions atomic.Int64
	thinking         atomic.Int64 // in nanoseconds
}

// A result is a finished game.
type result struct {
	seed uint64
	game.Game
}

// start plays the games, and closes the channel after the last.
func (m *match) start(ctx context.Context) <-chan result {
	results := make(chan result)
	var workers sync.WaitGroup
	for range min(m.Workers, m.Games) {
		workers.Go(func() {
			c := coach.New()
			for n := m.begun.Add(1); n <= int64(m.Games); n = m.begun.Add(1) {
				r, finished := m.play(ctx, c, m.FirstSeed+uint64(n-1))
				if !finished {
					return
				}
				results <- r
			}
		})
	}
	go func() {
		workers.Wait()
		close(results)
	}()
	return results
}

func (m *match) play(ctx context.Context, c *coach.Coach, number uint64) (r result, finished bool) {
	var seed game.Seed
	binary.BigEndian.PutUint64(seed[:], number)
	g := game.New(m.rules, m.size, seed)
	for g.Moves < m.MaxMoves && !g.Board.Stuck() {
		if ctx.Err() != nil {
			return result{}, false
		}
		asked := time.Now()
		advice, err := c.Advise(g.Rules, g.Board)
		m.thinking.Add(int64(time.Since(asked)))
		m.decisions.Add(1)
		if err == nil {
			g, _, err = g.Continue().Play(advice.Best, seed)
		}
		if err != nil {
			panic(fmt.Sprintf("the coach failed on %v: %v", g.Board, err))
		}
	}
	return result{number, g}, true
}
