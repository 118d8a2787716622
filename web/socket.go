package web

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/live"
)

// A socket follows a table for one player or spectator.
//
// It keeps one goroutine, which reads commands and writes their answers. News
// from others is written by a goroutine that lives only while there is any.
type socket struct {
	wire
	server  *server
	client  client
	table   *live.Table
	role    live.Role
	link    string // by which a spectator came
	program bool
	frames  encoder

	// mu is held from the start of a command until its answer is written, so
	// that no frame shows the result of a command without counting it.
	mu   sync.Mutex
	sent *live.View
	ack  int

	wakes atomic.Int32 // not yet served
}

// run serves the socket until it ends.
func (s *socket) run() {
	defer s.table.Close()
	defer s.server.sockets.remove(s)
	defer s.server.limits.closeSocket(s.client)
	defer s.end()
	defer s.survivePanic()

	s.table.Follow(s, s.role)
	defer s.table.Leave(s)
	s.push()

	timing := lateness{opened: time.Now()}
	buffer := make([]byte, maxCommandBytes+1)
	for {
		kind, message, err := s.receive(buffer)
		if err != nil {
			return
		}
		switch now := time.Now(); {
		case kind == websocket.BinaryMessage && timing.readClock(message):
		case timing.isLate(now):
			s.close(api.CloseLate, "a command arrived too late")
		default:
			s.answer(string(message))
			s.server.metrics.commands.Observe(time.Since(now).Seconds())
		}
	}
}

// answer carries out a command and writes the frame that counts it.
func (s *socket) answer(command string) {
	defer s.survivePanic() // here, so that the socket lasts until its close frame is sent
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Load() {
		return
	}
	var a answer
	if s.role == live.Player {
		a = s.server.obey(context.Background(), s.table, s.client, live.Actor{Follower: s, Program: s.program}, command)
	} else if strings.TrimSpace(command) != ping {
		a.refusal = errSpectator
	}
	s.ack++
	s.write(a)
}

// Wake has the newest view written, without waiting for that.
func (s *socket) Wake() {
	if s.wakes.Add(1) > 1 {
		return // the goroutine at work will look again
	}
	go func() {
		defer s.survivePanic()
		for served := int32(1); served > 0; served = s.wakes.Add(-served) {
			s.push()
		}
	}()
}

// push writes the newest view, unless the socket has had it.
func (s *socket) push() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.table.View() != s.sent && !s.closing.Load() {
		s.write(answer{})
	}
}

// write sends the newest view. The caller holds mu.
func (s *socket) write(a answer) {
	view := s.table.View()
	if view.Gone || (s.role == live.Spectator && view.Link != s.link) {
		s.close(api.CloseGone, "the link or the player is gone")
		return
	}
	f := newFrame()
	defer f.release()
	if err := s.frames.encode(f, update{view: view, sent: s.sent, ack: s.ack, answer: a}); err != nil {
		s.server.log.Error("a frame could not be written", "error", err)
		s.close(websocket.CloseInternalServerErr, "internal error")
		return
	}
	s.sent = view
	s.send(f.Bytes())
}

// survivePanic confines a panic to this socket. It must be deferred directly.
func (s *socket) survivePanic() {
	if cause := recover(); cause != nil {
		s.server.logPanic(cause)
		s.close(websocket.CloseInternalServerErr, "internal error")
	}
}
