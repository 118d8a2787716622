package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/a-h/templ"

	"live2048/templates/advice"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// smokeSteps cover what browsers do differently. All else is tested in Chromium alone.
var smokeSteps = []struct {
	name string
	run  func(smokePage, *server)
}{
	{"play", smokePlay},
	{"dialog", smokeDialog},
	{"copy on plain http", smokeCopyOnPlainHTTP},
	{"back after deleting everything", smokeBackAfterDeleting},
	{"leave a pending review", smokeLeavePendingReview},
	{"outage", smokeOutage},
}

func TestFirefox(t *testing.T) {
	occasional(t)
	testSmoke(t, startFirefox)
}

func TestWebKit(t *testing.T) {
	occasional(t)
	testSmoke(t, startWebKit)
}

// testSmoke takes one browser through the steps, each with a server of its own.
// With -artifacts it keeps a screenshot of how each step ended.
func testSmoke(t *testing.T, start func(t *testing.T, proxy string) webDriver) {
	driver := start(t, startLANProxy(t))
	for _, step := range smokeSteps {
		t.Run(step.name, func(t *testing.T) {
			p := smokePage{t, driver}
			defer p.finish()
			step.run(p, startServer(t))
		})
	}
}

// backgroundAlpha returns the JavaScript for the opacity of an element's background colour, from
// 0 to 255. Painting the colour spares reading each of the ways in which browsers write one.
func backgroundAlpha(selector string) string {
	return `((canvas) => {
		canvas.fillStyle = ` + style(selector, "backgroundColor") + `;
		canvas.fillRect(0, 0, 1, 1);
		return canvas.getImageData(0, 0, 1, 1).data[3];
	})(document.createElement("canvas").getContext("2d", { willReadFrequently: true }))`
}

func smokePlay(p smokePage, s *server) {
	shown := p.play(s.url)
	p.waitFor(`[...`+element("#board")+`.children].every((tile) => tile.offsetWidth > 20 && tile.offsetHeight > 20)`, true)
	p.waitFor(backgroundAlpha(".stage")+" > 0", true)

	shown = p.move(p.move(shown))
	d := shown.openDirection(p.t)
	p.drag(p.centreOf(".stage").towards(d)...)
	shown = p.expectMove(shown, d)

	p.leaveBy(func() { p.do(driverReload, jsonObject{}) })
	p.waitOnline()
	p.waitBoard(fmt.Sprintf("%+v", shown), func(got board) bool { return got == shown })
}

func smokeDialog(p smokePage, s *server) {
	const menu = "#menu-dialog"
	p.play(s.url)
	p.click(".controls [data-dialog=menu-dialog]")
	p.waitFor(element(menu)+".open", true)
	p.waitFor(backgroundAlpha(menu)+" === 255", true)

	p.centreOf(menu) // waits until it has come to rest
	p.drag(spot{3, 3})
	p.waitFor(element(menu)+".open", false)
}

func smokeCopyOnPlainHTTP(p smokePage, s *server) {
	const button = "#share-dialog [data-copy]"
	p.play(s.lanURL())
	p.waitFor("isSecureContext", false)
	p.click(".controls [data-dialog=share-dialog]")

	// The answer goes again after a moment, which a busy machine could miss.
	p.run(`((button) => new MutationObserver(() => { button.dataset.firstSaid ??= button.textContent.trim(); })
		.observe(button, { childList: true, characterData: true, subtree: true }))(` + element(button) + ")")
	p.click(button)
	p.waitFor(element(button)+".dataset.firstSaid", "Copied")

	link := p.text(element("#watch-link") + ".href")
	p.navigate("data:text/html,<textarea></textarea>")
	p.click("textarea")
	p.press(driverControlKey, "v")
	p.waitFor(element("textarea")+".value", link)
}

func smokeBackAfterDeleting(p smokePage, s *server) {
	const form = `form[action="/history/delete"]`
	deleted := p.move(p.play(s.url))
	p.navigate(s.url + "/profile")
	p.click("details:has(" + form + ") summary")
	p.leaveBy(func() { p.click(form + " button") })

	p.do(driverBack, jsonObject{}) // to the form
	p.do(driverBack, jsonObject{})
	fresh := p.waitBoard("a game other than "+deleted.Game, func(got board) bool { return got.Game != deleted.Game })
	p.waitOnline()
	p.move(fresh)
}

func smokeLeavePendingReview(p smokePage, s *server) {
	review, polled := startEndlessReview(p.t, s)
	p.navigate(review)
	eventually(p.t, func() error {
		if !polled.Load() {
			return fmt.Errorf("%s does not ask for its progress", review)
		}
		return nil
	})
	p.click("a.home")
	p.waitFor("location.pathname", "/")
	p.waitOnline()
}

// startEndlessReview serves s at another URL, with a review that stays pending. The page's request
// for its progress is held, so it is under way whenever the page is left.
func startEndlessReview(t *testing.T, s *server) (review string, polled *atomic.Bool) {
	t.Helper()
	const (
		path = "/games/endless/review"
		// homeDelay stands for a network. It gives the page that is being left the time to interfere.
		homeDelay = 300 * time.Millisecond
	)
	target, err := url.Parse(s.url)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	pending := templ.Handler(advice.ReviewPendingPage(ui.Page{Language: i18n.English}, 0, 0),
		templ.WithStatus(http.StatusAccepted))
	polled = new(atomic.Bool)

	routes := http.NewServeMux()
	routes.Handle("/", proxy)
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(homeDelay)
		proxy.ServeHTTP(w, r)
	})
	routes.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Accept"), "text/html") {
			polled.Store(true)
			select {
			case <-r.Context().Done():
			case <-t.Context().Done():
			}
		}
		w.Header().Set("Cache-Control", "no-store")
		pending.ServeHTTP(w, r)
	})
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	return site.URL + path, polled
}

func smokeOutage(p smokePage, s *server) {
	network := startRelay(p.t, s)
	shown := p.move(p.play(network.url))
	network.cut()
	p.waitFor(`document.body.dataset.connection === "online"`, false)
	network.restore()
	p.waitOnline()
	p.move(shown)
}
