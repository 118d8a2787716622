package socket

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web/internal/fault"
)

// timeout bounds every wait. It only ends a failing test.
const timeout = 20 * time.Second

// A brittle subject answers with its count of commands, and panics in the method that it is told to.
type brittle struct {
	panicsIn string
	socket   atomic.Pointer[Socket]
	closed   atomic.Bool
}

func (b *brittle) enter(method string) {
	if method == b.panicsIn {
		panic("a bug")
	}
}

func (b *brittle) Follow(s Follower) { b.socket.Store(s.(*Socket)); b.enter("Follow") }
func (b *brittle) Close()            { b.closed.Store(true); b.enter("Close") }
func (b *brittle) Handle(Command)    { b.enter("Handle") }
func (b *brittle) HasChanged() bool  { b.enter("HasChanged"); return false }

func (b *brittle) WriteFrame(w io.Writer, ack int) error {
	b.enter("WriteFrame")
	_, err := io.WriteString(w, strconv.Itoa(ack))
	return err
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t *testing.T, set *Set, subject Subject) *websocket.Conn {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := set.Accept(w, r, subject, Tab{}); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(server.Close)
	conn, _, err := websocket.DefaultDialer.Dial(strings.Replace(server.URL, "http", "ws", 1), nil)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	check(t, conn.SetReadDeadline(time.Now().Add(timeout)))
	return conn
}

func wantFrame(t *testing.T, conn *websocket.Conn, want string) {
	t.Helper()
	if _, frame, err := conn.ReadMessage(); string(frame) != want {
		t.Fatalf("the frame is %q (%v), want %q", frame, err, want)
	}
}

func TestAPanicEndsOneSocketOnly(t *testing.T) {
	for _, method := range []string{"Follow", "WriteFrame", "Handle", "HasChanged", "Close"} {
		t.Run(method, func(t *testing.T) {
			set := &Set{Faults: fault.NewLog(nil), Answered: func(time.Duration) {}}
			subject, wantCode := &brittle{panicsIn: method}, websocket.CloseInternalServerErr
			sound, broken := connect(t, set, &brittle{}), connect(t, set, subject)
			wantFrame(t, sound, "0")
			switch method {
			case "Handle":
				wantFrame(t, broken, "0")
				check(t, broken.WriteMessage(websocket.TextMessage, []byte("left")))
			case "HasChanged":
				wantFrame(t, broken, "0")
				subject.socket.Load().Wake()
			case "Close":
				wantFrame(t, broken, "0")
				wantCode = websocket.CloseNormalClosure
				check(t, broken.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(wantCode, "")))
			}
			if _, _, err := broken.ReadMessage(); !websocket.IsCloseError(err, wantCode) {
				t.Errorf("the socket has ended with %v, want the code %d", err, wantCode)
			}

			check(t, sound.WriteMessage(websocket.TextMessage, []byte("left")))
			wantFrame(t, sound, "1")
			check(t, sound.Close())
			ctx, cancel := context.WithTimeout(t.Context(), timeout)
			defer cancel()
			if set.Wait(ctx); set.Len() > 0 || !subject.closed.Load() {
				t.Errorf("%d sockets are left; the subject is closed: %t", set.Len(), subject.closed.Load())
			}
		})
	}
}
