package web

import (
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// The limits leave room for a classroom of 200 behind one address, and for a held key.
const (
	maxSockets               = 20_000
	maxSocketsPerAddress     = 1_000
	maxConnectionsPerAddress = 2_000 // besides its sockets
	commandsPerSecond        = 100
	commandBurst             = 200
)

// An action is something that an address may do only so often.
type action int

const (
	request action = iota
	newPlayer
	newGame
	transfer // an import or a download
	actions
)

var budgets = [actions]struct {
	perSecond rate.Limit
	burst     int
	refusal   *problem
}{
	request:   {1000, 10_000, refuse(http.StatusTooManyRequests, "too_many_requests")},
	newPlayer: {1, 600, refuse(http.StatusTooManyRequests, "too_many_players")},
	newGame:   {50, 2000, refuse(http.StatusTooManyRequests, "too_many_games")},
	transfer:  {2, 400, refuse(http.StatusTooManyRequests, "too_many_transfers")},
}

var (
	errTooManySockets = refuse(http.StatusTooManyRequests, "too_many_sockets", maxSocketsPerAddress)
	errFull           = refuse(http.StatusServiceUnavailable, "full")
)

// limits counts what each address uses. The nil *limits allows everything.
type limits struct {
	mu      sync.Mutex
	clients map[client]*usage
	sockets int
}

// A client is an IPv4 address, or the /64 that one IPv6 subscriber holds.
type client netip.Prefix

func clientOf(r *http.Request) client { return clientAt(peerOf(r)) }

func clientAt(addr netip.Addr) client {
	bits := 32
	if addr.Is6() {
		bits = 64
	}
	prefix, _ := addr.Prefix(bits) // both lengths are in range
	return client(prefix)
}

type usage struct {
	buckets              [actions]*rate.Limiter // nil while unused
	sockets, connections int
}

func newLimits() *limits { return &limits{clients: map[client]*usage{}} }

// usageOf needs mu held.
func (l *limits) usageOf(c client) *usage {
	if l.clients[c] == nil {
		l.clients[c] = &usage{}
	}
	return l.clients[c]
}

// spend counts an action, or refuses it.
func (l *limits) spend(c client, a action) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u, budget := l.usageOf(c), budgets[a]
	if u.buckets[a] == nil {
		u.buckets[a] = rate.NewLimiter(budget.perSecond, budget.burst)
	}
	if !u.buckets[a].Allow() {
		return budget.refusal
	}
	return nil
}

// openSocket counts a socket until closeSocket, or refuses it.
func (l *limits) openSocket(c client) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(c)
	switch {
	case u.sockets >= maxSocketsPerAddress:
		return errTooManySockets
	case l.sockets >= maxSockets:
		return errFull
	}
	u.sockets++
	l.sockets++
	return nil
}

func (l *limits) closeSocket(c client) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.usageOf(c).sockets--
	l.sockets--
}

// countConnections adds to a client's connections, and reports whether they are within the limit.
func (l *limits) countConnections(c client, change int) bool {
	if l == nil {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	u := l.usageOf(c)
	u.connections += change
	return u.connections <= maxConnectionsPerAddress
}

// pace returns a function that slows one socket's commands down to the limit.
func (l *limits) pace() func() {
	if l == nil {
		return func() {}
	}
	bucket := rate.NewLimiter(commandsPerSecond, commandBurst)
	return func() { time.Sleep(bucket.Reserve().Delay()) }
}

// forgetIdle drops the clients that are as good as new.
func (l *limits) forgetIdle() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for c, u := range l.clients {
		idle := u.sockets == 0 && u.connections == 0
		for _, bucket := range u.buckets {
			idle = idle && (bucket == nil || bucket.Tokens() >= float64(bucket.Burst()))
		}
		if idle {
			delete(l.clients, c)
		}
	}
}

func (s *server) limitRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.limits.spend(clientOf(c.Request()), request); err != nil {
			return err
		}
		return next(c)
	}
}

// limitConnections keeps one address from using up the file descriptors with
// connections that ask for nothing. A proxy's connections are many clients'.
func (s *server) limitConnections(conn net.Conn, state http.ConnState) {
	change := map[http.ConnState]int{http.StateNew: 1, http.StateHijacked: -1, http.StateClosed: -1}[state]
	if change == 0 {
		return
	}
	peer := parseHop(conn.RemoteAddr().String())
	if !s.proxies.trust(peer) && !s.limits.countConnections(clientAt(peer), change) && change > 0 {
		_ = conn.Close()
	}
}
