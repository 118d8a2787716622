package socket

import (
	"bufio"
	"io"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/limit"
)

const (
	maxMessageBytes = 4 << 10
	// sendBufferBytes is small, so that a peer who reads slowly skips to the
	// newest board instead of being sent megabytes of old ones.
	sendBufferBytes = 32 << 10
	// writeTimeout is how long a peer may leave a frame unread.
	writeTimeout = 10 * time.Second
	// pingEvery is well within the minute of silence that proxies allow.
	pingEvery = 20 * time.Second
	// maxSilentPings is how many pings may go unanswered.
	maxSilentPings = 2
	// CloseTimeout is how long a peer has to take a close frame and answer it.
	CloseTimeout = time.Second
)

// A connection is a websocket that notices when its peer is gone, and closes
// cleanly. One goroutine must receive until that fails, and then call end.
type connection struct {
	ws      *websocket.Conn
	arrived *bufio.Reader // what conn reads from
	pace    limit.Pace
	pinger  *time.Timer
	silence atomic.Int32 // pings since the peer was last heard
	closing atomic.Bool
}

func (c *connection) start(conn *websocket.Conn, arrived *bufio.Reader, pace limit.Pace) {
	c.ws, c.arrived, c.pace = conn, arrived, pace
	conn.SetReadLimit(maxMessageBytes)
	if tcp, ok := conn.NetConn().(interface{ SetWriteBuffer(bytes int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes) // failing this, the system's size holds
	}
	conn.SetPongHandler(func(string) error {
		c.noteActivity()
		return nil
	})
	answerPing := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		c.noteActivity()
		return answerPing(data)
	})
	c.pinger = time.AfterFunc(time.Hour, c.ping)
	c.pinger.Reset(pingEvery) // only now may it fire, and find c.pinger set
}

// noteActivity records that the peer is alive, and blocks if it sends too fast.
func (c *connection) noteActivity() {
	c.silence.Store(0)
	c.pace.Receive()
}

func (c *connection) ping() {
	if c.silence.Add(1) > maxSilentPings ||
		c.ws.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) != nil {
		c.abort()
		return
	}
	c.pinger.Reset(pingEvery)
}

// awaitMessage waits for the peer, and reports whether a message has begun, rather than a ping, a pong or the end.
func (c *connection) awaitMessage() bool {
	const opcodeBits = 0x0f
	first, err := c.arrived.Peek(1)
	return err == nil && first[0]&opcodeBits < websocket.CloseMessage
}

// receive reads as much of the next message as fits in buffer, and skips the rest.
func (c *connection) receive(buffer []byte) (kind int, message []byte, err error) {
	kind, reader, err := c.ws.NextReader()
	if err != nil {
		return 0, nil, err
	}
	c.noteActivity()
	n, err := io.ReadFull(reader, buffer)
	switch err {
	case nil:
		_, err = io.Copy(io.Discard, reader)
	case io.EOF, io.ErrUnexpectedEOF: //nolint:errorlint // ReadFull returns these bare; a broken connection is a CloseError
		err = nil
	}
	return kind, buffer[:n], err
}

// Write sends a text message, and aborts the connection if it cannot. Calls must not overlap.
func (c *connection) Write(message []byte) (int, error) {
	c.pace.Send(len(message))
	_ = c.ws.SetWriteDeadline(time.Now().Add(writeTimeout)) // it cannot fail
	if c.ws.WriteMessage(websocket.TextMessage, message) != nil {
		c.abort()
	}
	return len(message), nil // a peer that has gone is not an error to log
}

// close tells the peer why the socket ends, and returns at once. Closing the
// connection right away could make the peer's system drop that last frame.
func (c *connection) close(code int, reason string) {
	if c.closing.Swap(true) {
		return
	}
	time.AfterFunc(CloseTimeout, c.abort)
	go c.ws.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason), time.Now().Add(CloseTimeout)) //nolint:errcheck // abort follows either way
}

// abort ends the connection, and with it the read that is under way.
func (c *connection) abort() {
	c.closing.Store(true)
	_ = c.ws.Close() // it may be closed already
}

func (c *connection) end() {
	c.pinger.Stop()
	c.abort()
}
