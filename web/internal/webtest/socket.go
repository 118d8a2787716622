package webtest

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
)

// A Socket is the client's end of a socket.
type Socket struct {
	T    testing.TB
	Conn *websocket.Conn
	Sent int
}

// TryDial returns a socket, or the status with which it was refused.
func (v *Visitor) TryDial(path string) (*Socket, int) {
	v.T.Helper()
	dialer := websocket.Dialer{Jar: v.Client.Jar, HandshakeTimeout: Timeout}
	conn, response, err := dialer.Dial(strings.Replace(v.Site.URL, "http", "ws", 1)+path, v.Header)
	if response == nil {
		v.T.Fatal(err)
	}
	defer response.Body.Close()
	if err != nil {
		return nil, response.StatusCode
	}
	v.T.Cleanup(func() { _ = conn.Close() })
	return &Socket{T: v.T, Conn: conn}, response.StatusCode
}

// Dial opens a socket that must be accepted.
func (v *Visitor) Dial(path string) *Socket {
	v.T.Helper()
	l, status := v.TryDial(path)
	if l == nil {
		v.T.Fatalf("the socket %s was refused with %d", path, status)
	}
	return l
}

func (l *Socket) Read() (Markup, error) {
	_ = l.Conn.SetReadDeadline(time.Now().Add(Timeout))
	_, frame, err := l.Conn.ReadMessage()
	return Markup(frame), err
}

// Until returns the first frame that holds text.
func (l *Socket) Until(text string) Markup {
	l.T.Helper()
	for {
		frame, err := l.Read()
		if err != nil {
			l.T.Fatalf("waiting for %q: %v", text, err)
		}
		if frame.Has(text) {
			return frame
		}
	}
}

// Send sends a command, and does not wait for its answer.
func (l *Socket) Send(command string) {
	l.T.Helper()
	l.Sent++
	Check(l.T, l.Conn.WriteMessage(websocket.TextMessage, []byte(command)))
}

// Ask sends a command and returns its answer.
func (l *Socket) Ask(command string) Markup {
	l.T.Helper()
	l.Send(command)
	return l.Until(`data-ack="` + strconv.Itoa(l.Sent) + `"`)
}

// AskJSON is ask on a socket for programs.
func (l *Socket) AskJSON(command string) api.Frame {
	l.T.Helper()
	l.Send(command)
	for {
		if frame := Decoded[api.Frame](l.T, l.Until(`"ack"`)); frame.Ack == l.Sent {
			return frame
		}
	}
}

// Press sends the next key of a round of the directions, and returns its answer.
func (l *Socket) Press() Markup {
	l.T.Helper()
	return l.Ask([]string{"left", "down", "right", "up"}[l.Sent%4])
}

// PlayUntil goes round the directions until an answer holds text.
func (l *Socket) PlayUntil(text string) Markup {
	l.T.Helper()
	for i := range 5000 {
		if frame := l.Ask([]string{"left", "down", "right", "up"}[i%4]); frame.Has(text) {
			return frame
		}
	}
	l.T.Fatalf("no answer held %q", text)
	return ""
}

// KeepReading reads in the background until the socket ends, and so answers pings.
func (l *Socket) KeepReading() {
	_ = l.Conn.SetReadDeadline(time.Time{})
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = l.Conn.ReadMessage()
		}
	}()
}

// WantClose reads to the end of the socket, and checks its close code.
func (l *Socket) WantClose(code int) {
	l.T.Helper()
	for {
		if _, err := l.Read(); err != nil {
			if !websocket.IsCloseError(err, code) {
				l.T.Fatalf("the socket ended with %v, want the code %d", err, code)
			}
			return
		}
	}
}

// Poll sends a plain request in place of a socket.
func (v *Visitor) Poll(path string, serial int, fields ...string) Reply {
	v.T.Helper()
	r := v.Post(path+"?tab=t", append([]string{"serial", strconv.Itoa(serial), "ack", "7"}, fields...)...)
	if r.Status == http.StatusOK {
		r.Markup = Markup(strings.Join(Decoded[struct{ Frames []string }](v.T, r.Markup).Frames, "\n"))
	}
	return r
}

// Finish plays the game to its end, and returns the last frame.
func (l *Socket) Finish() Markup {
	l.T.Helper()
	return l.PlayUntil(`data-status="over"`)
}
