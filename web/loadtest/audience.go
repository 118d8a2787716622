package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

func audience(ctx context.Context, o *options, p program) error {
	fmt.Printf("audience: one player at 8 keys/s with %d spectators\n", o.Spectators)
	s, err := p.start(ctx, o.DB)
	if err != nil {
		return err
	}
	defer s.stop()
	return watched(ctx, o, s, s, 1, o.Spectators, time.Second/8)
}

func cluster(ctx context.Context, o *options, p program) error {
	n := cmp.Or(o.Players, 1000)
	fmt.Printf("cluster: %d players at 2 keys/s, each with a spectator on another server\n", n)
	if !strings.HasPrefix(o.DB, "postgres") {
		return errors.New("it starts two servers on one database: name a PostgreSQL one with --db")
	}
	var servers [2]*server
	for i := range servers {
		var err error
		if servers[i], err = p.start(ctx, o.DB); err != nil {
			return err
		}
		defer servers[i].stop()
	}
	return watched(ctx, o, servers[0], servers[1], n, n, usualPace)
}

// watched measures players on one server whose spectators, spread evenly over them, are on another.
func watched(ctx context.Context, o *options, playOn, watchOn *server, playing, watching int, interval time.Duration) error {
	players, err := arrive(ctx, playOn, playing)
	defer disconnect(players)
	if err != nil {
		return err
	}
	var v viewing
	spectators, err := connect(ctx, watching, "spectators", func(i int) (*client, error) {
		path := players[i%len(players)].watch
		c, err := dial(ctx, watchOn.fromNewAddress(), path+"/ws", nil)
		if err == nil {
			v.watch(c, path)
		}
		return c, err
	})
	defer disconnect(spectators)
	if err != nil {
		return err
	}
	if o.Cheers {
		cheering, stop := context.WithCancel(ctx)
		defer stop()
		go cheer(cheering, spectators)
	}
	m := newMeasurement(o.Time)
	if err := m.play(ctx, players, interval, v.noteMove); err != nil {
		return err
	}
	seen, missed := v.finish()
	fmt.Printf("  playing: %v\n  watching: %v\n", &m.latencies, seen)
	if missed > 0 {
		return fmt.Errorf("%d moves never reached a spectator", missed)
	}
	return nil
}

// cheer has each spectator cheer once a second, spread evenly over it.
func cheer(ctx context.Context, spectators []*client) {
	const slices = 100
	for turn, due := 0, time.Tick(time.Second/slices); ctx.Err() == nil; turn++ {
		<-due
		for i := turn % slices; i < len(spectators); i += slices {
			_ = spectators[i].conn.WriteMessage(websocket.TextMessage, []byte("cheer heart")) // one that has gone misses moves, which is reported
		}
	}
}
