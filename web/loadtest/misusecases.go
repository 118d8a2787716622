package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"live2048/game/record"
)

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
	{"ghosts", "50 races at once, against the expert on 8x8", (*misuse).makeGhosts},
	{"analyses", "100 at once, of boards that are all different", (*misuse).askAnalyses},
	{"previews", "100 at once, of 500,000 moves", (*misuse).askPreviews},
	{"chances", "300 players flat out, each watched with the coach's chance", (*misuse).watchChances},
	{"race", "200 racers flat out on 8x8, and 790 who follow them", (*misuse).raceFlatOut},
	{"erasure", "Delete everything, with 200 imports of 100,000 moves", (*misuse).erase},
	{"all", "downloads, uploads, pastes, coach, history, replays, deletions and 300 sockets", func(m *misuse) {
		for _, start := range []func(){m.download, m.upload, m.paste, m.occupyCoach, m.askHistory, m.askReplays, m.deleteGames} {
			start()
		}
		m.playFlatOut(300)
	}},
}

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
			conn, err := m.target.transport.DialContext(m.ctx, "tcp", strings.TrimPrefix(m.target.url, "http://"))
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

func (m *misuse) makeGhosts() {
	m.repeat(50, "", func(v *visitor, _ int) (answer, error) {
		return v.post(m.ctx, "/races", "size=8x8&goal=2048&rival=expert&start=now")
	})
}

func (m *misuse) askAnalyses() {
	m.repeat(100, "", func(v *visitor, i int) (answer, error) {
		cells := make([]string, 16)
		for cell := range cells {
			cells[cell] = fmt.Sprint(1 << rand.N(10) &^ 1)
		}
		return v.get(m.ctx, []string{"/analysis", "/api/analysis"}[i%2]+"?position="+strings.Join(cells, ","))
	})
}

func (m *misuse) askPreviews() {
	m.repeat(100, "", func(v *visitor, _ int) (answer, error) { return v.get(m.ctx, m.stock.longReplays[0]+"/preview.png") })
}

func (m *misuse) watchChances() {
	m.onSockets(300, func() (*client, error) {
		player, err := m.newPlayer()
		if err == nil {
			m.follow(1, player.watch+"/ws?chance=on")
		}
		return player, err
	}, press)
}

func (m *misuse) raceFlatOut() {
	const places = 200
	m.work.Go(func() {
		host := &visitor{target: m.target}
		race, err := done(host.post(m.ctx, "/races", fmt.Sprint("size=8x8&goal=10m&host=watches&places=", places)))
		racers := make([]*visitor, places)
		for i := 0; i < places && err == nil; i++ {
			racers[i] = &visitor{target: m.target}
			_, err = done(racers[i].post(m.ctx, race+"/join", ""))
		}
		if err == nil {
			_, err = done(host.post(m.ctx, race+"/start", ""))
		}
		if err != nil {
			m.count("no race", 0)
			return
		}
		m.follow(790, race+"/ws")
		for _, racer := range racers {
			m.onSockets(1, func() (*client, error) { return newRacer(m.ctx, racer, race) }, press)
		}
	})
}
