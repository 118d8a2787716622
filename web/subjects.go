package web

import (
	"context"
	"errors"
	"strings"

	"github.com/a-h/templ"

	"live2048/static"
	"live2048/templates"
	"live2048/web/internal/live"
)

// A tableSubject is one player's games, for that player or a spectator.
type tableSubject struct {
	table  *live.Table
	role   live.Role
	link   string // by which a spectator came
	frames encoder
	sent   *live.View

	// A player's commands need these.
	server  *server
	client  client
	program bool
}

func (t *tableSubject) follow(f live.Follower) { t.table.Follow(f, t.role) }
func (t *tableSubject) leave(f live.Follower)  { t.table.Leave(f) }
func (t *tableSubject) close()                 { t.table.Close() }
func (t *tableSubject) hasNews() bool          { return t.table.View() != t.sent }

func (t *tableSubject) obey(f live.Follower, command string) answer {
	if t.role == live.Spectator {
		return lookOnly(command)
	}
	return t.server.obey(context.Background(), t.table, t.client, live.Actor{Follower: f, Program: t.program}, command)
}

func (t *tableSubject) encode(f *frame, ack int, a answer) error {
	view := t.table.View()
	if t.isGone(view) {
		return errGone
	}
	u := update{view: view, sent: t.sent, ack: ack, answer: a}
	t.sent = view
	return t.frames.encode(f, u)
}

// isGone reports whether the player, or the spectator's way to them, is no more.
func (t *tableSubject) isGone(view *live.View) bool {
	return view.Gone || (t.role == live.Spectator && !view.IsWatchedBy(t.link))
}

// lookOnly answers a command from someone who may change nothing.
func lookOnly(command string) answer {
	if strings.TrimSpace(command) == ping {
		return answer{}
	}
	return answer{refusal: errSpectator}
}

// A feedSubject is many games at once, to look at.
type feedSubject[T any] struct {
	feed *live.Feed[T]
	// show returns the fragments for a value, and a key that is the same for all who get the same ones.
	show func(value *T) (key any, fragments func() templ.Component)
	sent *live.Snapshot[T]
}

func (s *feedSubject[T]) follow(f live.Follower) { s.feed.Follow(f) }
func (s *feedSubject[T]) leave(f live.Follower)  { s.feed.Leave(f) }
func (s *feedSubject[T]) close()                 { s.feed.Close() }
func (s *feedSubject[T]) hasNews() bool          { return s.feed.Latest() != s.sent }

func (s *feedSubject[T]) obey(_ live.Follower, command string) answer { return lookOnly(command) }

func (s *feedSubject[T]) encode(f *frame, ack int, _ answer) (err error) {
	if s.sent == nil {
		err = f.add(templates.Build(static.Build()))
	}
	if latest := s.feed.Latest(); latest != s.sent {
		s.sent = latest
		key, fragments := s.show(&latest.Value)
		err = errors.Join(err, f.addShared(&latest.Renderings, key, fragments))
	}
	return errors.Join(err, f.add(templates.Ack(ack)))
}
