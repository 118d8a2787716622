package web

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

	"live2048/web/internal/limit"
)

// hold takes room in a queue of the home address, until the test ends or it is released.
func hold(b *bubble, queue limit.Queue, weight int) *limit.Slot {
	b.t.Helper()
	slot, err := limit.Take(b.atHome(), queue, weight)
	check(b.t, err)
	b.t.Cleanup(slot.Release)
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
	ask := func(command string) func(*guest, *line) { return func(_ *guest, l *line) { l.ask(command) } }
	get := func(path string) func(*guest, *line) {
		return func(g *guest, _ *line) { g.get(path).want(http.StatusOK) }
	}
	for name, test := range map[string]struct {
		queue  limit.Queue
		weight int
		do     func(*guest, *line)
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
			inBubble(t, Config{}, func(t *testing.T, b *bubble) {
				for address, want := range map[string]bool{home: true, elsewhere: false} {
					g, _ := b.host(address)
					socket := g.dial("/ws")
					wantEqual(t, "whether "+address+" waits", waits(func() { test.do(g, socket) }, hold(b, test.queue, test.weight).Release), want)
				}
			})
		})
	}
}

func TestAnAddressGetsOnlySoMuchOfTheCoach(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		const refusal = "all that it can for your network"
		hold(b, limit.CoachJobs, 1_000_000-3999)
		own, _ := b.host(home)
		replay := own.upload([]byte(shortRecord)).location()
		own.get(replay+"/review").want(http.StatusTooManyRequests, refusal)
		frame := own.dial("/ws").ask("auto 1")
		wantEqual(t, "whether autoplay is refused, and the game unmarked", frame.has(refusal) && !frame.has("Assisted"), true)

		other, _ := b.host(elsewhere)
		other.get(replay + "/review").want(http.StatusOK)
		wantEqual(t, "whether another address gets autoplay", other.dial("/ws").ask("auto 1").has("data-autoplay"), true)
		own.get(replay + "/review").want(http.StatusOK) // it is kept by now
	})
}

// beginUpload sends the head of an import, and returns its connection.
func beginUpload(b *bubble) net.Conn {
	conn, _ := b.connect(home)
	b.t.Cleanup(func() { _ = conn.Close() })
	_, err := io.WriteString(conn, "POST /import HTTP/1.1\r\nHost: 2048.test\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 14000000\r\n\r\n")
	check(b.t, err)
	return conn
}

func TestAnUploadIsNotReadBeforeItHasAPlace(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		send := func(conn net.Conn) func() {
			return func() {
				_, _ = io.WriteString(conn, "--b\r\nContent-Disposition: form-data; name=record\r\n\r\n"+strings.Repeat(" ", 100_000))
			}
		}
		for range 8 {
			wantEqual(t, "whether an upload with a place waits", waits(send(beginUpload(b)), func() {}), false)
		}
		b.guest(home).get("/history").want(http.StatusOK) // slow uploads hold up no page

		ninth, began := beginUpload(b), time.Now()
		wantEqual(t, "whether the ninth waits", waits(send(ninth), func() {
			answer, err := http.ReadResponse(bufio.NewReader(ninth), nil)
			check(t, err)
			wantEqual(t, "its answer", fmt.Sprint(answer.StatusCode, " after ", time.Since(began)), "429 after 20s")
			_ = ninth.Close()
		}), true)
	})
}

func TestAllSocketsOfAnAddressShareOnePace(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		var sockets []*line
		for range 20 {
			sockets = append(sockets, host.dial("/ws"))
		}
		began := time.Now()
		for range 65 { // well within each socket's own limit
			for _, socket := range sockets {
				socket.ask("ping")
			}
		}
		// 2,600 messages, of which 600 may come at once, at 20,000 a second.
		wantEqual(t, "the time", time.Since(began).Round(10*time.Millisecond), 100*time.Millisecond)
	})
}

func TestThousandsOfHeadersAreRefused(t *testing.T) {
	t.Parallel()
	v := startSite(t).visitor()
	for i := range 101 {
		v.header.Set(fmt.Sprint("H", i), "")
	}
	v.get("/").want(http.StatusRequestHeaderFieldsTooLarge, "more than 100 headers")

	// They are not even read to their end, whether or not the connection has served before.
	conn, err := net.Dial("tcp", strings.TrimPrefix(v.site.url, "http://"))
	check(t, err)
	defer conn.Close()
	check(t, conn.SetDeadline(time.Now().Add(5*time.Second)))
	_, err = io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
	check(t, err)
	answers := bufio.NewReader(conn)
	answer, err := http.ReadResponse(answers, nil)
	check(t, err)
	_, _ = io.Copy(io.Discard, answer.Body)
	_, _ = io.WriteString(conn, "GET / HTTP/1.1\r\n"+strings.Repeat("a:\n", 3000))
	if _, err := io.ReadAll(answers); os.IsTimeout(err) {
		t.Error("the server waits for more")
	}
}
