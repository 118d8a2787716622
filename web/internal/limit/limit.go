// Package limit bounds what one address may ask of the server: how often, and
// how much of it at once. It also finds that address behind trusted proxies.
//
// A request's context carries its client's account, and whatever uses a resource
// counts it from there. So handlers know nothing of limits.
//
// The limits leave room for a classroom of 200 behind one address, and for a held key.
package limit

import (
	"errors"
	"sync"

	"golang.org/x/time/rate"
)

const (
	maxSockets = 20_000
	// MaxSocketsPerClient is the number of sockets that one client may hold.
	MaxSocketsPerClient     = 1_000
	maxConnectionsPerClient = 2_000 // besides its sockets
)

// The refusals.
var (
	ErrRequests  = errors.New("too many requests")
	ErrPlayers   = errors.New("too many new players")
	ErrGames     = errors.New("too many new games")
	ErrTransfers = errors.New("too many imports and downloads")
	ErrImported  = errors.New("too many imported moves")
	ErrStored    = errors.New("too much stored")
	ErrCoaching  = errors.New("too much asked of the coach")
	ErrGuesses   = errors.New("too many wrong codes")
	ErrSockets   = errors.New("too many sockets from one address")
	ErrFull      = errors.New("the server is full")
)

// Limits counts what each client uses. The nil *Limits allows everything.
type Limits struct {
	mu      sync.Mutex
	clients map[Client]*usage
	sockets int
}

type usage struct {
	buckets              [budgets]*rate.Limiter // nil while unused
	queues               [queues]*queue         // likewise
	sockets, connections int
}

// New returns limits that nobody has used yet.
func New() *Limits { return &Limits{clients: map[Client]*usage{}} }

// An Account is where one client's use is counted. The zero Account allows everything.
type Account struct {
	limits *Limits
	client Client
}

// Of returns a client's account.
func (l *Limits) Of(c Client) Account { return Account{l, c} }

// use runs edit on the account's usage, if it has limits.
func (a Account) use(edit func(*usage) error) error {
	l := a.limits
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.clients[a.client] == nil {
		l.clients[a.client] = &usage{}
	}
	return edit(l.clients[a.client])
}

// OpenSocket counts a socket until CloseSocket, or refuses it.
func (a Account) OpenSocket() error {
	return a.use(func(u *usage) error {
		switch {
		case u.sockets >= MaxSocketsPerClient:
			return ErrSockets
		case a.limits.sockets >= maxSockets:
			return ErrFull
		}
		u.sockets++
		a.limits.sockets++
		return nil
	})
}

// CloseSocket ends what OpenSocket has begun.
func (a Account) CloseSocket() {
	_ = a.use(func(u *usage) error { // it refuses nothing
		u.sockets--
		a.limits.sockets--
		return nil
	})
}

// CountConnections adds to the connections, and reports whether they are within the limit.
func (a Account) CountConnections(change int) bool {
	return a.use(func(u *usage) error {
		if u.connections += change; u.connections > maxConnectionsPerClient {
			return ErrRequests
		}
		return nil
	}) == nil
}

// ForgetIdle drops the clients that are as good as new.
func (l *Limits) ForgetIdle() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for c, u := range l.clients {
		if u.sockets == 0 && u.connections == 0 && u.bucketsAreFull() && u.queuesAreEmpty() {
			delete(l.clients, c)
		}
	}
}
