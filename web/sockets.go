package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"

	"live2048/web/internal/api"
	"live2048/web/internal/live"
)

var upgrader = websocket.Upgrader{
	ReadBufferSize:   128, // commands are a few bytes
	WriteBufferPool:  &sync.Pool{},
	HandshakeTimeout: writeTime,
	CheckOrigin:      func(*http.Request) bool { return true },                // refuseForeignSockets has done it
	Error:            func(http.ResponseWriter, *http.Request, int, error) {}, // showError does it
}

// refuseForeignSockets refuses a socket that another site's page asks for.
func (s *server) refuseForeignSockets(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.addresses.isOwnOrigin(c.Request()) {
			return errOrigin
		}
		return next(c)
	}
}

// attach upgrades the request to a socket, which takes over the duty to close
// its subject. The handler returns, so that its buffers are freed.
func (s *server) attach(c echo.Context, about subject) error {
	sock := &socket{server: s, client: clientOf(c.Request()), subject: about}
	conn, err := s.upgrade(c, sock.client)
	if err != nil {
		about.close()
		return err
	}
	sock.start(conn, s.limits.pace())
	s.sockets.add(sock, tabOf(c, about))
	go sock.run()
	return nil
}

// upgrade returns a socket that counts against the limits.
func (s *server) upgrade(c echo.Context, from client) (*websocket.Conn, error) {
	if err := s.limits.openSocket(from); err != nil {
		return nil, err
	}
	conn, err := upgrader.Upgrade(c.Response(), c.Request(), nil)
	if err != nil {
		s.limits.closeSocket(from)
		_, refused := errors.AsType[websocket.HandshakeError](err)
		c.Response().Committed = !refused // otherwise the connection is gone
		return nil, errNotSocket
	}
	c.Response().Status = http.StatusSwitchingProtocols // for the log
	return conn, nil
}

// A socketSet holds the open sockets, which an HTTP server does not track.
type socketSet struct {
	mu      sync.Mutex
	open    map[*socket]tab
	tabs    map[tab]*socket
	stopped bool
	emptied chan struct{} // closed when the last socket goes, if wait is waiting
}

// A tab is one page of a player, under the name that the page has made up.
type tab struct {
	table *live.Table
	name  string
}

// tabOf returns the zero tab for a socket that sends no keys.
func tabOf(c echo.Context, about subject) tab {
	const maxName = 32
	if t, ok := about.(*tableSubject); ok && t.role == live.Player {
		name := c.QueryParam("tab")
		return tab{t.table, strings.Clone(name[:min(len(name), maxName)])}
	}
	return tab{}
}

// add registers a socket. It closes the earlier socket of the same tab: the
// page has given that one up, and keys still on their way in it would be late.
func (set *socketSet) add(s *socket, t tab) {
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.open == nil {
		set.open, set.tabs = map[*socket]tab{}, map[tab]*socket{}
	}
	set.open[s] = t
	if t.name != "" {
		if earlier := set.tabs[t]; earlier != nil {
			earlier.close(api.CloseReplaced, "replaced by a newer socket")
		}
		set.tabs[t] = s
	}
	if set.stopped {
		s.close(websocket.CloseServiceRestart, "restarting")
	}
}

func (set *socketSet) remove(s *socket) {
	set.mu.Lock()
	defer set.mu.Unlock()
	if t := set.open[s]; set.tabs[t] == s {
		delete(set.tabs, t)
	}
	delete(set.open, s)
	if len(set.open) == 0 && set.emptied != nil {
		close(set.emptied)
		set.emptied = nil
	}
}

func (set *socketSet) len() int {
	set.mu.Lock()
	defer set.mu.Unlock()
	return len(set.open)
}

// closeAll tells every socket, now and from now on, that the server restarts.
func (set *socketSet) closeAll() {
	set.mu.Lock()
	defer set.mu.Unlock()
	set.stopped = true
	for s := range set.open {
		s.close(websocket.CloseServiceRestart, "restarting")
	}
}

// wait returns when no socket is left, or ctx ends.
func (set *socketSet) wait(ctx context.Context) {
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
