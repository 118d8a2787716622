package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A misuse is one address at work, until its context ends.
type misuse struct {
	ctx    context.Context
	target *target
	stock  *stock
	work   sync.WaitGroup

	mu       sync.Mutex
	outcomes map[string]int
	largest  int64 // answer, in bytes
}

func (m *misuse) count(outcome string, bytes int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.outcomes[outcome]++
	m.largest = max(m.largest, bytes)
}

// String tells what the address has got.
func (m *misuse) String() string {
	var all []string
	for _, outcome := range slices.Sorted(maps.Keys(m.outcomes)) {
		all = append(all, fmt.Sprintf("%d× %s", m.outcomes[outcome], outcome))
	}
	return fmt.Sprintf("%s, the largest %d KB", strings.Join(all, ", "), m.largest>>10)
}

// repeat has n browsers with a cookie each send one request after another.
func (m *misuse) repeat(n int, cookie string, request func(v *visitor, i int) (answer, error)) {
	for i := range n {
		m.work.Go(func() {
			for v := (&visitor{m.target, cookie}); m.ctx.Err() == nil; {
				if a, err := request(v, i); err == nil {
					m.count(fmt.Sprint(a.status), a.bytes)
				} else if m.ctx.Err() == nil {
					m.count("cut off", 0)
				}
			}
		})
	}
}

// onSockets runs a loop on each of n sockets, which are closed when the misuse ends.
func (m *misuse) onSockets(n int, open func() (*client, error), step func(c *client) error) {
	for range n {
		m.work.Go(func() {
			c, err := open()
			if err != nil {
				m.count("no socket", 0)
				return
			}
			context.AfterFunc(m.ctx, func() { _ = c.conn.Close() })
			for step(c) == nil {
				m.count("frame", int64(c.buffer.Len()))
			}
		})
	}
}

// follow reads the frames at a path on n sockets.
func (m *misuse) follow(n int, path string) {
	m.onSockets(n, func() (*client, error) { return dial(m.ctx, m.target, path, nil) }, (*client).read)
}

func (m *misuse) newPlayer() (*client, error) { return newPlayer(m.ctx, m.target) }
