package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/api"
)

// A line is the client's end of a socket.
type line struct {
	t    testing.TB
	conn *websocket.Conn
	sent int
}

// tryDial returns a socket, or the status with which it was refused.
func (v *visitor) tryDial(path string) (*line, int) {
	v.t.Helper()
	dialer := websocket.Dialer{Jar: v.client.Jar, HandshakeTimeout: patience}
	conn, response, err := dialer.Dial(strings.Replace(v.site.url, "http", "ws", 1)+path, v.header)
	if response == nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	if err != nil {
		return nil, response.StatusCode
	}
	v.t.Cleanup(func() { _ = conn.Close() })
	return &line{t: v.t, conn: conn}, response.StatusCode
}

func (v *visitor) dial(path string) *line {
	v.t.Helper()
	l, status := v.tryDial(path)
	if l == nil {
		v.t.Fatalf("the socket %s was refused with %d", path, status)
	}
	return l
}

func (l *line) read() (markup, error) {
	_ = l.conn.SetReadDeadline(time.Now().Add(patience))
	_, frame, err := l.conn.ReadMessage()
	return markup(frame), err
}

// until returns the first frame that holds text.
func (l *line) until(text string) markup {
	l.t.Helper()
	for {
		frame, err := l.read()
		if err != nil {
			l.t.Fatalf("waiting for %q: %v", text, err)
		}
		if frame.has(text) {
			return frame
		}
	}
}

func (l *line) send(command string) {
	l.t.Helper()
	l.sent++
	check(l.t, l.conn.WriteMessage(websocket.TextMessage, []byte(command)))
}

// ask sends a command and returns its answer.
func (l *line) ask(command string) markup {
	l.t.Helper()
	l.send(command)
	return l.until(`data-ack="` + strconv.Itoa(l.sent) + `"`)
}

// askJSON is ask on a socket for programs.
func (l *line) askJSON(command string) api.Frame {
	l.t.Helper()
	l.send(command)
	for {
		if frame := decoded[api.Frame](l.t, l.until(`"ack"`)); frame.Ack == l.sent {
			return frame
		}
	}
}

// press sends the next key of a round of the directions, and returns its answer.
func (l *line) press() markup {
	l.t.Helper()
	return l.ask([]string{"left", "down", "right", "up"}[l.sent%4])
}

// playUntil goes round the directions until an answer holds text.
func (l *line) playUntil(text string) markup {
	l.t.Helper()
	for i := range 5000 {
		if frame := l.ask([]string{"left", "down", "right", "up"}[i%4]); frame.has(text) {
			return frame
		}
	}
	l.t.Fatalf("no answer held %q", text)
	return ""
}

// keepReading reads in the background until the socket ends, and so answers pings.
func (l *line) keepReading() {
	_ = l.conn.SetReadDeadline(time.Time{})
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = l.conn.ReadMessage()
		}
	}()
}

// wantClose reads to the end of the socket, and checks its close code.
func (l *line) wantClose(code int) {
	l.t.Helper()
	for {
		if _, err := l.read(); err != nil {
			if !websocket.IsCloseError(err, code) {
				l.t.Fatalf("the socket ended with %v, want the code %d", err, code)
			}
			return
		}
	}
}

func (v *visitor) poll(path string, serial int, fields ...string) reply {
	v.t.Helper()
	r := v.post(path+"?tab=t", append([]string{"serial", strconv.Itoa(serial), "ack", "7"}, fields...)...)
	if r.status == http.StatusOK {
		r.markup = markup(strings.Join(decoded[struct{ Frames []string }](v.t, r.markup).Frames, "\n"))
	}
	return r
}
