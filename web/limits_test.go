package web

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

	"live2048/web/internal/limit"
)

// The figures in these tests are the manual's, and so are not taken from the code.

// occupy counts sockets as open.
func occupy(b *bubble, address string, sockets int) {
	b.t.Helper()
	for range sockets {
		check(b.t, b.server.site.limits.Of(ipv4Client(address)).OpenSocket())
	}
}

func TestAClassroomArrivesAtOnceBehindOneAddress(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		started := time.Now()
		teacher, watch := b.host(home)
		assets := len(regexp.MustCompile(`"/static/`).FindAllString(string(teacher.get("/").markup), -1))
		if assets == 0 {
			t.Fatal("the page names no files")
		}
		for range 200 {
			pupil := b.guest(home)
			pupil.get("/").want(http.StatusOK)
			b.spend(limit.Request, assets)
			own := pupil.dial("/ws")
			wantEqual(t, "the notice for a new game", own.ask("new").text("notice"), "")
			own.keepReading()
			pupil.dial(watch).keepReading()
		}
		wantEqual(t, "the number of sockets", b.sockets(), 400)
		wantEqual(t, "whether all of them together have waited less than 50 ms", time.Since(started) < 50*time.Millisecond, true)
	})
}

func TestBudgetsRefuseOneAddressAndRefill(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		action           limit.Action
		burst, perSecond int
		try              func(*guest) reply
		status           int
		refusal          string
	}{
		{limit.Request, 10_000, 1000, func(g *guest) reply { return g.get("/keys") }, http.StatusOK, "Too many requests"},
		{limit.NewPlayer, 600, 1, func(g *guest) reply { return g.get("/") }, http.StatusOK, "Too many new players"},
		{limit.NewGame, 2000, 50, func(g *guest) reply { return g.post("/games") }, http.StatusSeeOther, "Too many games"},
		{limit.Transfer, 600, 2, func(g *guest) reply { return g.post("/import") }, http.StatusBadRequest, "being imported or downloaded"},
	} {
		t.Run(test.refusal, func(t *testing.T) {
			t.Parallel()
			inBubble(t, Config{}, func(t *testing.T, b *bubble) {
				for _, allowance := range []int{test.burst, test.perSecond} {
					b.spend(test.action, allowance-1)
					test.try(b.guest(home)).want(test.status)

					asked := time.Now()
					refusal := test.try(b.guest(home)).want(http.StatusTooManyRequests, test.refusal)
					wantEqual(t, "Retry-After", refusal.header.Get("Retry-After"), "5")
					test.try(b.guest(elsewhere)).want(test.status)
					time.Sleep(time.Second - time.Since(asked))
				}
			})
		})
	}
}

func TestAPlayerPlaysOnPastTheLimitsOfTheirAddress(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		b.spend(limit.NewPlayer, 599)
		b.spend(limit.NewGame, 1999)
		game := host.get("/").want(http.StatusOK).data("game")

		player := host.dial("/ws")
		refusal := player.ask("new")
		wantEqual(t, "whether the notice names the limit", refusal.has("Too many games"), true)
		wantEqual(t, "the game", refusal.data("game"), game)
		player.playUntil(`data-moves="2"`)
	})
}

func TestSocketsAreLimitedPerAddressAndInAll(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, watch := b.host(home)
		occupy(b, home, 999)
		host.get("/ws").want(http.StatusBadRequest) // no socket, so it takes no place
		last := host.dial("/ws")
		host.get(watch).want(http.StatusTooManyRequests, "Too many connections are open")

		for i := range 19 {
			occupy(b, fmt.Sprint("203.0.113.", i), 1000)
		}
		b.guest(elsewhere).get(watch).want(http.StatusServiceUnavailable, "The server is full")

		check(t, last.conn.Close())
		wantEqual(t, "the number of sockets", b.sockets(), 0)
		wantEqual(t, "the number of games in memory", b.server.hub.Len(), 0)
		host.dial(watch)
	})
}

func TestLimitsFollowTheClientBehindAProxy(t *testing.T) {
	t.Parallel()
	const proxy, outerProxy = "203.0.113.1", "203.0.113.2"
	inBubble(t, Config{TrustedProxies: []string{proxy, outerProxy}}, func(t *testing.T, b *bubble) {
		for _, test := range []struct {
			peer      string
			forwarded []string
			limited   bool
		}{
			{proxy, []string{home}, true},
			{proxy, []string{home + ":4711"}, true},
			{proxy, []string{elsewhere}, false},
			{proxy, []string{elsewhere + ", " + home}, true},
			{proxy, []string{home + ", " + elsewhere}, false},
			{proxy, []string{home + ", " + outerProxy}, true},
			{proxy, []string{elsewhere, home, outerProxy}, true},
			{proxy, []string{home + ", unknown"}, false},
			{proxy, nil, false},
			{home, []string{elsewhere}, true},
			{elsewhere, []string{home}, false},
		} {
			b.useUp(limit.Request)
			g := b.guest(test.peer)
			g.header["X-Forwarded-For"] = test.forwarded
			wantEqual(t, fmt.Sprintf("the refusal of %s for %q", test.peer, test.forwarded),
				g.get("/keys").status == http.StatusTooManyRequests, test.limited)
		}
	})
}

func TestAHeldKeyIsNeverSlowed(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		player := host.dial("/ws")
		const perSecond = 60
		for range 15 * perSecond {
			pressed := time.Now()
			player.ask("ping") // it is paced like any key, and spares the disk
			if wait := time.Since(pressed); wait > 0 {
				t.Fatalf("key %d waited %v", player.sent, wait)
			}
			time.Sleep(time.Second / perSecond)
		}
	})
}

func TestAFastSenderIsSlowedAndLosesNoKey(t *testing.T) {
	t.Parallel()
	const keys = 400
	for unlimited, want := range map[bool]time.Duration{false: (keys - 200) * time.Second / 100, true: 0} {
		inBubble(t, Config{Unlimited: unlimited}, func(t *testing.T, b *bubble) {
			host, _ := b.host(home)
			player, started := host.dial("/ws"), time.Now()
			go func() {
				for i := range keys {
					_ = player.conn.WriteMessage(websocket.TextMessage, []byte([]string{"left", "down", "right", "up"}[i%4]))
				}
			}()
			moves := 0
			for ack := 1; ack <= keys; ack++ {
				frame, err := player.read()
				check(t, err)
				if !frame.has("Blocked.") {
					moves++
				}
				if !frame.has(fmt.Sprintf(`data-ack="%d"`, ack)) || !frame.has(fmt.Sprintf(`data-moves="%d"`, moves)) {
					t.Fatalf("key %d, which should make it %d moves, was answered with %s", ack, moves, frame)
				}
			}
			wantEqual(t, "the time for all keys", time.Since(started).Round(time.Millisecond), want)
		})
	}
}

func TestUnlimitedLiftsTheLimitsOnAnAddress(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{Unlimited: true}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		occupy(b, home, 20_000)
		for _, a := range []limit.Action{limit.Request, limit.NewPlayer, limit.NewGame, limit.Transfer} {
			b.spend(a, 10_001)
		}
		b.guest(home).post("/games").want(http.StatusSeeOther)
		host.dial("/ws")
		wantEqual(t, "the number of sockets", b.sockets(), 1)
	})
}

func TestMessagesAreLimitedTo4KB(t *testing.T) {
	t.Parallel()
	player := startSite(t, withoutLimits).player().dial("/ws")
	if frame := player.ask(strings.Repeat("x", 4096)); !frame.has("xxx…” is not a command") {
		t.Errorf("the longest message was answered with %s", frame)
	}
	player.send(strings.Repeat("x", 4097))
	player.wantClose(websocket.CloseMessageTooBig)
}

func TestFormsAndHeadersAreLimitedTo32KB(t *testing.T) {
	t.Parallel()
	player := startSite(t).player()
	game := player.get("/").data("game")
	post := func(body io.Reader) reply {
		return player.do(http.MethodPost, "/games", "application/x-www-form-urlencoded", body)
	}
	form := func(size int) io.Reader {
		return strings.NewReader("padding=" + strings.Repeat("x", size-len("padding=")))
	}

	post(form(32<<10+1)).want(http.StatusRequestEntityTooLarge, "The limit is 32 KB")
	unannounced := io.MultiReader(form(32<<10 + 1))
	post(unannounced).want(http.StatusRequestEntityTooLarge, "The limit is 32 KB")
	player.post("/games", "position", strings.Repeat(",", 4097)).want(http.StatusBadRequest, "the limit is")
	wantEqual(t, "the game after the refusals", player.get("/").data("game"), game)
	post(form(32 << 10)).want(http.StatusSeeOther)

	player.header.Set("Padding", strings.Repeat("x", 31<<10))
	player.get("/").want(http.StatusOK)
	player.header.Set("Padding", strings.Repeat("x", 37<<10))
	player.get("/").want(http.StatusRequestHeaderFieldsTooLarge)
}

func TestConnectionsOfOneAddressAreCapped(t *testing.T) {
	t.Parallel()
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		from := ipv4Client(home)
		b.server.site.limits.Of(from).CountConnections(1999)
		for range 3 { // each gives its place back
			b.guest(home).get("/keys").want(http.StatusOK)
			synctest.Wait()
		}
		b.server.site.limits.Of(from).CountConnections(1)
		if _, err := b.guest(home).client.Get(b.url); err == nil {
			t.Error("a connection past the limit was served")
		}
		b.guest(elsewhere).get("/keys").want(http.StatusOK)
	})
}
