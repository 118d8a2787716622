package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"live2048/web/internal/api"
)

// event measures one large race, whose racers all follow the standings, from one address.
// On PostgreSQL they are spread over two servers. They press keys at random, so
// games end one by one. Such a racer opens the race's page and follows that, and plays on in their ordinary game.
func event(ctx context.Context, o *options, p program) error {
	n, count := cmp.Or(o.Players, 200), 1
	if strings.HasPrefix(o.DB, "postgres") {
		count = 2
	}
	fmt.Printf("event: %d racers at 5 keys/s, following the standings; servers: %d\n", n, count)
	servers := make([]*target, count)
	for i := range servers {
		s, err := p.start(ctx, o.DB)
		if err != nil {
			return err
		}
		defer s.stop()
		servers[i] = s.fromNewAddress()
	}
	host := &visitor{target: servers[0]}
	race, err := done(host.post(ctx, "/races", fmt.Sprintf("host=watches&goal=10m&places=%d", n)))
	if err != nil {
		return err
	}
	racers := make([]*visitor, n)
	var frames atomic.Int64
	followers, err := connect(ctx, n+1, "followers", func(i int) (*client, error) {
		if i == n {
			return follow(ctx, host, race+"/ws", &frames)
		}
		racers[i] = &visitor{target: servers[i%count]}
		if _, err := done(racers[i].post(ctx, race+"/join", fmt.Sprint("name=Racer", i))); err != nil {
			return nil, err
		}
		return follow(ctx, racers[i], race+"/ws?view=racing", &frames)
	})
	defer disconnect(followers)
	if err != nil {
		return err
	}
	players, err := startEvent(ctx, host, race, racers)
	defer disconnect(players)
	if err != nil {
		return err
	}
	const mostGames = 40 * time.Second
	m, framesBefore := newMeasurement(max(o.Time, mostGames)), frames.Load()
	var watching errgroup.Group
	sidelined := make([]atomic.Bool, n)
	err = m.play(ctx, players, time.Second/5, func(c *client, _ time.Time) {
		if i := slices.Index(players, c); c.over && !sidelined[i].Swap(true) {
			watching.Go(func() (err error) {
				_ = followers[i].conn.Close()
				if _, err = racers[i].get(ctx, race); err == nil {
					followers[i], err = follow(ctx, racers[i], race+"/ws", &frames)
				}
				return err
			})
		}
	})
	if err := errors.Join(err, watching.Wait()); err != nil {
		return err
	}
	fmt.Printf("  %.0f moves/s, %v\n  standings: %.1f frames a second for each\n",
		m.rate(), &m.latencies, float64(frames.Load()-framesBefore)/float64(n+1)/time.Since(m.begin).Seconds())
	return nil
}

// follow opens a socket, and counts its frames until it is closed.
func follow(ctx context.Context, v *visitor, path string, frames *atomic.Int64) (*client, error) {
	c, err := dial(ctx, v.target, path, v.header())
	if err == nil {
		go func() {
			for c.read() == nil {
				frames.Add(1)
			}
		}()
	}
	return c, err
}

// startEvent starts a race, has every racer load its page as a browser would, and returns their sockets when the countdown ends.
func startEvent(ctx context.Context, host *visitor, race string, racers []*visitor) ([]*client, error) {
	if _, err := done(host.post(ctx, race+"/start", "")); err != nil {
		return nil, err
	}
	began := time.Now()
	players, err := connect(ctx, len(racers), "racers", func(i int) (*client, error) {
		c, err := newRacer(ctx, racers[i], race)
		if err == nil {
			c.erratic = true
		}
		return c, err
	})
	if err != nil {
		return players, err
	}
	fmt.Printf("  all had their boards %.1f s into the countdown\n", time.Since(began).Seconds())
	response, err := (&http.Client{Transport: host.target.transport}).Get(host.target.url + "/api" + race)
	if err != nil {
		return players, err
	}
	defer response.Body.Close()
	var standings api.Race
	err = json.NewDecoder(response.Body).Decode(&standings)
	time.Sleep(time.Until(standings.StartsAt))
	return players, err
}
