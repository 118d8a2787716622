package e2e

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// A download is one response, as it went to the browser.
type download struct {
	path, caching string
	bytes         int // of the body, as it was encoded
}

// startMeter serves s at another URL. take returns the downloads since it was last called, also
// those that a page cannot see, such as its icons.
func startMeter(t *testing.T, s *server) (address string, take func() []download) {
	t.Helper()
	target, err := url.Parse(s.url)
	must(t, err)
	var (
		mu        sync.Mutex
		downloads []download
	)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = func(r *http.Response) error {
		if r.StatusCode == http.StatusSwitchingProtocols {
			return nil
		}
		defer r.Body.Close()
		body, err := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		mu.Lock()
		defer mu.Unlock()
		downloads = append(downloads, download{r.Request.URL.Path, r.Header.Get("Cache-Control"), len(body)})
		return err
	}
	meter := httptest.NewServer(proxy)
	t.Cleanup(meter.Close)
	return meter.URL, func() (taken []download) {
		mu.Lock()
		defer mu.Unlock()
		taken, downloads = downloads, nil
		return taken
	}
}

func TestFirstLoadIsSmallAndKept(t *testing.T) {
	t.Parallel()
	address, take := startMeter(t, startServer(t))
	player := play(t, address)
	player.move()
	waitFor(player, `navigator.serviceWorker.ready.then(({ active }) => active.state)`, "activated")
	// A browser without a window does not ask for these by itself.
	read[any](player, `Promise.all([...document.querySelectorAll("[rel=icon], [rel=manifest]")].map((link) => fetch(link.href)))`)

	hashed := regexp.MustCompile(`^/static/[0-9a-f]{12}/`)
	total, kept := 0, map[string]bool{}
	for _, d := range take() {
		total += d.bytes
		if slices.Contains([]string{"/", "/manifest.webmanifest", "/worker.js", "/offline"}, d.path) {
			continue
		}
		if !hashed.MatchString(d.path) || !strings.Contains(d.caching, "immutable") {
			t.Errorf("%s has Cache-Control %q, want a hashed path that is immutable", d.path, d.caching)
		}
		kept[d.path] = true
	}
	t.Logf("the first load is %d bytes, with %d assets", total, len(kept))
	if len(kept) == 0 || total > 30_000 {
		t.Error("want some assets, and at most 30,000 bytes")
	}

	player.navigate(address)
	player.waitOnline()
	for _, d := range take() {
		if kept[d.path] {
			t.Errorf("the second visit fetched %s again", d.path)
		}
	}
}

func TestNothingShiftsWhileLoading(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startServer(t))
	network.setRoundTrip(60 * time.Millisecond) // The font, the scripts and the first frame arrive apart.
	for name, viewport := range map[string]pageOption{"laptop": withViewport(1280, 720), "phone": withViewport(360, 640)} {
		player := play(t, network.url, viewport)
		shifted := read[[]string](player, `(async () => {
			await document.fonts.ready;
			await new Promise(requestAnimationFrame);
			await new Promise(requestAnimationFrame);
			const observer = new PerformanceObserver(() => {});
			observer.observe({ type: "layout-shift", buffered: true });
			return observer.takeRecords().map((shift) => shift.sources.map(({ node }) => node?.nodeName).join());
		})()`)
		if len(shifted) > 0 {
			t.Errorf("on a %s these shifted: %q", name, shifted)
		}
	}
}
