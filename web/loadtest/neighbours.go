package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// neighbours measures players at one address while another does its worst.
func neighbours(ctx context.Context, o *options, p program) error {
	fmt.Println("neighbours: ten players at 10 keys/s, with hints and reviews, while another address sends")
	database := o.DB
	if database == "" {
		folder, err := os.MkdirTemp("", "live2048-load-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		database = filepath.Join(folder, "games.db")
	}
	s, err := p.start(ctx, database, "--unlimited")
	if err != nil {
		return err
	}
	stocked, err := layStock(ctx, s.fromNewAddress())
	s.stop()
	for _, c := range misuseCases {
		if err == nil && (o.Cases == nil || slices.Contains(o.Cases, c.name)) {
			fmt.Printf("  %s (%s)\n", c.name, c.about)
			err = besideMisuse(ctx, o, p, database, stocked, c.start)
		}
	}
	return err
}

// besideMisuse runs one case on a fresh server, whose peak of memory is thus that case's.
func besideMisuse(ctx context.Context, o *options, p program, database string, stocked *stock, start func(*misuse)) error {
	s, err := p.start(ctx, database)
	if err != nil {
		return err
	}
	defer s.stop()
	neighbour := s.fromNewAddress()
	players, err := connect(ctx, 10, "players", func(int) (*client, error) { return newPlayer(ctx, neighbour) })
	defer disconnect(players)
	if err != nil {
		return err
	}

	misusing, stop := context.WithCancel(ctx)
	other := &misuse{ctx: misusing, target: s.fromNewAddress(), stock: stocked, outcomes: map[string]int{}}
	start(other)
	m := newMeasurement(o.Time)
	var hints, reviews latencies
	var group errgroup.Group
	group.Go(func() error { return m.play(ctx, players, time.Second/10, nil) })
	group.Go(func() error { return takeHints(ctx, neighbour, m.end, &hints) })
	group.Go(func() error { return takeReviews(ctx, neighbour, m.end, &reviews) })
	err = group.Wait()
	stop()
	other.work.Wait()
	fmt.Printf("    moves: %v; in the first rush, max %d ms\n    server: %d MB at the peak\n    hints: %v\n    reviews: %v\n",
		&m.latencies, m.slowestEarly.Milliseconds(), s.peakMemory()/1e6, &hints, &reviews)
	if len(other.outcomes) > 0 {
		fmt.Printf("    the other address got: %v\n", other)
	}
	return err
}

// takeHints asks for two hints a second, and fails if one is refused.
func takeHints(ctx context.Context, t *target, until time.Time, took *latencies) error {
	c, err := newPlayer(ctx, t)
	if err != nil {
		return err
	}
	defer c.conn.Close()
	for ; time.Now().Before(until); time.Sleep(time.Second / 2) {
		asked := time.Now()
		if err := c.ask([]byte("hint")); err != nil {
			return err
		}
		took.add([]time.Duration{time.Since(asked)})
		hint := bytes.Clone(attribute(c.buffer.Bytes(), `data-hint="`))
		if len(hint) == 0 {
			return fmt.Errorf("a hint was refused: %s", attribute(c.buffer.Bytes(), `id="notice">`))
		}
		if err := c.ask(hint); err != nil {
			return err
		}
	}
	return nil
}

// takeReviews has a casual game reviewed every two seconds, and fails if that is refused.
func takeReviews(ctx context.Context, t *target, until time.Time, took *latencies) error {
	for v := (&visitor{target: t}); time.Now().Before(until); time.Sleep(2 * time.Second) {
		replay, err := done(v.upload(ctx, "game.txt", recordOf(classic, 200)))
		asked, review := time.Now(), answer{status: http.StatusAccepted}
		for err == nil && review.status == http.StatusAccepted {
			review, err = v.get(ctx, replay+"/review")
		}
		if err != nil || review.status != http.StatusOK {
			return errors.Join(err, fmt.Errorf("a review was answered with %d", review.status))
		}
		took.add([]time.Duration{time.Since(asked)})
	}
	return nil
}
