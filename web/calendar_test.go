package web

import (
	"context"
	"net"
	"net/http"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web/internal/socket"
)

// A calendar is a bubble that can be restarted, and so can skip days at no cost.
type calendar struct{ *bubble }

// inCalendar runs a test that begins on Saturday, 1 January 2000, at midnight UTC.
func inCalendar(t *testing.T, test func(*testing.T, calendar)) {
	t.Helper()
	config := Config{Unlimited: true, DB: filepath.Join(t.TempDir(), "games.db")}
	synctest.Test(t, func(t *testing.T) {
		c := calendar{&bubble{site: &site{t: t, url: "http://2048.test", config: config}, arrivals: make(chan net.Conn)}}
		c.start()
		defer func() {
			c.stop()
			time.Sleep(socket.CloseTime)
		}()
		test(t, c)
	})
}

func (c calendar) start() {
	s, err := newServer(c.config)
	check(c.t, err)
	check(c.t, s.open(c.t.Context(), c.config.DB))
	c.server, c.closed = s, make(chan struct{})
	ctx, cancel := context.WithCancel(c.t.Context())
	ended := make(chan error)
	go func() { ended <- s.serve(ctx, c.bubble) }()
	c.stop = func() {
		cancel()
		c.stop = func() {}
		check(c.t, <-ended)
		check(c.t, s.db.Close())
	}
	synctest.Wait()
}

// restartAt stops the server, and starts it again at a time in UTC.
func (c calendar) restartAt(moment string) {
	at, err := time.Parse(time.DateTime, moment)
	check(c.t, err)
	c.stop()
	time.Sleep(time.Until(at))
	c.start()
}

func (c calendar) stranger() *guest { return c.guest("192.0.2.1") }

// named returns a guest who is listed under a name, and has started a game with the given form fields.
func (c calendar) named(name string, fields ...string) *guest {
	c.t.Helper()
	g := c.stranger()
	g.post("/games", fields...).want(http.StatusSeeOther)
	g.post("/profile", "name", name, "listed", "on").want(http.StatusSeeOther)
	return g
}

// play goes round the directions, on a socket of its own, until an answer holds text.
func (g *guest) play(text string) markup {
	g.t.Helper()
	l := g.dial("/ws")
	defer l.conn.Close()
	return l.playUntil(text)
}

func (g *guest) finish() markup {
	g.t.Helper()
	return g.play(`data-status="over"`)
}

// command sends one command on a socket of its own, and returns the answer.
func (g *guest) command(name string) markup {
	g.t.Helper()
	l := g.dial("/ws")
	defer l.conn.Close()
	return l.ask(name)
}

// follow returns a socket of which nothing has been read.
func (g *guest) follow(path string) *line {
	g.t.Helper()
	conn, _, err := g.dialer.Dial("ws://2048.test"+path, g.header)
	check(g.t, err)
	return &line{t: g.t, conn: conn}
}

// lacks checks that the body holds none of the texts.
func (r reply) lacks(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if r.has(text) {
			r.t.Errorf("the answer holds %q", text)
		}
	}
	return r
}
