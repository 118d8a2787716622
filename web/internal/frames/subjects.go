package frames

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"live2048/game/reason"
	"live2048/static"
	"live2048/templates/board"
	"live2048/templates/ui"
	"live2048/web/internal/feed"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// Sockets serves the sockets of all pages.
type Sockets struct {
	Set   *socket.Set
	Store *store.Store
	Now   func() play.Time
}

// Accept upgrades the request to a socket, or serves a poll in place of one. It closes the subject when that is done with.
func (s *Sockets) Accept(c *request.Context, tab socket.Tab, subject socket.Subject) error {
	if c.Request().Method == http.MethodPost {
		return s.poll(c, tab, subject)
	}
	err := s.Set.Accept(c.Response(), c.Request(), subject, tab)
	if err == nil {
		c.Response().Status = http.StatusSwitchingProtocols // for the log
	}
	return err
}

// A TableSubject is what the subjects that follow one table have in common.
type TableSubject struct {
	Now    func() play.Time
	Table  *live.Table
	Frames Encoder
	Socket socket.Follower

	Seen   *live.View // the table's, when the last frame was written
	Sent   *live.View // in that frame
	Answer Answer     // for the next
}

// FollowTable returns the common part of a subject. It needs an encoder only to Write.
func (s *Sockets) FollowTable(table *live.Table, frames Encoder) TableSubject {
	return TableSubject{Now: s.Now, Table: table, Frames: frames}
}

// FollowAs has the table wake a socket, and count it in a role.
func (t *TableSubject) FollowAs(s socket.Follower, role live.Role) {
	t.Socket = s
	t.Table.Broadcast.Follow(s, role)
}

// Close implements socket.Subject.
func (t *TableSubject) Close() {
	t.Table.Broadcast.Leave(t.Socket)
	t.Table.Close()
}

// HasChanged implements socket.Subject.
func (t *TableSubject) HasChanged() bool { return t.Table.View() != t.Seen }

// Latest returns the newest view, after which HasChanged is false until the next.
func (t *TableSubject) Latest() *live.View {
	t.Seen = t.Table.View()
	return t.Seen
}

// Write sends a frame of a view, with the pending Answer.
func (t *TableSubject) Write(w io.Writer, view *live.View, viewer play.Viewer, ack int) error {
	u := update{table: t.Table, view: view, sent: t.Sent, viewer: viewer, now: t.Now(), ack: ack, Answer: t.Answer}
	t.Sent, t.Answer = view, Answer{}
	f := New()
	return f.Send(w, t.Frames.encode(f, u))
}

// A FeedSubject is many games at once, to look at.
type FeedSubject[T any] struct {
	Feed *feed.Feed[T]
	Add  func(*Frame, *feed.Snapshot[T]) error
	// IsJSON is set if what Add appends is the whole of every frame.
	IsJSON bool
	socket socket.Follower
	sent   *feed.Snapshot[T]
}

// Follow implements socket.Subject.
func (s *FeedSubject[T]) Follow(follower socket.Follower) {
	s.socket = follower
	s.Feed.Follow(follower)
}

// Close implements socket.Subject.
func (s *FeedSubject[T]) Close() {
	s.Feed.Leave(s.socket)
	s.Feed.Close()
}

// Handle ignores the command.
func (s *FeedSubject[T]) Handle(socket.Command) {}

// HasChanged implements socket.Subject.
func (s *FeedSubject[T]) HasChanged() bool { return s.Feed.Latest() != s.sent }

// WriteFrame implements socket.Subject.
func (s *FeedSubject[T]) WriteFrame(w io.Writer, ack int) (err error) {
	f := New()
	if s.IsJSON {
		s.sent = s.Feed.Latest()
		return f.Send(w, s.Add(f, s.sent))
	}
	if s.sent == nil {
		err = f.Add(ui.Build(static.Build()))
	}
	if latest := s.Feed.Latest(); latest != s.sent {
		s.sent = latest
		err = errors.Join(err, s.Add(f, latest))
	}
	f.Write(board.AppendAck(f.AvailableBuffer(), ack))
	return f.Send(w, err)
}

// ping changes nothing. Pages send it to learn whether their socket is alive.
const ping = "ping"

// An Answer is what a command has come to, besides the new state.
type Answer struct {
	Refusal *problem.Problem
	Hint    *reason.Analysis
}

// SpectatorAnswer answers a command from someone who may change nothing.
func SpectatorAnswer(command socket.Command) Answer {
	if strings.TrimSpace(command.Text) == ping {
		return Answer{}
	}
	return Answer{Refusal: problem.ErrSpectator}
}
