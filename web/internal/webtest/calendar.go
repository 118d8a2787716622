package webtest

import (
	"net/http"
	"testing"
	"time"

	"live2048/web"
)

// A Calendar is a bubble that can be restarted, and so can skip days at no cost.
type Calendar struct{ *Bubble }

// InCalendar runs a test that begins on Saturday, 1 January 2000, at midnight UTC.
func InCalendar(t *testing.T, test func(*testing.T, Calendar)) {
	t.Helper()
	InBubble(t, web.Config{Unlimited: true}, func(t *testing.T, b *Bubble) { test(t, Calendar{b}) })
}

// RestartAt stops the server, and starts it again at a time in UTC.
func (c Calendar) RestartAt(moment string) {
	at, err := time.Parse(time.DateTime, moment)
	Check(c.T, err)
	c.Stop()
	time.Sleep(time.Until(at))
	c.Start()
}

// Stranger returns a guest who is no player yet.
func (c Calendar) Stranger() *Guest { return c.Guest("192.0.2.1") }

// Named returns a guest who is listed under a name, and has started a game with the given form fields.
func (c Calendar) Named(name string, fields ...string) *Guest {
	c.T.Helper()
	g := c.Stranger()
	g.Post("/games", fields...).Want(http.StatusSeeOther)
	g.Post("/profile", "name", name, "listed", "on").Want(http.StatusSeeOther)
	return g
}

// Play goes round the directions, on a socket of its own, until an answer holds text.
func (g *Guest) Play(text string) Markup {
	g.T.Helper()
	l := g.Dial(g.socket)
	defer l.Conn.Close()
	return l.PlayUntil(text)
}

// Finish plays the current game to its end, and returns the last frame.
func (g *Guest) Finish() Markup {
	g.T.Helper()
	return g.Play(`data-status="over"`)
}

// Command sends one command on a socket of its own, and returns the answer.
func (g *Guest) Command(name string) Markup {
	g.T.Helper()
	l := g.Dial(g.socket)
	defer l.Conn.Close()
	return l.Ask(name)
}

// Follow returns a socket of which nothing has been read.
func (g *Guest) Follow(path string) *Socket {
	g.T.Helper()
	conn, _, err := g.dialer.Dial("ws://2048.test"+path, g.Header)
	Check(g.T, err)
	return &Socket{T: g.T, Conn: conn}
}
