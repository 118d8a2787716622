package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
)

// startFirewall serves s at another URL, and lets block deal with sockets for as long as blocking is set.
func startFirewall(t *testing.T, s *server, block http.HandlerFunc) (address string, blocking *atomic.Bool) {
	t.Helper()
	target, err := url.Parse(s.url)
	must(t, err)
	proxy, blocking := httputil.NewSingleHostReverseProxy(target), new(atomic.Bool)
	blocking.Store(true)
	firewall := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if blocking.Load() && r.Header.Get("Upgrade") != "" {
			block(w, r)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(firewall.Close)
	return firewall.URL, blocking
}

func TestPlayGoesOnWhereSocketsAreRefused(t *testing.T) {
	t.Parallel()
	address, blocking := startFirewall(t, startServer(t), func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	player := play(t, address, withWiretap())
	spectator := player.invite("spectator")
	player.tolerate("/ws?tab=")
	spectator.tolerate("/ws?tab=")
	player.waitText("#audience", "1 watching")

	player.startAt(middle)
	keys := circling(6)
	player.played(player.record(func() {
		for _, d := range keys {
			player.press(arrows[d])
			player.waitAtRest()
			waitFor(player, `document.querySelector(".tile[style]")`+" === null", true)
		}
	}), keys)
	spectator.expectBoard(player.board())

	blocking.Store(false)
	waitFor(player, "wiretap.frames > 0", true)
	before := player.startAt(middle)
	player.press(kb.ArrowLeft)
	player.expectMove(before, game.Left)
	player.expectSent("a key once sockets work", "left")
}

func TestPlayGoesOnWhereSocketsHang(t *testing.T) {
	t.Parallel()
	address, _ := startFirewall(t, startServer(t), func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	player := play(t, address)
	player.tolerate("/ws?tab=")
	player.move()
}
