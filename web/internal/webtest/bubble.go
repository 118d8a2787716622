package webtest

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web"
	"live2048/web/internal/socket"
	"live2048/web/internal/store/storetest"
)

// A Bubble is a whole server on synctest's clock, which moves only when all
// are waiting. Its network is in memory and has no buffers, so a client that
// does not read stalls the very next write.
type Bubble struct {
	*Site
	Server   *web.Server
	arrivals chan net.Conn
	closed   chan struct{}
}

// InBubble runs a test, which also fails if a goroutine outlives the server.
func InBubble(t *testing.T, config web.Config, test func(*testing.T, *Bubble)) {
	t.Helper()
	config.DB, config.NewSeed = filepath.Join(t.TempDir(), "games.db"), storetest.Seeds(t)
	synctest.Test(t, func(t *testing.T) {
		b := &Bubble{Site: &Site{T: t, URL: "http://2048.test", Config: config}, arrivals: make(chan net.Conn)}
		b.Start()
		t.Cleanup(func() {
			b.Stop()
			time.Sleep(socket.CloseTimeout) // for the last pongs and close frames to give up
		})
		test(t, b)
	})
}

// Start starts the server, also after Stop.
func (b *Bubble) Start() {
	ctx, cancel := context.WithCancel(context.Background())
	s, err := web.Open(ctx, b.Config, b)
	Check(b.T, err)
	b.Server, b.closed = s, make(chan struct{})
	ended := make(chan error)
	go func() { ended <- s.Run(ctx) }()
	b.Stop = func() {
		cancel()
		b.Stop = func() {}
		Check(b.T, <-ended)
	}
	synctest.Wait()
}

// Accept implements net.Listener.
func (b *Bubble) Accept() (net.Conn, error) {
	select {
	case conn := <-b.arrivals:
		return conn, nil
	case <-b.closed:
		return nil, net.ErrClosed
	}
}

// Close implements net.Listener.
func (b *Bubble) Close() error {
	close(b.closed)
	return nil
}

// Addr implements net.Listener.
func (b *Bubble) Addr() net.Addr { return &net.TCPAddr{} }

// Sockets returns how many are open once the server has nothing left to do.
func (b *Bubble) Sockets() int {
	synctest.Wait()
	return b.Server.Sockets.Len()
}

// A serverEnd is the server's end of a connection.
type serverEnd struct {
	net.Conn
	from netip.Addr
	drop func()
}

func (e *serverEnd) RemoteAddr() net.Addr { return &net.TCPAddr{IP: e.from.AsSlice()} }

func (e *serverEnd) Close() error {
	e.drop()
	return e.Conn.Close()
}

// Connect returns a connection, and a channel that is closed when the server drops it.
func (b *Bubble) Connect(address string) (net.Conn, <-chan struct{}) {
	near, far := net.Pipe()
	open, drop := context.WithCancel(context.Background())
	b.arrivals <- &serverEnd{far, netip.MustParseAddr(address), drop}
	return near, open.Done()
}

// A Guest is a visitor to a bubble.
type Guest struct {
	*Visitor
	dialer websocket.Dialer
	socket string // the path on which Play and Command send
}

// Guest returns a new visitor from an IP address.
func (b *Bubble) Guest(address string) *Guest {
	dial := func(context.Context, string, string) (net.Conn, error) {
		conn, _ := b.Connect(address)
		return conn, nil
	}
	v := b.Visitor()
	v.Client.Transport = &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true}
	return &Guest{v, websocket.Dialer{NetDialContext: dial, Jar: v.Client.Jar}, "/ws"}
}

// Host returns a guest who has a game with room to play, and the path of its spectators' socket.
func (b *Bubble) Host(address string) (*Guest, string) {
	b.T.Helper()
	g := b.Guest(address)
	g.Post("/games", "size", "8").Want(http.StatusSeeOther)
	return g, g.WatchPath() + "/ws"
}

// Dial returns a socket whose first frame has been read.
func (g *Guest) Dial(path string) *Socket {
	g.T.Helper()
	conn, _, err := g.dialer.Dial("ws://2048.test"+path, g.Header)
	Check(g.T, err)
	conn.SetPingHandler(func(string) error {
		go conn.WriteControl(websocket.PongMessage, nil, time.Time{}) //nolint:errcheck // as if left in a buffer
		return nil
	})
	l := &Socket{T: g.T, Conn: conn}
	l.Until(`id="board"`)
	return l
}
