package web

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"live2048/game/reason"
	"live2048/static"
	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// sockets serves the sockets of all pages.
type sockets struct {
	set   *socket.Set
	store *store.Store
	now   func() play.Time
}

// accept upgrades the request to a socket, or serves it in place of one. That takes over the duty to close its subject.
func (s *sockets) accept(c *Context, tab socket.Tab, subject socket.Subject) error {
	if c.Request().Method == http.MethodPost {
		return s.poll(c, tab, subject)
	}
	err := s.set.Accept(c.Response(), c.Request(), subject, tab)
	if err == nil {
		c.Response().Status = http.StatusSwitchingProtocols // for the log
	}
	return err
}

// A tableSubject is what the subjects that follow one table have in common.
type tableSubject struct {
	now    func() play.Time
	table  *live.Table
	frames encoder
	socket socket.Follower

	seen   *live.View // the table's, when the last frame was written
	sent   *live.View // in that frame
	answer answer     // for the next
}

func (s *sockets) followTable(table *live.Table, frames encoder) tableSubject {
	return tableSubject{now: s.now, table: table, frames: frames}
}

func (t *tableSubject) follow(s socket.Follower, role live.Role) {
	t.socket = s
	t.table.Broadcast.Follow(s, role)
}

func (t *tableSubject) Close() {
	t.table.Broadcast.Leave(t.socket)
	t.table.Close()
}

func (t *tableSubject) HasNews() bool { return t.table.View() != t.seen }

// look returns the newest view, which is then no more news.
func (t *tableSubject) look() *live.View {
	t.seen = t.table.View()
	return t.seen
}

func (t *tableSubject) write(w io.Writer, view *live.View, viewer play.Viewer, ack int) error {
	u := update{view: view, sent: t.sent, viewer: viewer, now: t.now(), ack: ack, answer: t.answer}
	t.sent, t.answer = view, answer{}
	f := newFrame()
	return f.send(w, t.frames.encode(f, u))
}

// A feedSubject is many games at once, to look at.
type feedSubject[T any] struct {
	feed *live.Feed[T]
	add  func(*frame, *live.Snapshot[T]) error
	// isJSON is set if what add appends is the whole of every frame.
	isJSON bool
	socket socket.Follower
	sent   *live.Snapshot[T]
}

func (s *feedSubject[T]) Follow(follower socket.Follower) {
	s.socket = follower
	s.feed.Follow(follower)
}

func (s *feedSubject[T]) Close() {
	s.feed.Leave(s.socket)
	s.feed.Close()
}

func (s *feedSubject[T]) Obey(socket.Command) {}

func (s *feedSubject[T]) HasNews() bool { return s.feed.Latest() != s.sent }

func (s *feedSubject[T]) WriteFrame(w io.Writer, ack int) (err error) {
	f := newFrame()
	if s.isJSON {
		s.sent = s.feed.Latest()
		return f.send(w, s.add(f, s.sent))
	}
	if s.sent == nil {
		err = f.add(templates.Build(static.Build()))
	}
	if latest := s.feed.Latest(); latest != s.sent {
		s.sent = latest
		err = errors.Join(err, s.add(f, latest))
	}
	f.Write(templates.AppendAck(f.AvailableBuffer(), ack))
	return f.send(w, err)
}

// ping changes nothing. Pages send it to learn whether their socket is alive.
const ping = "ping"

// An answer is what a command has come to, besides the new state.
type answer struct {
	refusal *problem
	hint    *reason.Analysis
}

// lookOnly answers a command from someone who may change nothing.
func lookOnly(command socket.Command) answer {
	if strings.TrimSpace(command.Text) == ping {
		return answer{}
	}
	return answer{refusal: errSpectator}
}
