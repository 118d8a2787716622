package web

import (
	"net/http"
	"testing"
	"time"
)

// A calendar is a bubble that can be restarted, and so can skip days at no cost.
type calendar struct{ *bubble }

// inCalendar runs a test that begins on Saturday, 1 January 2000, at midnight UTC.
func inCalendar(t *testing.T, test func(*testing.T, calendar)) {
	t.Helper()
	inBubble(t, Config{Unlimited: true}, func(t *testing.T, b *bubble) { test(t, calendar{b}) })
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
