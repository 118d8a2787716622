package e2e

import (
	"context"
	"net/http"
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// play opens the game at url as a new player, and waits for the page's socket.
func play(tb testing.TB, url string, options ...pageOption) *page {
	tb.Helper()
	p := visit(tb, "player", url, options...)
	p.waitOnline()
	return p
}

// invite opens the player's link as a new person, and waits for that page's socket.
func (p *page) invite(name string, options ...pageOption) *page {
	p.tb.Helper()
	spectator := visit(p.tb, name, p.watchLink(), options...)
	spectator.waitOnline()
	return spectator
}

// asBot returns the page's person as a bot, which plays a long game much faster than a page.
func (p *page) asBot() *bot {
	p.tb.Helper()
	site, err := url.Parse(read[string](p, "location.origin"))
	must(p.tb, err)
	stored, err := run(p, func(ctx context.Context, target *chromedp.Target) (network.GetCookiesResult, error) {
		return cdp.Call(ctx, target, network.GetCookies, network.GetCookiesParams{})
	})
	must(p.tb, err)
	b := (&server{process: &process{tb: p.tb}, url: site.String()}).bot()
	for _, cookie := range stored.Cookies {
		b.client.Jar.SetCookies(site, []*http.Cookie{{Name: cookie.Name, Value: cookie.Value}})
	}
	return b
}

func (p *page) watchLink() string {
	p.tb.Helper()
	return read[string](p, element("#watch-link")+".href")
}

// startAt begins a game at a position, without the dialog.
func (p *page) startAt(position string) board {
	p.tb.Helper()
	before := p.board()
	waitFor(p, `fetch("/games", { method: "POST", body: new URLSearchParams({ position: "`+position+`" }) })
		.then((response) => response.status)`, 200)
	return p.expectNewGame(before)
}

// openDialog clicks the page's control for the named dialog.
func (p *page) openDialog(name string) {
	p.tb.Helper()
	p.click(".controls [data-dialog=" + name + "-dialog]")
	p.waitVisible("#" + name + "-dialog")
}

func (p *page) waitOnline() {
	p.tb.Helper()
	waitFor(p, "document.body.dataset.connection", "online")
	p.waitHidden("#connection")
}

func (p *page) waitOffline() {
	p.tb.Helper()
	p.waitText("#connection", "Offline")
}

// tolerateOutage lets pass what the browser logs while it cannot reach the server.
func (p *page) tolerateOutage() {
	p.tolerate("Failed to load resource: net::ERR_")
	// A failed socket, or the plain request that asks why: a server that is back answers it with 400.
	p.tolerate("/ws?tab=")
}
