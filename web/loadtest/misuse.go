package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"live2048/game/record"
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

// A misuseCase starts one way of misusing a server.
type misuseCase struct {
	name, about string
	start       func(*misuse)
}

var misuseCases = []misuseCase{
	{"nothing", "for comparison", func(*misuse) {}},
	{"downloads", "50 at once, of 500,000 moves", (*misuse).download},
	{"uploads", "60 at once, of 14 MB", (*misuse).upload},
	{"pastes", "of quotes, 16 MB and 500 KB", (*misuse).paste},
	{"imports", "in a loop, each by a new player", (*misuse).importInALoop},
	{"coach", "8 very long reviews, 100 autoplays, hints on 60 sockets", (*misuse).occupyCoach},
	{"history", "100 requests at once, for 10,000 games", (*misuse).askHistory},
	{"replays", "100 requests at once, for 500,000 moves", (*misuse).askReplays},
	{"deletions", "of the best of 10,000 ranked games, 15 at once", (*misuse).deleteGames},
	{"sockets", "590 flat out", func(m *misuse) { m.playFlatOut(590) }},
	{"tabs", "990 of one player on 8x8, ten of them flat out", (*misuse).openTabs},
	{"headers", "1,900 connections with 31 KB of them, never finished", (*misuse).holdHeaders},
	{"erasure", "Delete everything, with 200 imports of 100,000 moves", (*misuse).erase},
	{"all", "downloads, uploads, pastes, coach, history, replays, deletions and 300 sockets", func(m *misuse) {
		for _, start := range []func(){m.download, m.upload, m.paste, m.occupyCoach, m.askHistory, m.askReplays, m.deleteGames} {
			start()
		}
		m.playFlatOut(300)
	}},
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

func (m *misuse) newPlayer() (*client, error) { return newPlayer(m.ctx, m.target) }

func (m *misuse) download() {
	m.repeat(50, "", func(v *visitor, _ int) (answer, error) { return v.get(m.ctx, m.stock.longReplays[0]+"/record") })
}

func (m *misuse) upload() {
	m.repeat(60, "", func(v *visitor, _ int) (answer, error) { return v.upload(m.ctx, "game.txt", m.stock.longRecord) })
}

func (m *misuse) paste() {
	quotes := bytes.Repeat([]byte{'"'}, record.MaxBytes)
	m.repeat(16, "", func(v *visitor, i int) (answer, error) {
		return v.upload(m.ctx, "", quotes[:[]int{len(quotes), 500 << 10}[i%2]])
	})
}

func (m *misuse) importInALoop() {
	text := recordOf(largest, hoardMoves)
	m.repeat(2, "", func(v *visitor, _ int) (answer, error) {
		v.cookie = ""
		return v.upload(m.ctx, "game.txt", text)
	})
}

func (m *misuse) occupyCoach() {
	m.repeat(longGames, "", func(v *visitor, i int) (answer, error) { return v.get(m.ctx, m.stock.longReplays[i]+"/review") })
	m.onSockets(100, m.newPlayer, func(c *client) error {
		if c.ack == 0 {
			return c.ask([]byte("auto 30"))
		}
		return c.read()
	})
	m.onSockets(60, m.newPlayer, func(c *client) error {
		if _, err := c.press(); err != nil {
			return err
		}
		return c.ask([]byte("hint"))
	})
}

func (m *misuse) askHistory() {
	m.repeat(100, m.stock.veteran, func(v *visitor, _ int) (answer, error) { return v.get(m.ctx, "/history") })
}

func (m *misuse) askReplays() {
	m.repeat(100, "", func(v *visitor, i int) (answer, error) {
		return v.get(m.ctx, m.stock.longReplays[0]+[]string{"", "/frames"}[i%2])
	})
}

func (m *misuse) deleteGames() {
	m.repeat(15, m.stock.veteran, func(v *visitor, _ int) (answer, error) {
		m.mu.Lock()
		best := m.stock.veteranGames[0]
		m.stock.veteranGames = m.stock.veteranGames[min(1, len(m.stock.veteranGames)-1):]
		m.mu.Unlock()
		return v.post(m.ctx, best+"/delete", "")
	})
}

func press(c *client) error {
	_, err := c.press()
	return err
}

func (m *misuse) playFlatOut(sockets int) { m.onSockets(sockets, m.newPlayer, press) }

func (m *misuse) openTabs() {
	v := &visitor{target: m.target}
	if _, err := done(v.post(m.ctx, "/games", "size=8x8")); err != nil {
		m.count("no game", 0)
		return
	}
	open := func() (*client, error) { return v.socket(m.ctx) }
	m.onSockets(980, open, (*client).read)
	m.onSockets(10, open, press)
}

func (m *misuse) holdHeaders() {
	var manyLines strings.Builder
	for i := 0; manyLines.Len() < 31<<10; i++ {
		fmt.Fprintf(&manyLines, "%x:\n", i)
	}
	heads := []string{manyLines.String(), "Padding: " + strings.Repeat("x", 31<<10)}
	for i := range 1900 {
		m.work.Go(func() {
			conn, err := new(net.Dialer).DialContext(m.ctx, "tcp", strings.TrimPrefix(m.target.url, "http://"))
			if err != nil {
				return
			}
			context.AfterFunc(m.ctx, func() { _ = conn.Close() })
			_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\n"+heads[i%2])
			m.count("connection", 0)
		})
	}
}

func (m *misuse) erase() {
	m.work.Go(func() {
		time.Sleep(warmUp) // so that all of it is measured
		began := time.Now()
		a, _ := (&visitor{m.target, m.stock.hoarder}).do(m.ctx, http.MethodPost, "/history/delete", "", nil, 0)
		m.count(fmt.Sprintf("%d after %v", a.status, time.Since(began).Round(time.Millisecond)), a.bytes)
	})
}
