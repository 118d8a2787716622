package web

import (
	"context"
	"net/netip"

	"live2048/web/internal/limit"
)

// Addresses from the ranges that are kept for examples.
const (
	home      = "192.0.2.1"
	elsewhere = "198.51.100.1"
)

func ipv4Client(address string) limit.Client {
	return limit.Client(netip.MustParsePrefix(address + "/32"))
}

// atHome returns a context whose work counts against the home address.
func (b *bubble) atHome() context.Context {
	return limit.WithAccount(b.t.Context(), b.server.site.limits.Of(ipv4Client(home)))
}

// spend uses up part of the home address's budget, which is quicker than doing the deeds.
func (b *bubble) spend(a limit.Action, times int) {
	b.t.Helper()
	check(b.t, limit.Spend(b.atHome(), a.Times(times)))
}

// useUp spends all that the home address has left for an action.
func (b *bubble) useUp(a limit.Action) {
	for err := error(nil); err == nil; {
		err = limit.Spend(b.atHome(), a)
	}
}
