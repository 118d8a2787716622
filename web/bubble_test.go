package web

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

	"live2048/web/internal/socket"
)

// A bubble is a whole server on synctest's clock, which moves only when all
// are waiting. Its network is in memory and has no buffers, so a client that
// does not read stalls the very next write.
type bubble struct {
	*site
	server   *server
	arrivals chan net.Conn
	closed   chan struct{}
}

// inBubble runs a test, which also fails if a goroutine outlives the server.
func inBubble(t *testing.T, config Config, test func(*testing.T, *bubble)) {
	t.Helper()
	config.DB = filepath.Join(t.TempDir(), "games.db")
	synctest.Test(t, func(t *testing.T) {
		b := &bubble{site: &site{t: t, url: "http://2048.test", config: config}, arrivals: make(chan net.Conn)}
		b.start()
		t.Cleanup(func() {
			b.stop()
			time.Sleep(socket.CloseTime) // for the last pongs and close frames to give up
		})
		test(t, b)
	})
}

func (b *bubble) start() {
	ctx, cancel := context.WithCancel(context.Background())
	s, err := openServer(ctx, b.config, b)
	check(b.t, err)
	b.server, b.closed = s, make(chan struct{})
	ended := make(chan error)
	go func() { ended <- s.run(ctx) }()
	b.stop = func() {
		cancel()
		b.stop = func() {}
		check(b.t, <-ended)
	}
	synctest.Wait()
}

func (b *bubble) Accept() (net.Conn, error) {
	select {
	case conn := <-b.arrivals:
		return conn, nil
	case <-b.closed:
		return nil, net.ErrClosed
	}
}

func (b *bubble) Close() error {
	close(b.closed)
	return nil
}

func (b *bubble) Addr() net.Addr { return &net.TCPAddr{} }

// sockets returns how many are open once the server has nothing left to do.
func (b *bubble) sockets() int {
	synctest.Wait()
	return b.server.sockets.Len()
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

// connect returns a connection, and a channel that is closed when the server drops it.
func (b *bubble) connect(address string) (net.Conn, <-chan struct{}) {
	near, far := net.Pipe()
	open, drop := context.WithCancel(context.Background())
	b.arrivals <- &serverEnd{far, netip.MustParseAddr(address), drop}
	return near, open.Done()
}

// A guest is a visitor to a bubble.
type guest struct {
	*visitor
	dialer websocket.Dialer
}

func (b *bubble) guest(address string) *guest {
	dial := func(context.Context, string, string) (net.Conn, error) {
		conn, _ := b.connect(address)
		return conn, nil
	}
	v := b.visitor()
	v.client.Transport = &http.Transport{DialContext: dial, DisableKeepAlives: true, DisableCompression: true}
	return &guest{v, websocket.Dialer{NetDialContext: dial, Jar: v.client.Jar}}
}

// host returns a guest who has a game with room to play, and the path of its spectators' socket.
func (b *bubble) host(address string) (*guest, string) {
	b.t.Helper()
	g := b.guest(address)
	g.post("/games", "size", "8").want(http.StatusSeeOther)
	return g, g.watchPath() + "/ws"
}

// dial returns a socket whose first frame has been read.
func (g *guest) dial(path string) *line {
	g.t.Helper()
	conn, _, err := g.dialer.Dial("ws://2048.test"+path, g.header)
	check(g.t, err)
	conn.SetPingHandler(func(string) error {
		go conn.WriteControl(websocket.PongMessage, nil, time.Time{}) //nolint:errcheck // as if left in a buffer
		return nil
	})
	l := &line{t: g.t, conn: conn}
	l.until(`id="board"`)
	return l
}
