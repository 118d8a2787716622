package limit

import (
	"bytes"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
)

// MaxHeaders is the number of different headers that a request may have.
// Thousands of short ones take twenty times their size in memory.
const MaxHeaders = 100

var errHeaders = errors.New("too many header lines")

// CountHeaders returns a listener whose connections break in the middle of a request with far more than
// MaxHeaders. With secured, they speak TLS, and are counted inside it. Its server must call NoteState.
func CountHeaders(l net.Listener, secured *tls.Config) net.Listener {
	return countingListener{l, secured}
}

type countingListener struct {
	net.Listener
	secured *tls.Config
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn, err
	}
	if l.secured != nil {
		return &countingConn{stream: tls.Server(tcp, l.secured), tcp: tcp}, nil
	}
	return &countingConn{stream: tcp, tcp: tcp}, nil
}

// A stream is a TCP or TLS connection. net/http needs CloseWrite to refuse a request that is still arriving.
type stream interface {
	net.Conn
	CloseWrite() error
}

type countingConn struct {
	stream
	tcp      *net.TCPConn
	lines    atomic.Int64
	pastHead atomic.Bool
}

// SetWriteBuffer is for websockets.
func (c *countingConn) SetWriteBuffer(bytes int) error { return c.tcp.SetWriteBuffer(bytes) }

// Close skips the closing message of TLS. Sending that would block if the peer reads nothing.
func (c *countingConn) Close() error { return c.tcp.Close() }

// Read judges by the lines before this call, as the last of them may be a body's.
func (c *countingConn) Read(p []byte) (int, error) {
	if c.pastHead.Load() {
		return c.stream.Read(p)
	}
	if c.lines.Load() > 2*MaxHeaders {
		return 0, errHeaders
	}
	n, err := c.stream.Read(p)
	c.lines.Add(int64(bytes.Count(p[:n], []byte{'\n'})))
	return n, err
}

// NoteState tells a connection from CountHeaders where its requests begin and end.
func NoteState(conn net.Conn, state http.ConnState) {
	if c, ok := conn.(*countingConn); ok {
		c.lines.Store(0)
		c.pastHead.Store(state != http.StateNew && state != http.StateIdle)
	}
}
