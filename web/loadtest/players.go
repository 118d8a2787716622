package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

const (
	// usualPace is the time between two keys of an ordinary player.
	usualPace = time.Second / 2
	// quickEnough is the p99 up to which players count towards the capacity.
	quickEnough = 50 * time.Millisecond
)

// arrive connects n players, each from an address of their own. They have pressed from 0 to 63 keys,
// so that a short run has fuller boards, and its share of the longer write that every 64th move makes.
func arrive(ctx context.Context, s *server, n int) ([]*client, error) {
	return connect(ctx, n, "players", func(i int) (*client, error) {
		t := s.fromNewAddress()
		c, err := newPlayer(ctx, t)
		t.transport.CloseIdleConnections() // as the server would after the first minute of a game
		for keys := i % 64; keys > 0 && err == nil; keys-- {
			_, err = c.press()
		}
		return c, err
	})
}

// A result is what one run of players has measured, or the medians of several.
type result struct {
	rate     float64 // moves a second
	p50, p99 time.Duration
	memory   int64 // bytes a player, by the growth of the server's peak
	frame    int64 // bytes
}

func (r result) String() string {
	return fmt.Sprintf("%.0f moves/s, p50 %.1f ms, p99 %.1f ms, %.1f KB a player, %d bytes a frame",
		r.rate, r.p50.Seconds()*1000, r.p99.Seconds()*1000, float64(r.memory)/1000, r.frame)
}

// measurePlayers has n players press a key at each interval, or flat out if that is 0.
func measurePlayers(ctx context.Context, o *options, s *server, n int, interval time.Duration) (result, error) {
	idle := s.peakMemory()
	players, err := arrive(ctx, s, n)
	defer disconnect(players)
	if err != nil {
		return result{}, err
	}
	m := newMeasurement(o.Time)
	if err := m.play(ctx, players, interval, nil); err != nil {
		return result{}, err
	}
	return result{
		rate: m.rate(), p50: m.latencies.percentile(50), p99: m.latencies.percentile(99),
		memory: (s.peakMemory() - idle) / int64(n), frame: m.frameBytes.Load() / m.moves.Load(),
	}, nil
}

// medians measures players on a fresh server for each run. The programs alternate, so that a slow spell of the machine hits them all.
func medians(ctx context.Context, o *options, programs []program, n int, interval time.Duration) ([]result, error) {
	runs := make([][]result, len(programs))
	for run := range o.Runs {
		for i, p := range programs {
			s, err := p.start(ctx, o.DB)
			if err != nil {
				return nil, err
			}
			r, err := measurePlayers(ctx, o, s, n, interval)
			if s.stop(); err != nil {
				return nil, err
			}
			fmt.Printf("    run %d of %s: %v\n", run+1, p.name, r)
			runs[i] = append(runs[i], r)
		}
	}
	middles := make([]result, len(programs))
	for i, p := range programs {
		all := runs[i]
		middles[i] = result{
			rate:   median(all, func(r result) float64 { return r.rate }),
			p50:    median(all, func(r result) time.Duration { return r.p50 }),
			p99:    median(all, func(r result) time.Duration { return r.p99 }),
			memory: median(all, func(r result) int64 { return r.memory }),
			frame:  median(all, func(r result) int64 { return r.frame }),
		}
		fmt.Printf("  median of %s with %d players: %v\n", p.name, n, middles[i])
	}
	return middles, nil
}

func median[T ~int64 | ~float64](results []result, figure func(result) T) T {
	var all []T
	for _, r := range results {
		all = append(all, figure(r))
	}
	slices.Sort(all)
	return (all[(len(all)-1)/2] + all[len(all)/2]) / 2
}

func rate(ctx context.Context, o *options, programs []program) error {
	fmt.Println("rate: players flat out, up to a socket's limit of 100 messages a second")
	_, err := medians(ctx, o, programs, cmp.Or(o.Players, 1000), 0)
	return err
}

func crowd(ctx context.Context, o *options, programs []program) error {
	fmt.Println("crowd: players at 2 keys/s")
	_, err := medians(ctx, o, programs, cmp.Or(o.Players, 5000), usualPace)
	return err
}

func capacity(ctx context.Context, o *options, p program) error {
	fmt.Printf("capacity: the most players at 2 keys/s whose median p99 is within %v, in steps of %d\n", quickEnough, o.Step)
	n, r, err := mostPlayers(cmp.Or(o.Players, 5000), o.Step, func(n int) (result, error) {
		middles, err := medians(ctx, o, []program{p}, n, usualPace)
		if err != nil {
			return result{}, err
		}
		return middles[0], nil
	})
	if err == nil {
		fmt.Printf("  capacity: %d players: %v\n", n, r)
	}
	return err
}

// mostPlayers steps up or down from n, to a crowd that is served quickly enough while the next larger one is not.
func mostPlayers(n, step int, measure func(n int) (result, error)) (most int, its result, err error) {
	for tooSlow := false; n > 0; {
		r, err := measure(n)
		if err != nil {
			return 0, result{}, err
		}
		if r.p99 <= quickEnough {
			most, its, n = n, r, n+step
		} else {
			tooSlow, n = true, n-step
		}
		if most > 0 && tooSlow {
			return most, its, nil
		}
	}
	return 0, result{}, fmt.Errorf("even %d players were served too slowly", n+step)
}
