package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// askers is more than the coach's queue holds, so that it is always full.
const askers = 100

func coach(ctx context.Context, o *options, p program) error {
	n := cmp.Or(o.Players, 1000)
	fmt.Printf("coach: %d players at 2 keys/s, while %d others ask for one hint after another\n", n, askers)
	s, err := p.start(ctx, o.DB)
	if err != nil {
		return err
	}
	defer s.stop()
	pupils, err := connect(ctx, askers, "askers", func(int) (*client, error) { return newPlayer(ctx, s.fromNewAddress()) })
	defer disconnect(pupils)
	if err != nil {
		return err
	}

	var asking sync.WaitGroup
	var given, refused atomic.Int64
	for _, c := range pupils {
		asking.Go(func() { c.askForHints(&given, &refused) })
	}
	r, err := measurePlayers(ctx, o, s, n, usualPace)
	disconnect(pupils)
	asking.Wait()
	if err != nil {
		return err
	}
	fmt.Printf("  %.0f moves/s, p99 %v\n  hints: %d given, %d refused as busy\n", r.rate, r.p99.Round(time.Millisecond), given.Load(), refused.Load())
	return nil
}

// askForHints plays with a hint before each key, until its socket is closed.
func (c *client) askForHints(given, refused *atomic.Int64) {
	for {
		if err := c.ask([]byte("hint")); err != nil {
			return
		}
		if bytes.Contains(c.buffer.Bytes(), []byte("coach is busy")) {
			refused.Add(1)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		hint := bytes.Clone(attribute(c.buffer.Bytes(), `data-hint="`))
		if len(hint) == 0 {
			hint = newGame // the game has stopped
		} else {
			given.Add(1)
		}
		if c.ask(hint) != nil {
			return
		}
	}
}
