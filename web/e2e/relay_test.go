package e2e

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A relay is the network between a browser and a server: it passes TCP on, and can be slow or fail.
type relay struct {
	url    string // stands in for the server's
	target string
	delay  atomic.Int64 // each way, in nanoseconds
	jitter atomic.Int64 // the most that is added to delay
	pumps  sync.WaitGroup

	refused atomic.Int64 // connections, while down

	mu      sync.Mutex
	down    bool
	links   []*link
	stalled []*link
}

// A link is one connection through a relay.
type link struct {
	browser, server net.Conn
	flow            sync.RWMutex // write-locked while the link is stalled
}

// startRelay relays to s, across its restarts, until the test ends.
func startRelay(tb testing.TB, s *server) *relay {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	r := &relay{url: "http://" + listener.Addr().String(), target: s.addr()}
	r.pumps.Go(func() {
		for {
			browser, err := listener.Accept()
			if err != nil {
				return
			}
			r.connect(browser)
		}
	})
	tb.Cleanup(func() {
		listener.Close()
		r.cut()
		r.pumps.Wait()
	})
	return r
}

// setRoundTrip delays all data from now on by half of d in each direction.
func (r *relay) setRoundTrip(d time.Duration) {
	r.delay.Store(int64(d / 2))
}

// setJitter delays each piece of data by up to d more. As in TCP, none overtakes another.
func (r *relay) setJitter(d time.Duration) {
	r.jitter.Store(int64(d))
}

// blackhole makes the open connections hold all data, with no sign to either end, as after a
// laptop's sleep. New connections are closed at once until restore.
func (r *relay) blackhole() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = true
	for _, l := range r.links {
		l.flow.Lock()
	}
	r.stalled, r.links = append(r.stalled, r.links...), nil
}

// deliverLate lets the connections that blackhole has stalled pass on what they hold. They work
// again from then on, so a page may come back through them before restore.
func (r *relay) deliverLate() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, l := range r.stalled {
		l.flow.Unlock()
	}
	r.links, r.stalled = append(r.links, r.stalled...), nil
}

// cut closes the open connections with all that they hold, and new ones too until restore.
func (r *relay) cut() {
	defer r.deliverLate() // Nothing can arrive any more, but the pumps must end.
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = true
	for _, l := range slices.Concat(r.links, r.stalled) {
		l.browser.Close()
		l.server.Close()
	}
	r.links = nil
}

// restore lets new connections through again.
func (r *relay) restore() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = false
}

func (r *relay) connect(browser net.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.down {
		r.refused.Add(1)
		browser.Close()
		return
	}
	server, err := net.Dial("tcp", r.target)
	if err != nil {
		browser.Close()
		return
	}
	l := &link{browser: browser, server: server}
	r.links = append(r.links, l)
	r.pumps.Go(func() { r.pump(l, server, browser) })
	r.pumps.Go(func() { r.pump(l, browser, server) })
}

// pump copies one direction of a link. Reading runs ahead of writing, so delays do not add up.
func (r *relay) pump(l *link, to io.WriteCloser, from io.Reader) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 1024)
	r.pumps.Go(func() {
		defer close(inFlight)
		buf := make([]byte, 32<<10)
		random := rand.New(rand.NewPCG(20, 48))
		for {
			n, err := from.Read(buf)
			if err != nil {
				return
			}
			delay := time.Duration(r.delay.Load() + random.Int64N(r.jitter.Load()+1))
			inFlight <- packet{bytes.Clone(buf[:n]), time.Now().Add(delay)}
		}
	})
	for p := range inFlight {
		time.Sleep(time.Until(p.due))
		l.flow.RLock()
		_, _ = to.Write(p.data) // The opposite pump sees a broken connection, and closes from.
		l.flow.RUnlock()
	}
	l.flow.RLock()
	defer l.flow.RUnlock()
	to.Close()
}
