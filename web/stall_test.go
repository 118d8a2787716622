package web

import (
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestSpectatorsWhoStopReadingCostThePlayerNothing(t *testing.T) {
	t.Parallel()
	for name, stalled := range map[string]int{"a few": 3, "a crowd": 40} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inBubble(t, Config{}, func(t *testing.T, b *bubble) {
				host, watch := b.host(home)
				player := host.dial("/ws")
				for range stalled {
					b.guest(elsewhere).dial(watch)
				}
				slow := b.guest(elsewhere).dial(watch)

				started := time.Now()
				var last markup
				for range 30 {
					last = player.press()
				}
				wantEqual(t, "the player's wait", time.Since(started), 0)
				player.keepReading()

				synctest.Wait()
				_, err := slow.read() // the frame that was on its way
				check(t, err)
				next, err := slow.read()
				check(t, err)
				wantEqual(t, "the move to which a slow reader skips", next.data("moves"), last.data("moves"))
				slow.keepReading()

				time.Sleep(9 * time.Second)
				wantEqual(t, "the number of sockets after 9 s", b.sockets(), stalled+2)
				time.Sleep(time.Second)
				wantEqual(t, "the number of sockets after 10 s", b.sockets(), 2)
			})
		})
	}
}

func TestHalfOpenSocketsAreDroppedAndIdleOnesKept(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		idle, _ := b.host(home)
		idle.dial("/ws").keepReading()
		vanished, _ := b.host(elsewhere)
		conn := vanished.dial("/ws").conn.NetConn()
		check(t, conn.SetDeadline(time.Time{}))
		go io.Copy(io.Discard, conn) //nolint:errcheck // the network takes everything, and nothing comes back

		time.Sleep(59 * time.Second)
		wantEqual(t, "the number of sockets after 59 s", b.sockets(), 2)
		time.Sleep(time.Second)
		wantEqual(t, "the number of sockets after a minute", b.sockets(), 1)
		wantEqual(t, "the number of games in memory", b.server.hub.Len(), 1)
		time.Sleep(5 * time.Minute)
		wantEqual(t, "the number of sockets much later", b.sockets(), 1)
	})
}

func TestSlowHTTPClientsAreDropped(t *testing.T) {
	t.Parallel()
	const (
		get  = "GET /keys HTTP/1.1\r\nHost: 2048.test\r\n"
		post = "POST /games HTTP/1.1\r\nHost: 2048.test\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 999\r\n\r\n"
	)
	for name, test := range map[string]struct {
		sends, drips string
		reads        bool
		within       time.Duration
	}{
		"sends nothing":   {reads: true, within: 10 * time.Second},
		"drips a header":  {sends: get + "Accept: ", drips: "a", reads: true, within: 10 * time.Second},
		"drips a form":    {sends: post, drips: "a", reads: true, within: 30 * time.Second},
		"does not read":   {sends: get + "\r\n", within: 30 * time.Second},
		"stays connected": {sends: get + "\r\n", reads: true, within: time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inBubble(t, Config{}, func(t *testing.T, b *bubble) {
				started := time.Now()
				conn, dropped := b.connect(elsewhere)
				go func() {
					for _, err := io.WriteString(conn, test.sends); err == nil && test.drips != ""; {
						time.Sleep(700 * time.Millisecond)
						_, err = io.WriteString(conn, test.drips)
					}
				}()
				if test.reads {
					go io.Copy(io.Discard, conn) //nolint:errcheck // it ends with the connection
				}
				synctest.Wait()

				host, _ := b.host(home)
				player := host.dial("/ws")
				player.press()
				player.keepReading()
				wantEqual(t, "the player's wait", time.Since(started), 0)

				select {
				case <-dropped:
				case <-time.After(2 * test.within):
				}
				wantEqual(t, "the client's stay", time.Since(started).Truncate(time.Second), test.within)
			})
		})
	}
}
