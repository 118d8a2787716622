package web

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/live"
)

// A subject is what a socket is about. Its methods are never called at the same time.
type subject interface {
	// follow has f woken whenever there may be news, until leave.
	follow(f live.Follower)
	leave(f live.Follower)
	// close releases the subject, whether or not it was followed.
	close()

	obey(f live.Follower, command string) answer
	// hasNews reports whether anything has changed since the last frame.
	hasNews() bool
	// encode writes the newest state, or fails with errGone.
	encode(f *frame, ack int, a answer) error
}

var errGone = errors.New("the link or the player is gone")

// A socket keeps one client up to date with a subject.
//
// It keeps one goroutine, which reads commands and writes their answers. News
// from others is written by a goroutine that lives only while there is any.
type socket struct {
	wire
	server *server
	client client

	// mu is held from the start of a command until its answer is written, so
	// that no frame shows the result of a command without counting it.
	mu      sync.Mutex
	subject subject
	ack     int

	wakes atomic.Int32 // not yet served
}

// run serves the socket until it ends.
func (s *socket) run() {
	defer s.server.sockets.remove(s)
	defer s.server.limits.closeSocket(s.client)
	defer s.survivePanic()
	defer s.finish()
	s.greet()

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

func (s *socket) greet() {
	defer s.survivePanic()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.subject.follow(s)
	s.write(answer{})
}

func (s *socket) finish() {
	s.end() // first, as it frees a write that is stuck
	s.mu.Lock()
	defer s.mu.Unlock()
	s.subject.leave(s)
	s.subject.close()
}

// answer carries out a command and writes the frame that counts it.
func (s *socket) answer(command string) {
	defer s.survivePanic() // here, so that the socket lasts until its close frame is sent
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Load() {
		return
	}
	a := s.subject.obey(s, command)
	s.ack++
	s.write(a)
}

// Wake has the news written, without waiting for that.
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

func (s *socket) push() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closing.Load() && s.subject.hasNews() {
		s.write(answer{})
	}
}

// write sends the newest state. The caller holds mu.
func (s *socket) write(a answer) {
	f := newFrame()
	defer f.release()
	switch err := s.subject.encode(f, s.ack, a); {
	case err == nil:
		s.send(f.Bytes())
	case errors.Is(err, errGone):
		s.close(api.CloseGone, errGone.Error())
	default:
		s.server.log.Error("a frame could not be written", "error", err)
		s.close(websocket.CloseInternalServerErr, "internal error")
	}
}

// survivePanic confines a panic to this socket. It must be deferred directly.
func (s *socket) survivePanic() {
	if cause := recover(); cause != nil {
		s.server.logPanic(cause)
		s.close(websocket.CloseInternalServerErr, "internal error")
	}
}
