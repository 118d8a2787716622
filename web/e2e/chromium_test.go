package e2e

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// lanHost leads to loopback, but the browser treats it as any plain-http site.
const lanHost = "lan.test"

var errNoChromium = errors.New("no browser found: install Chromium, or set CHROMIUM to its path")

// stopChromium ends the browser, if a test has started it.
var stopChromium = func() {}

var startChromium = sync.OnceValues(func() (context.Context, error) {
	path := cmp.Or(os.Getenv("CHROMIUM"), findChromium())
	if path == "" {
		return nil, errNoChromium
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // As root it does not start otherwise.
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		// Each of these starts a process for every window, which no test looks at.
		chromedp.Flag("disable-features",
			"InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,SpareRendererForSitePerProcess"),
		chromedp.Flag("host-resolver-rules",
			"MAP "+lanHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	stopChromium = stop
	browser, _ := chromedp.NewContext(allocator)
	return browser, chromedp.Do(browser)
})

// findChromium prefers the headless shell, which opens a page with less work than the whole browser.
func findChromium() string {
	for _, name := range []string{"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// chromium returns the one browser process that all tests share.
func chromium(tb testing.TB) context.Context {
	tb.Helper()
	if testing.Short() {
		tb.Skip("-short leaves out the browser tests")
	}
	browser, err := startChromium()
	if errors.Is(err, errNoChromium) && os.Getenv("CI") != "true" {
		tb.Skip(err)
	}
	must(tb, err)
	return browser
}
