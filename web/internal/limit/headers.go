package limit

import (
	"bytes"
	"errors"
	"net"
	"net/http"
	"sync/atomic"
)

// MaxHeaders is the number of different headers that a request may have.
// Thousands of short ones take twenty times their size in memory.
const MaxHeaders = 100

var errHeaders = errors.New("too many header lines")

// CountHeaders returns a listener whose connections break in the middle of a
// request with far more than MaxHeaders. Its server must call NoteState.
func CountHeaders(l net.Listener) net.Listener { return countingListener{l} }

type countingListener struct{ net.Listener }

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		return &countingConn{TCPConn: tcp}, nil
	}
	return conn, err
}

type countingConn struct {
	*net.TCPConn
	lines    atomic.Int64
	pastHead atomic.Bool
}

// Read judges by the lines before this call, as the last of them may be a body's.
func (c *countingConn) Read(p []byte) (int, error) {
	if c.pastHead.Load() {
		return c.TCPConn.Read(p)
	}
	if c.lines.Load() > 2*MaxHeaders {
		return 0, errHeaders
	}
	n, err := c.TCPConn.Read(p)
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
