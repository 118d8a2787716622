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
	// writeTime is how long a peer may leave a frame unread.
	writeTime = 10 * time.Second
	// pingEvery is well within the minute of silence that proxies allow.
	pingEvery = 20 * time.Second
	// maxSilentPings is how many pings may go unanswered.
	maxSilentPings = 2
	// CloseTime is how long a peer has to take a close frame and answer it.
	CloseTime = time.Second
)

// A wire is a websocket that notices when its peer is gone, and closes in good
// order. One goroutine must receive until that fails, and then call end.
type wire struct {
	conn    *websocket.Conn
	arrived *bufio.Reader // what conn reads from
	pace    limit.Pace
	pinger  *time.Timer
	silence atomic.Int32 // pings since the peer was last heard
	closing atomic.Bool
}

func (w *wire) start(conn *websocket.Conn, arrived *bufio.Reader, pace limit.Pace) {
	w.conn, w.arrived, w.pace = conn, arrived, pace
	conn.SetReadLimit(maxMessageBytes)
	if tcp, ok := conn.NetConn().(interface{ SetWriteBuffer(bytes int) error }); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes) // failing this, the system's size holds
	}
	conn.SetPongHandler(func(string) error {
		w.heard()
		return nil
	})
	answerPing := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		w.heard()
		return answerPing(data)
	})
	w.pinger = time.AfterFunc(time.Hour, w.ping)
	w.pinger.Reset(pingEvery) // only now may it fire, and find w.pinger set
}

// heard notes any frame from the peer, and holds it up if they come too fast.
func (w *wire) heard() {
	w.silence.Store(0)
	w.pace.Hear()
}

func (w *wire) ping() {
	if w.silence.Add(1) > maxSilentPings ||
		w.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTime)) != nil {
		w.cut()
		return
	}
	w.pinger.Reset(pingEvery)
}

// awaitMessage waits for the peer, and reports whether a message has begun, rather than a ping, a pong or the end.
func (w *wire) awaitMessage() bool {
	const opcodeBits = 0x0f
	first, err := w.arrived.Peek(1)
	return err == nil && first[0]&opcodeBits < websocket.CloseMessage
}

// receive reads as much of the next message as fits in buffer, and skips the rest.
func (w *wire) receive(buffer []byte) (kind int, message []byte, err error) {
	kind, reader, err := w.conn.NextReader()
	if err != nil {
		return 0, nil, err
	}
	w.heard()
	n, err := io.ReadFull(reader, buffer)
	switch err {
	case nil:
		_, err = io.Copy(io.Discard, reader)
	case io.EOF, io.ErrUnexpectedEOF: //nolint:errorlint // ReadFull returns these bare; a broken connection is a CloseError
		err = nil
	}
	return kind, buffer[:n], err
}

// Write sends a text message, and cuts the connection if it cannot. Calls must not overlap.
func (w *wire) Write(message []byte) (int, error) {
	w.pace.Send(len(message))
	_ = w.conn.SetWriteDeadline(time.Now().Add(writeTime)) // it only notes the time
	if w.conn.WriteMessage(websocket.TextMessage, message) != nil {
		w.cut()
	}
	return len(message), nil // a peer that has gone is no fault
}

// close tells the peer why the socket ends, and returns at once. Cutting the
// line right away could make the peer's system drop that last frame.
func (w *wire) close(code int, reason string) {
	if w.closing.Swap(true) {
		return
	}
	time.AfterFunc(CloseTime, w.cut)
	go w.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, reason), time.Now().Add(CloseTime)) //nolint:errcheck // the cut follows either way
}

// cut ends the connection, and with it the read that is under way.
func (w *wire) cut() {
	w.closing.Store(true)
	_ = w.conn.Close() // it may be closed already
}

func (w *wire) end() {
	w.pinger.Stop()
	w.cut()
}
