package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
)

// classroom has a class behind one address do each thing all at once. It fails at any refusal.
func classroom(ctx context.Context, o *options, program program) error {
	n := cmp.Or(o.Players, 200)
	fmt.Printf("classroom: %d players behind one address, all at once\n", n)
	s, err := program.start(ctx, o.DB)
	if err != nil {
		return err
	}
	defer s.stop()
	t := s.fromNewAddress()

	type pupil struct {
		visitor
		replay string
	}
	pupils, sockets, homework := make([]pupil, n), make([]*client, n), recordOf(classic, 100)
	defer disconnect(sockets)
	look := func(p *pupil, path string) error {
		a, err := p.get(ctx, path)
		for err == nil && a.status == http.StatusAccepted {
			a, err = p.get(ctx, path)
		}
		if err == nil && a.status != http.StatusOK {
			err = fmt.Errorf("refused with %d", a.status)
		}
		return err
	}
	for _, step := range []struct {
		name string
		do   func(i int, p *pupil) error
	}{
		{"arrive", func(i int, p *pupil) (err error) {
			if p.target = t; look(p, "/") != nil {
				return errors.New("no page")
			}
			sockets[i], err = p.socket(ctx)
			return err
		}},
		{"take a hint", func(i int, _ *pupil) error {
			err := errors.Join(sockets[i].ask(newGame), sockets[i].ask([]byte("hint")))
			if err == nil && !bytes.Contains(sockets[i].buffer.Bytes(), []byte("data-hint")) {
				err = errors.New("refused")
			}
			return err
		}},
		{"import a game", func(_ int, p *pupil) (err error) {
			p.replay, err = done(p.upload(ctx, "game.txt", homework))
			return err
		}},
		{"open its replay", func(_ int, p *pupil) error { return look(p, p.replay) }},
		{"open My games", func(_ int, p *pupil) error { return look(p, "/history") }},
		{"download all games", func(_ int, p *pupil) error { return look(p, "/history/download") }},
		{"have 100 moves reviewed", func(_ int, p *pupil) error { return look(p, p.replay+"/review") }},
	} {
		var group errgroup.Group
		began := time.Now()
		for i := range pupils {
			group.Go(func() error { return step.do(i, &pupils[i]) })
		}
		if err := group.Wait(); err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
		fmt.Printf("  %s: the last is served after %v\n", step.name, time.Since(began).Round(time.Millisecond))
		if step.name == "arrive" {
			m := newMeasurement(o.Time)
			if err := m.play(ctx, sockets, time.Second/30, nil); err != nil {
				return err
			}
			fmt.Printf("  hold a key down, at 30 a second: %v\n", &m.latencies)
		}
	}
	return nil
}
