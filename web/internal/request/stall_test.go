package request_test

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web"
	"live2048/web/internal/webtest"
)

func TestSpectatorsWhoStopReadingCostThePlayerNothing(t *testing.T) {
	t.Parallel()
	for name, stalled := range map[string]int{"a few": 3, "a crowd": 40} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
				host, watch := b.Host(webtest.Home)
				player := host.Dial("/ws")
				for range stalled {
					b.Guest(webtest.Elsewhere).Dial(watch)
				}
				slow := b.Guest(webtest.Elsewhere).Dial(watch)

				started := time.Now()
				var last webtest.Markup
				for range 30 {
					last = player.Press()
				}
				webtest.WantEqual(t, "the player's wait", time.Since(started), 0)
				player.KeepReading()

				synctest.Wait()
				_, err := slow.Read() // the frame that was on its way
				webtest.Check(t, err)
				next, err := slow.Read()
				webtest.Check(t, err)
				webtest.WantEqual(t, "the move to which a slow reader skips", next.Data("moves"), last.Data("moves"))
				slow.KeepReading()

				time.Sleep(9 * time.Second)
				webtest.WantEqual(t, "the number of sockets after 9 s", b.Sockets(), stalled+2)
				time.Sleep(time.Second)
				webtest.WantEqual(t, "the number of sockets after 10 s", b.Sockets(), 2)
			})
		})
	}
}

func TestHalfOpenSocketsAreDroppedAndIdleOnesKept(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		idle, _ := b.Host(webtest.Home)
		idle.Dial("/ws").KeepReading()
		vanished, _ := b.Host(webtest.Elsewhere)
		conn := vanished.Dial("/ws").Conn.NetConn()
		webtest.Check(t, conn.SetDeadline(time.Time{}))
		go io.Copy(io.Discard, conn) //nolint:errcheck // the network takes everything, and nothing comes back

		time.Sleep(59 * time.Second)
		webtest.WantEqual(t, "the number of sockets after 59 s", b.Sockets(), 2)
		time.Sleep(time.Second)
		webtest.WantEqual(t, "the number of sockets after a minute", b.Sockets(), 1)
		webtest.WantEqual(t, "the number of games in memory", b.Server.Hub.Len(), 1)
		time.Sleep(5 * time.Minute)
		webtest.WantEqual(t, "the number of sockets much later", b.Sockets(), 1)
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
			webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
				started := time.Now()
				conn, dropped := b.Connect(webtest.Elsewhere)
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

				host, _ := b.Host(webtest.Home)
				player := host.Dial("/ws")
				player.Press()
				player.KeepReading()
				webtest.WantEqual(t, "the player's wait", time.Since(started), 0)

				select {
				case <-dropped:
				case <-time.After(2 * test.within):
				}
				webtest.WantEqual(t, "the client's stay", time.Since(started).Truncate(time.Second), test.within)
			})
		})
	}
}
