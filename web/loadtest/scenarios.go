package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

var scenarios = map[string]func(context.Context, *options) error{
	"rate":       rate,
	"crowd":      crowd,
	"audience":   audience,
	"coach":      coach,
	"cluster":    cluster,
	"neighbours": neighbours,
	"classroom":  classroom,
	"event":      event,
}

// crowded is the number of players from which their memory outweighs all else.
const crowded = 2000

// A load measures one target.
type load func(t *target) (*measurement, error)

// compare runs a load on a fresh server, and then on a baseline with frames of the same size.
func compare(ctx context.Context, o *options, run load) (server, baseline *measurement, err error) {
	on := func(t *target, err error) (*measurement, error) {
		if err != nil {
			return nil, err
		}
		defer t.stop()
		return run(t)
	}
	if server, err = on(startServer(ctx, o)); err == nil {
		baseline, err = on(startBaseline(ctx, server.meanFrame()))
	}
	return server, baseline, err
}

// playing returns the load of players who each press a key at an interval.
func playing(ctx context.Context, o *options, n int, interval time.Duration) load {
	return func(t *target) (*measurement, error) {
		idle := t.peakMemory()
		players, err := connect(ctx, n, "players", func(int) (*client, error) { return newPlayer(ctx, t) })
		defer disconnect(players)
		if err != nil {
			return nil, err
		}
		m := newMeasurement(o.Time)
		if err := m.play(ctx, o, t, players, interval, nil); err != nil {
			return nil, err
		}
		fmt.Printf("  %s: %.0f moves/s, %v, %d bytes a frame", t.name, m.rate(), &m.latencies, m.meanFrame())
		if peak := t.peakMemory(); peak > 0 && n >= crowded && !t.baseline {
			fmt.Printf(", %.1f KB a player (%d MB at the peak)", float64(peak-idle)/1000/float64(n), peak/1e6)
		}
		fmt.Println()
		return m, nil
	}
}

func rate(ctx context.Context, o *options) error {
	n := cmp.Or(o.Players, 500)
	fmt.Printf("rate: %d players flat out\n", n)
	var ratios []float64
	for range o.Rounds {
		server, baseline, err := compare(ctx, o, playing(ctx, o, n, 0))
		if err != nil {
			return err
		}
		ratios = append(ratios, server.rate()/baseline.rate())
	}
	slices.Sort(ratios)
	fmt.Printf("  of the baseline's rate: median %.2f, all rounds %.2f\n", (ratios[(len(ratios)-1)/2]+ratios[len(ratios)/2])/2, ratios)
	return nil
}

func crowd(ctx context.Context, o *options) error {
	n := cmp.Or(o.Players, 10_000)
	fmt.Printf("crowd: %d players at 2 keys/s\n", n)
	_, _, err := compare(ctx, o, playing(ctx, o, n, time.Second/2))
	return err
}

func audience(ctx context.Context, o *options) error {
	fmt.Printf("audience: one player at 8 keys/s with %d spectators\n", o.Spectators)
	_, _, err := compare(ctx, o, func(t *target) (*measurement, error) {
		player, err := newPlayer(ctx, t)
		if err != nil {
			return nil, err
		}
		defer player.conn.Close()
		return watched(ctx, o, t, t, []*client{player}, o.Spectators, time.Second/8)
	})
	return err
}

func cluster(ctx context.Context, o *options) error {
	if !strings.HasPrefix(o.DB, "postgres") || o.URL != "" {
		return errors.New("it starts two servers on one database: name a PostgreSQL one with --db")
	}
	n := cmp.Or(o.Players, 1000)
	fmt.Printf("cluster: %d players at 2 keys/s, each with a spectator on another server\n", n)
	var servers [2]*target
	for i := range servers {
		var err error
		if servers[i], err = startServer(ctx, o); err != nil {
			return err
		}
		defer servers[i].stop()
	}
	players, err := connect(ctx, n, "players", func(int) (*client, error) { return newPlayer(ctx, servers[0]) })
	defer disconnect(players)
	if err == nil {
		_, err = watched(ctx, o, servers[0], servers[1], players, n, time.Second/2)
	}
	return err
}

// watched measures players on one target whose spectators, shared out evenly, are on another.
func watched(ctx context.Context, o *options, playOn, watchOn *target, players []*client, n int, interval time.Duration) (*measurement, error) {
	var v viewing
	spectators, err := connect(ctx, n, "spectators", func(i int) (*client, error) {
		path := players[i%len(players)].watch
		c, err := dial(ctx, watchOn, path+"/ws", watchOn.header())
		if err == nil {
			v.watch(c, path)
		}
		return c, err
	})
	defer disconnect(spectators)
	if err != nil {
		return nil, err
	}
	m := newMeasurement(o.Time)
	if err := m.play(ctx, o, playOn, players, interval, v.noteMove); err != nil {
		return nil, err
	}
	seen, missed := v.finish()
	fmt.Printf("  %s, playing: %v\n  %[1]s, watching: %[3]v\n", playOn.name, &m.latencies, seen)
	if missed > 0 {
		return nil, fmt.Errorf("%d moves never reached a spectator", missed)
	}
	return m, nil
}
