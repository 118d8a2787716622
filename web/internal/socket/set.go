package socket

import (
	"bufio"
	"context"
	"errors"
	"net"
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
	ErrHandshake = errors.New("the connection broke during the handshake")
)

var upgrader = websocket.Upgrader{
	WriteBufferPool:  &sync.Pool{},
	HandshakeTimeout: writeTimeout,
	CheckOrigin:      func(*http.Request) bool { return true },                // the caller has checked it
	Error:            func(http.ResponseWriter, *http.Request, int, error) {}, // the caller writes the response
}

// A Set holds the open sockets, which an HTTP server does not track.
type Set struct {
	Faults *fault.Log
	// Answered is told how long each command has taken.
	Answered func(time.Duration)

	workers workers

	mu      sync.Mutex
	open    map[*Socket]Tab
	tabs    map[Tab]*Socket
	pollers map[pollerKey]*poller
	stopped bool
	emptied chan struct{} // closed when the last socket goes, if Wait is waiting
}

// A Tab identifies a player's page by a name that the page has made up. A new socket of a named tab replaces its old one.
type Tab struct {
	PlayerID int64
	Name     string
}

// Accept upgrades a request to a socket, and returns while the socket is open, so
// that the request's buffers are freed. It closes the subject in the end, even if it fails.
func (set *Set) Accept(w http.ResponseWriter, r *http.Request, subject Subject, tab Tab) error {
	s := &Socket{set: set, account: limit.AccountOf(r.Context()), subject: subject}
	taken := &hijacker{ResponseWriter: w}
	conn, err := upgrade(taken, r, s.account)
	if err != nil {
		subject.Close()
		return err
	}
	s.conn.start(conn, taken.reader, s.account.Pace())
	set.add(s, tab)
	go s.run()
	return nil
}

// A hijacker gives the websocket a small reader, which awaitMessage can also peek into.
type hijacker struct {
	http.ResponseWriter
	reader *bufio.Reader
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	const bufferBytes = 288 // the websocket would not use one of 256 or fewer
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil || buffers.Reader.Buffered() > 0 { // which the websocket refuses
		return conn, buffers, err
	}
	h.reader = bufio.NewReaderSize(conn, bufferBytes)
	return conn, bufio.NewReadWriter(h.reader, buffers.Writer), nil
}

func upgrade(w http.ResponseWriter, r *http.Request, from limit.Account) (*websocket.Conn, error) {
	if err := from.OpenSocket(); err != nil {
		return nil, err
	}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err == nil {
		return conn, nil
	}
	from.CloseSocket()
	if _, refused := errors.AsType[websocket.HandshakeError](err); refused {
		return nil, ErrNotSocket
	}
	return nil, ErrHandshake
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
			earlier.conn.close(api.CloseReplaced, "replaced by a newer socket")
		}
		set.tabs[tab] = s
	}
	if set.stopped {
		s.conn.close(websocket.CloseServiceRestart, "restarting")
	}
}

func (set *Set) remove(s *Socket) {
	s.account.CloseSocket()
	set.mu.Lock()
	defer set.mu.Unlock()
	if tab := set.open[s]; set.tabs[tab] == s {
		delete(set.tabs, tab)
	}
	delete(set.open, s)
	if len(set.open) > 0 {
		return
	}
	if set.workers.stopIdle(); set.emptied != nil {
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

// CloseAll closes every socket, and any that opens later, with the code for a restart.
func (set *Set) CloseAll() {
	set.mu.Lock()
	defer set.mu.Unlock()
	set.stopped = true
	for s := range set.open {
		s.conn.close(websocket.CloseServiceRestart, "restarting")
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
