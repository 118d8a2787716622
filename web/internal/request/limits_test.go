package request_test

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"live2048/web"
	"live2048/web/internal/limit"
	"live2048/web/internal/webtest"
)

// The figures in these tests are the manual's, and so are not taken from the code.

// occupy counts sockets as open.
func occupy(b *webtest.Bubble, address string, sockets int) {
	b.T.Helper()
	for range sockets {
		webtest.Check(b.T, b.Server.Site.Limits.Of(webtest.IPv4Client(address)).OpenSocket())
	}
}

func TestAClassroomArrivesAtOnceBehindOneAddress(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		started := time.Now()
		teacher, watch := b.Host(webtest.Home)
		assets := len(regexp.MustCompile(`"/static/`).FindAllString(string(teacher.Get("/").Markup), -1))
		if assets == 0 {
			t.Fatal("the page names no files")
		}
		for range 200 {
			pupil := b.Guest(webtest.Home)
			pupil.Get("/").Want(http.StatusOK)
			b.Spend(limit.Request, assets)
			own := pupil.Dial("/ws")
			webtest.WantEqual(t, "the notice for a new game", own.Ask("new").Text("notice"), "")
			own.KeepReading()
			pupil.Dial(watch).KeepReading()
		}
		webtest.WantEqual(t, "the number of sockets", b.Sockets(), 400)
		webtest.WantEqual(t, "whether all of them together have waited less than 50 ms", time.Since(started) < 50*time.Millisecond, true)
	})
}

func TestBudgetsRefuseOneAddressAndRefill(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		action           limit.Action
		burst, perSecond int
		try              func(*webtest.Guest) webtest.Reply
		status           int
		refusal          string
	}{
		{limit.Request, 10_000, 1000, func(g *webtest.Guest) webtest.Reply { return g.Get("/keys") }, http.StatusOK, "Too many requests"},
		{limit.NewPlayer, 600, 1, func(g *webtest.Guest) webtest.Reply { return g.Get("/") }, http.StatusOK, "Too many new players"},
		{limit.NewGame, 2000, 50, func(g *webtest.Guest) webtest.Reply { return g.Post("/games") }, http.StatusSeeOther, "Too many games"},
		{limit.Transfer, 600, 2, func(g *webtest.Guest) webtest.Reply { return g.Post("/import") }, http.StatusBadRequest, "being imported or downloaded"},
	} {
		t.Run(test.refusal, func(t *testing.T) {
			t.Parallel()
			webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
				for _, allowance := range []int{test.burst, test.perSecond} {
					b.Spend(test.action, allowance-1)
					test.try(b.Guest(webtest.Home)).Want(test.status)

					asked := time.Now()
					refusal := test.try(b.Guest(webtest.Home)).Want(http.StatusTooManyRequests, test.refusal)
					webtest.WantEqual(t, "Retry-After", refusal.Header.Get("Retry-After"), "5")
					test.try(b.Guest(webtest.Elsewhere)).Want(test.status)
					time.Sleep(time.Second - time.Since(asked))
				}
			})
		})
	}
}

func TestAPlayerPlaysOnPastTheLimitsOfTheirAddress(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host, _ := b.Host(webtest.Home)
		b.Spend(limit.NewPlayer, 599)
		b.Spend(limit.NewGame, 1999)
		game := host.Get("/").Want(http.StatusOK).Data("game")

		player := host.Dial("/ws")
		refusal := player.Ask("new")
		webtest.WantEqual(t, "whether the notice names the limit", refusal.Has("Too many games"), true)
		webtest.WantEqual(t, "the game", refusal.Data("game"), game)
		player.PlayUntil(`data-moves="2"`)
	})
}

func TestSocketsAreLimitedPerAddressAndInAll(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host, watch := b.Host(webtest.Home)
		occupy(b, webtest.Home, 999)
		host.Get("/ws").Want(http.StatusBadRequest) // no socket, so it takes no place
		last := host.Dial("/ws")
		host.Get(watch).Want(http.StatusTooManyRequests, "Too many connections are open")

		for i := range 19 {
			occupy(b, fmt.Sprint("203.0.113.", i), 1000)
		}
		b.Guest(webtest.Elsewhere).Get(watch).Want(http.StatusServiceUnavailable, "The server is full")

		webtest.Check(t, last.Conn.Close())
		webtest.WantEqual(t, "the number of sockets", b.Sockets(), 0)
		webtest.WantEqual(t, "the number of games in memory", b.Server.Hub.Len(), 0)
		host.Dial(watch)
	})
}

func TestLimitsFollowTheClientBehindAProxy(t *testing.T) {
	t.Parallel()
	const proxy, outerProxy = "203.0.113.1", "203.0.113.2"
	webtest.InBubble(t, web.Config{TrustedProxies: []string{proxy, outerProxy}}, func(t *testing.T, b *webtest.Bubble) {
		for _, test := range []struct {
			peer      string
			forwarded []string
			limited   bool
		}{
			{proxy, []string{webtest.Home}, true},
			{proxy, []string{webtest.Home + ":4711"}, true},
			{proxy, []string{webtest.Elsewhere}, false},
			{proxy, []string{webtest.Elsewhere + ", " + webtest.Home}, true},
			{proxy, []string{webtest.Home + ", " + webtest.Elsewhere}, false},
			{proxy, []string{webtest.Home + ", " + outerProxy}, true},
			{proxy, []string{webtest.Elsewhere, webtest.Home, outerProxy}, true},
			{proxy, []string{webtest.Home + ", unknown"}, false},
			{proxy, nil, false},
			{webtest.Home, []string{webtest.Elsewhere}, true},
			{webtest.Elsewhere, []string{webtest.Home}, false},
		} {
			b.UseUp(limit.Request)
			g := b.Guest(test.peer)
			g.Header["X-Forwarded-For"] = test.forwarded
			webtest.WantEqual(t, fmt.Sprintf("the refusal of %s for %q", test.peer, test.forwarded),
				g.Get("/keys").Status == http.StatusTooManyRequests, test.limited)
		}
	})
}

func TestAHeldKeyIsNeverSlowed(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host, _ := b.Host(webtest.Home)
		player := host.Dial("/ws")
		const perSecond = 60
		for range 15 * perSecond {
			pressed := time.Now()
			player.Ask("ping") // it is paced like any key, and spares the disk
			if wait := time.Since(pressed); wait > 0 {
				t.Fatalf("key %d waited %v", player.Sent, wait)
			}
			time.Sleep(time.Second / perSecond)
		}
	})
}

func TestAFastSenderIsSlowedAndLosesNoKey(t *testing.T) {
	t.Parallel()
	const keys = 400
	for unlimited, want := range map[bool]time.Duration{false: (keys - 200) * time.Second / 100, true: 0} {
		webtest.InBubble(t, web.Config{Unlimited: unlimited}, func(t *testing.T, b *webtest.Bubble) {
			host, _ := b.Host(webtest.Home)
			player, started := host.Dial("/ws"), time.Now()
			go func() {
				for i := range keys {
					_ = player.Conn.WriteMessage(websocket.TextMessage, []byte([]string{"left", "down", "right", "up"}[i%4]))
				}
			}()
			moves := 0
			for ack := 1; ack <= keys; ack++ {
				frame, err := player.Read()
				webtest.Check(t, err)
				if !frame.Has("Blocked.") {
					moves++
				}
				if !frame.Has(fmt.Sprintf(`data-ack="%d"`, ack)) || !frame.Has(fmt.Sprintf(`data-moves="%d"`, moves)) {
					t.Fatalf("key %d, which should make it %d moves, was answered with %s", ack, moves, frame)
				}
			}
			webtest.WantEqual(t, "the time for all keys", time.Since(started).Round(time.Millisecond), want)
		})
	}
}

func TestUnlimitedLiftsTheLimitsOnAnAddress(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{Unlimited: true}, func(t *testing.T, b *webtest.Bubble) {
		host, _ := b.Host(webtest.Home)
		occupy(b, webtest.Home, 20_000)
		for _, a := range []limit.Action{limit.Request, limit.NewPlayer, limit.NewGame, limit.Transfer} {
			b.Spend(a, 10_001)
		}
		b.Guest(webtest.Home).Post("/games").Want(http.StatusSeeOther)
		host.Dial("/ws")
		webtest.WantEqual(t, "the number of sockets", b.Sockets(), 1)
	})
}

func TestMessagesAreLimitedTo4KB(t *testing.T) {
	t.Parallel()
	player := webtest.Start(t, webtest.WithoutLimits).Player().Dial("/ws")
	if frame := player.Ask(strings.Repeat("x", 4096)); !frame.Has("xxx…” is not a command") {
		t.Errorf("the longest message was answered with %s", frame)
	}
	player.Send(strings.Repeat("x", 4097))
	player.WantClose(websocket.CloseMessageTooBig)
}

func TestFormsAndHeadersAreLimitedTo32KB(t *testing.T) {
	t.Parallel()
	player := webtest.Start(t).Player()
	game := player.Get("/").Data("game")
	post := func(body io.Reader) webtest.Reply {
		return player.Do(http.MethodPost, "/games", "application/x-www-form-urlencoded", body)
	}
	form := func(size int) io.Reader {
		return strings.NewReader("padding=" + strings.Repeat("x", size-len("padding=")))
	}

	post(form(32<<10+1)).Want(http.StatusRequestEntityTooLarge, "The limit is 32 KB")
	unannounced := io.MultiReader(form(32<<10 + 1))
	post(unannounced).Want(http.StatusRequestEntityTooLarge, "The limit is 32 KB")
	player.Post("/games", "position", strings.Repeat(",", 4097)).Want(http.StatusBadRequest, "the limit is")
	webtest.WantEqual(t, "the game after the refusals", player.Get("/").Data("game"), game)
	post(form(32 << 10)).Want(http.StatusSeeOther)

	player.Header.Set("Padding", strings.Repeat("x", 31<<10))
	player.Get("/").Want(http.StatusOK)
	player.Header.Set("Padding", strings.Repeat("x", 37<<10))
	player.Get("/").Want(http.StatusRequestHeaderFieldsTooLarge)
}

func TestConnectionsOfOneAddressAreCapped(t *testing.T) {
	t.Parallel()
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		from := webtest.IPv4Client(webtest.Home)
		b.Server.Site.Limits.Of(from).CountConnections(1999)
		for range 3 { // each gives its place back
			b.Guest(webtest.Home).Get("/keys").Want(http.StatusOK)
			synctest.Wait()
		}
		b.Server.Site.Limits.Of(from).CountConnections(1)
		if _, err := b.Guest(webtest.Home).Client.Get(b.URL); err == nil {
			t.Error("a connection past the limit was served")
		}
		b.Guest(webtest.Elsewhere).Get("/keys").Want(http.StatusOK)
	})
}
