// Package socket serves websockets: it reads commands, writes frames, pings,
// drops late commands and closes cleanly. What the commands and frames
// mean is left to a Subject.
package socket

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
)

// MaxCommandBytes is more than any command needs, and enough to quote a wrong
// one. A longer message reaches its subject cut to one byte more.
const MaxCommandBytes = 96

// A binary message that starts with one of these bytes applies to the commands that follow it.
const (
	clockMessage = iota // see lateness
	gameMessage         // the rest is the key of the game that the client shows
)

// A Command is one message from the client.
type Command struct {
	Text string
	Game string // the key of the game that it is meant for, if the client has named one
}

// A Follower is a socket, or a poller that replaces one.
type Follower interface{ Wake() }

// A Subject handles a socket's commands and writes its frames. Its methods are never called at the same time.
type Subject interface {
	// Follow has f woken whenever the state may have changed.
	Follow(f Follower)
	// Close releases the subject, whether or not it was followed.
	Close()

	// Handle carries out a command. The next frame is its answer.
	Handle(Command)
	// HasChanged reports whether anything has changed since the last frame.
	HasChanged() bool
	// WriteFrame writes the newest state in one call, or fails with ErrGone.
	// ack is the number of commands handled so far.
	WriteFrame(w io.Writer, ack int) error
}

// ErrGone ends a socket whose subject the client can no longer reach.
var ErrGone = errors.New("the link or the player is gone")

// A Socket keeps one client up to date with a subject.
//
// It keeps one goroutine, which waits for commands and has a worker answer each.
// Changes made by others are written by a second goroutine, which exists only while there are any.
type Socket struct {
	conn    connection
	set     *Set
	account limit.Account

	// mu is held from the start of a command until its answer is written, so
	// that no frame shows the result of a command without counting it.
	mu      sync.Mutex
	subject Subject
	ack     int

	wakes atomic.Int32 // not yet served
}

// run serves the socket until it ends.
func (s *Socket) run() {
	defer s.set.remove(s)
	defer s.set.Faults.Guard("close a socket", s.finish)
	s.set.workers.do(&job{run: func() {
		s.locked(func() error {
			s.subject.Follow(s)
			return s.write()
		})
	}})
	in := &inbox{timing: lateness{opened: time.Now()}}
	next := &job{run: func() {
		in.ended = !s.set.Faults.Guard("read a socket", func() error { return s.takeMessage(in) }) || in.ended
	}}
	for !in.ended {
		if !s.conn.awaitMessage() {
			in.receive(&s.conn) // a message may not follow for a long time, and no worker should wait for it
		}
		s.set.workers.do(next)
	}
}

// An inbox holds the latest message from a socket's client, and what earlier ones have set.
type inbox struct {
	buffer          [MaxCommandBytes + 1]byte
	message         []byte // in buffer, while received is set
	binary          bool
	received, ended bool

	game   string
	timing lateness
}

func (in *inbox) receive(from *connection) {
	kind, message, err := from.receive(in.buffer[:])
	in.message, in.binary, in.received, in.ended = message, kind == websocket.BinaryMessage, true, err != nil
}

// takeMessage deals with the next message.
func (s *Socket) takeMessage(in *inbox) error {
	if !in.received {
		in.receive(&s.conn)
	}
	in.received = false
	switch now := time.Now(); {
	case in.ended, in.binary && in.timing.readClock(in.message):
	case in.binary && len(in.message) > 0 && in.message[0] == gameMessage:
		in.game = string(in.message[1:])
	case in.timing.isLate(now):
		s.conn.close(api.CloseLate, "a command arrived too late")
	default:
		s.answer(Command{string(in.message), in.game})
		s.set.Answered(time.Since(now))
	}
	return nil
}

func (s *Socket) finish() error {
	s.conn.end() // first, as it frees a write that is stuck
	s.mu.Lock()
	defer s.mu.Unlock()
	s.subject.Close()
	return nil
}

// answer carries out a command and writes the frame that counts it.
func (s *Socket) answer(command Command) {
	s.locked(func() error {
		s.subject.Handle(command)
		s.ack++
		return s.write()
	})
}

// Wake writes a frame in the background, if the state has changed.
func (s *Socket) Wake() {
	if s.wakes.Add(1) > 1 {
		return // the goroutine at work will look again
	}
	go func() {
		for served := int32(1); served > 0; served = s.wakes.Add(-served) {
			s.locked(func() error {
				if !s.subject.HasChanged() {
					return nil
				}
				return s.write()
			})
		}
	}()
}

func (s *Socket) write() error { return s.subject.WriteFrame(&s.conn, s.ack) }

// locked calls use with mu held, unless the socket is closing. An error or a panic ends this socket alone.
func (s *Socket) locked(use func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conn.closing.Load() {
		return
	}
	switch err := fault.Catch(use); {
	case err == nil:
	case errors.Is(err, ErrGone):
		s.conn.close(api.CloseGone, ErrGone.Error())
	default:
		s.set.Faults.Report("serve a socket", err)
		s.conn.close(websocket.CloseInternalServerErr, "internal error")
	}
}
