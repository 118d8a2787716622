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

func coach(ctx context.Context, o *options) error {
	n := cmp.Or(o.Players, 1000)
	fmt.Printf("coach: %d players at 2 keys/s, while %d others ask for one hint after another\n", n, askers)
	t, err := startServer(ctx, o)
	if err != nil {
		return err
	}
	defer t.stop()
	pupils, err := connect(ctx, askers, "askers", func(int) (*client, error) { return newPlayer(ctx, t) })
	defer disconnect(pupils)
	if err != nil {
		return err
	}

	var asking sync.WaitGroup
	var given, refused atomic.Int64
	for _, c := range pupils {
		asking.Go(func() { c.askForHints(&given, &refused) })
	}
	_, err = playing(ctx, o, n, time.Second/2)(t)
	disconnect(pupils)
	asking.Wait()
	fmt.Printf("  hints: %d given, %d refused as busy\n", given.Load(), refused.Load())
	return err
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
