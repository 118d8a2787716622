package request_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web"
	"live2048/web/internal/limit"
	"live2048/web/internal/webtest"
)

// hold takes room in a queue of the home address, until the test ends or it is released.
func hold(b *webtest.Bubble, queue limit.Queue, weight int) *limit.Slot {
	b.T.Helper()
	slot, err := limit.Take(b.AtHome(), queue, weight)
	webtest.Check(b.T, err)
	b.T.Cleanup(slot.Release)
	return &slot
}

// waits reports whether something is still under way once the server has nothing left to do, and ends it with release.
func waits(do, release func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		do()
	}()
	synctest.Wait()
	defer func() {
		release()
		<-done
	}()
	select {
	case <-done:
		return false
	default:
		return true
	}
}

func TestAnAddressWaitsOnlyForItself(t *testing.T) {
	t.Parallel()
	ask := func(command string) func(*webtest.Guest, *webtest.Socket) {
		return func(_ *webtest.Guest, l *webtest.Socket) { l.Ask(command) }
	}
	get := func(path string) func(*webtest.Guest, *webtest.Socket) {
		return func(g *webtest.Guest, _ *webtest.Socket) { g.Get(path).Want(http.StatusOK) }
	}
	for name, test := range map[string]struct {
		queue  limit.Queue
		weight int
		do     func(*webtest.Guest, *webtest.Socket)
	}{
		"a page":     {limit.Requests, 4, get("/keys")},
		"a history":  {limit.Requests, 1, get("/history")},
		"a download": {limit.Transfers, 8, get("/history/download")},
		"a big page": {limit.Buffers, 16 << 20, get("/")},
		"a move":     {limit.Commands, 32, ask("left")},
		"a hint":     {limit.Hints, 1, ask("hint")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
				for address, want := range map[string]bool{webtest.Home: true, webtest.Elsewhere: false} {
					g, _ := b.Host(address)
					socket := g.Dial("/ws")
					webtest.WantEqual(t, "whether "+address+" waits", waits(func() { test.do(g, socket) }, hold(b, test.queue, test.weight).Release), want)
				}
			})
		})
	}
}

func TestAnAddressGetsOnlySoMuchOfTheCoach(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		const refusal = "too many requests from your network"
		hold(b, limit.CoachJobs, 1_000_000-3999)
		own, _ := b.Host(webtest.Home)
		replay := own.Upload([]byte(webtest.ShortRecord)).Location()
		own.Get(replay+"/review").Want(http.StatusTooManyRequests, refusal)
		frame := own.Dial("/ws").Ask("auto 1")
		webtest.WantEqual(t, "whether autoplay is refused, and the game unmarked", frame.Has(refusal) && !frame.Has("Assisted"), true)

		other, _ := b.Host(webtest.Elsewhere)
		other.Get(replay + "/review").Want(http.StatusOK)
		webtest.WantEqual(t, "whether another address gets autoplay", other.Dial("/ws").Ask("auto 1").Has("data-autoplay"), true)
		own.Get(replay + "/review").Want(http.StatusOK) // it is kept by now
	})
}

// beginUpload sends the head of an import, and returns its connection.
func beginUpload(b *webtest.Bubble) net.Conn {
	conn, _ := b.Connect(webtest.Home)
	b.T.Cleanup(func() { _ = conn.Close() })
	_, err := io.WriteString(conn, "POST /import HTTP/1.1\r\nHost: 2048.test\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 14000000\r\n\r\n")
	webtest.Check(b.T, err)
	return conn
}

func TestAnUploadIsNotReadBeforeItHasAPlace(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		send := func(conn net.Conn) func() {
			return func() {
				_, _ = io.WriteString(conn, "--b\r\nContent-Disposition: form-data; name=record\r\n\r\n"+strings.Repeat(" ", 100_000))
			}
		}
		for range 8 {
			webtest.WantEqual(t, "whether an upload with a place waits", waits(send(beginUpload(b)), func() {}), false)
		}
		b.Guest(webtest.Home).Get("/history").Want(http.StatusOK) // slow uploads hold up no page

		ninth, began := beginUpload(b), time.Now()
		webtest.WantEqual(t, "whether the ninth waits", waits(send(ninth), func() {
			answer, err := http.ReadResponse(bufio.NewReader(ninth), nil)
			webtest.Check(t, err)
			webtest.WantEqual(t, "its answer", fmt.Sprint(answer.StatusCode, " after ", time.Since(began)), "429 after 20s")
			_ = ninth.Close()
		}), true)
	})
}

func TestAllSocketsOfAnAddressShareOnePace(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host, _ := b.Host(webtest.Home)
		var sockets []*webtest.Socket
		for range 20 {
			sockets = append(sockets, host.Dial("/ws"))
		}
		began := time.Now()
		for range 65 { // well within each socket's own limit
			for _, socket := range sockets {
				socket.Ask("ping")
			}
		}
		// 2,600 messages, of which 600 may come at once, at 20,000 a second.
		webtest.WantEqual(t, "the time", time.Since(began).Round(10*time.Millisecond), 100*time.Millisecond)
	})
}

func TestThousandsOfHeadersAreRefused(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	for i := range 101 {
		v.Header.Set(fmt.Sprint("H", i), "")
	}
	v.Get("/").Want(http.StatusRequestHeaderFieldsTooLarge, "more than 100 headers")

	// They are not even read to their end, whether or not the connection has served before.
	conn, err := net.Dial("tcp", strings.TrimPrefix(v.Site.URL, "http://"))
	webtest.Check(t, err)
	defer conn.Close()
	webtest.Check(t, conn.SetDeadline(time.Now().Add(5*time.Second)))
	_, err = io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
	webtest.Check(t, err)
	answers := bufio.NewReader(conn)
	answer, err := http.ReadResponse(answers, nil)
	webtest.Check(t, err)
	_, _ = io.Copy(io.Discard, answer.Body)
	_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\n"+strings.Repeat("a:\n", 3000))
	if _, err := io.ReadAll(answers); os.IsTimeout(err) {
		t.Error("the server waits for more")
	}
}
