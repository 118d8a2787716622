package socket

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
)

// The ways in which Accept fails, besides a limit.
var (
	ErrNotSocket = errors.New("the request asks for no websocket")
	ErrBrokeOff  = errors.New("the connection broke during the handshake")
)

var upgrader = websocket.Upgrader{
	ReadBufferSize:   128, // commands are a few bytes
	WriteBufferPool:  &sync.Pool{},
	HandshakeTimeout: writeTime,
	CheckOrigin:      func(*http.Request) bool { return true },                // the caller has done it
	Error:            func(http.ResponseWriter, *http.Request, int, error) {}, // the caller does it
}

// A Set holds the open sockets, which an HTTP server does not track.
type Set struct {
	Limits *limit.Limits
	Faults *fault.Log
	// Answered is told how long each command has taken.
	Answered func(time.Duration)

	mu      sync.Mutex
	open    map[*Socket]Tab
	tabs    map[Tab]*Socket
	stopped bool
	emptied chan struct{} // closed when the last socket goes, if Wait is waiting
}

// A Tab is one page of a player, under the name that the page has made up. One without a name is none.
type Tab struct {
	PlayerID int64
	Name     string
}

// Accept upgrades a request to a socket, and returns while that goes on, so
// that the request's buffers are freed. It takes over the duty to close the subject.
func (set *Set) Accept(w http.ResponseWriter, r *http.Request, subject Subject, tab Tab) error {
	s := &Socket{set: set, client: limit.ClientOf(r), subject: subject}
	conn, err := set.upgrade(w, r, s.client)
	if err != nil {
		subject.Close()
		return err
	}
	s.wire.start(conn, set.Limits.Pace())
	set.add(s, tab)
	go s.run()
	return nil
}

func (set *Set) upgrade(w http.ResponseWriter, r *http.Request, from limit.Client) (*websocket.Conn, error) {
	if err := set.Limits.OpenSocket(from); err != nil {
		return nil, err
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err == nil {
		return conn, nil
	}
	set.Limits.CloseSocket(from)
	if _, refused := errors.AsType[websocket.HandshakeError](err); refused {
		return nil, ErrNotSocket
	}
	return nil, ErrBrokeOff
}

// add registers a socket. It closes the earlier socket of the same tab: the
// page has given that one up, and keys still on their way in it would be late.
func (set *Set) add(s *Socket, tab Tab) {
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.open == nil {
		set.open, set.tabs = map[*Socket]Tab{}, map[Tab]*Socket{}
	}
	set.open[s] = tab
	if tab.Name != "" {
		if earlier := set.tabs[tab]; earlier != nil {
			earlier.wire.close(api.CloseReplaced, "replaced by a newer socket")
		}
		set.tabs[tab] = s
	}
	if set.stopped {
		s.wire.close(websocket.CloseServiceRestart, "restarting")
	}
}

func (set *Set) remove(s *Socket) {
	set.Limits.CloseSocket(s.client)
	set.mu.Lock()
	defer set.mu.Unlock()
	if tab := set.open[s]; set.tabs[tab] == s {
		delete(set.tabs, tab)
	}
	delete(set.open, s)
	if len(set.open) == 0 && set.emptied != nil {
		close(set.emptied)
		set.emptied = nil
	}
}

// Len returns the number of open sockets.
func (set *Set) Len() int {
	set.mu.Lock()
	defer set.mu.Unlock()
	return len(set.open)
}

// CloseAll tells every socket, now and from now on, that the server restarts.
func (set *Set) CloseAll() {
	set.mu.Lock()
	defer set.mu.Unlock()
	set.stopped = true
	for s := range set.open {
		s.wire.close(websocket.CloseServiceRestart, "restarting")
	}
}

// Wait returns when no socket is left, or ctx ends.
func (set *Set) Wait(ctx context.Context) {
	emptied := make(chan struct{})
	set.mu.Lock()
	if len(set.open) == 0 {
		close(emptied)
	} else {
		set.emptied = emptied
	}
	set.mu.Unlock()
	select {
	case <-emptied:
	case <-ctx.Done():
	}
}
