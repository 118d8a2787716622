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

// startFirewall serves s at another URL. While blocking is set, block deals with the requests that match.
func startFirewall(t *testing.T, s *server, match func(*http.Request) bool, block http.HandlerFunc) (address string, blocking *atomic.Bool) {
	t.Helper()
	target, err := url.Parse(s.url)
	must(t, err)
	proxy, blocking := httputil.NewSingleHostReverseProxy(target), new(atomic.Bool)
	blocking.Store(true)
	firewall := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if blocking.Load() && match(r) {
			block(w, r)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(firewall.Close)
	return firewall.URL, blocking
}

func isSocket(r *http.Request) bool { return r.Header.Get("Upgrade") != "" }

func refuse(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestPlayGoesOnWhereSocketsAreRefused(t *testing.T) {
	t.Parallel()
	address, blocking := startFirewall(t, startServer(t), isSocket, refuse)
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
	address, _ := startFirewall(t, startServer(t), isSocket, hang)
	player := visit(t, "player", address)
	player.tolerate("/ws?tab=")
	player.move() // before the page has any connection
	player.waitOnline()
	player.move()
}

func TestRacerHearsOfTheStartWhereSocketsAreBlocked(t *testing.T) {
	t.Parallel()
	for name, block := range map[string]http.HandlerFunc{"refused": refuse, "hanging": hang} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t)
			address, _ := startFirewall(t, s, isSocket, block)
			racer := visit(t, "racer", address+"/learn")
			racer.tolerate("/ws?tab=")
			race := racer.hostRace()
			s.bot().inRace(race, "join")
			racer.visitPath("/learn")
			racer.waitVisible(raceBanner + ":not([data-started]) a")

			waitFor(racer, `fetch("`+race+`/start", { method: "POST" }).then((response) => response.status)`, 200)
			racer.waitVisible(raceBanner + "[data-started] a")
		})
	}
}
