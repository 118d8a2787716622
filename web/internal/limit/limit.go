// Package limit bounds what one address may ask of the server, and finds that
// address behind trusted proxies.
package limit

import (
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// The limits leave room for a classroom of 200 behind one address, and for a held key.
const (
	maxSockets = 20_000
	// MaxSocketsPerClient is the number of sockets that one client may hold.
	MaxSocketsPerClient     = 1_000
	maxConnectionsPerClient = 2_000 // besides its sockets
	commandsPerSecond       = 100
	commandBurst            = 200
)

// The refusals.
var (
	ErrRequests  = errors.New("too many requests")
	ErrPlayers   = errors.New("too many new players")
	ErrGames     = errors.New("too many new games")
	ErrTransfers = errors.New("too many imports and downloads")
	ErrSockets   = errors.New("too many sockets from one address")
	ErrFull      = errors.New("too many sockets in all")
)

// An Action is something that a client may do only so often.
type Action int

// The actions.
const (
	Request Action = iota
	NewPlayer
	NewGame
	Transfer // an import or a download
	actions
)

var budgets = [actions]struct {
	perSecond rate.Limit
	burst     int
	refusal   error
}{
	Request:   {1000, 10_000, ErrRequests},
	NewPlayer: {1, 600, ErrPlayers},
	NewGame:   {50, 2000, ErrGames},
	Transfer:  {2, 400, ErrTransfers},
}

// Limits counts what each client uses. The nil *Limits allows everything.
type Limits struct {
	mu      sync.Mutex
	clients map[Client]*usage
	sockets int
}

type usage struct {
	buckets              [actions]*rate.Limiter // nil while unused
	sockets, connections int
}

// New returns limits that nobody has used yet.
func New() *Limits { return &Limits{clients: map[Client]*usage{}} }

// use runs edit on a client's usage, unless l is nil.
func (l *Limits) use(c Client, edit func(*usage) error) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.clients[c] == nil {
		l.clients[c] = &usage{}
	}
	return edit(l.clients[c])
}

// Spend counts an action, or refuses it.
func (l *Limits) Spend(c Client, a Action) error {
	return l.use(c, func(u *usage) error {
		budget := budgets[a]
		if u.buckets[a] == nil {
			u.buckets[a] = rate.NewLimiter(budget.perSecond, budget.burst)
		}
		if !u.buckets[a].Allow() {
			return budget.refusal
		}
		return nil
	})
}

// OpenSocket counts a socket until CloseSocket, or refuses it.
func (l *Limits) OpenSocket(c Client) error {
	return l.use(c, func(u *usage) error {
		switch {
		case u.sockets >= MaxSocketsPerClient:
			return ErrSockets
		case l.sockets >= maxSockets:
			return ErrFull
		}
		u.sockets++
		l.sockets++
		return nil
	})
}

// CloseSocket ends what OpenSocket has begun.
func (l *Limits) CloseSocket(c Client) {
	_ = l.use(c, func(u *usage) error { // it refuses nothing
		u.sockets--
		l.sockets--
		return nil
	})
}

// CountConnections adds to a client's connections, and reports whether they are within the limit.
func (l *Limits) CountConnections(c Client, change int) bool {
	return l.use(c, func(u *usage) error {
		if u.connections += change; u.connections > maxConnectionsPerClient {
			return ErrRequests
		}
		return nil
	}) == nil
}

// Pace returns a function that slows one socket's commands down to the limit.
func (l *Limits) Pace() func() {
	if l == nil {
		return func() {}
	}
	bucket := rate.NewLimiter(commandsPerSecond, commandBurst)
	return func() { time.Sleep(bucket.Reserve().Delay()) }
}

// ForgetIdle drops the clients that are as good as new.
func (l *Limits) ForgetIdle() {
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
