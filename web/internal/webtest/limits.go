package webtest

import (
	"context"
	"net/netip"

	"live2048/web/internal/limit"
)

// Addresses from the ranges that are kept for examples.
const (
	Home      = "192.0.2.1"
	Elsewhere = "198.51.100.1"
)

// IPv4Client returns the client at an address.
func IPv4Client(address string) limit.Client {
	return limit.Client(netip.MustParsePrefix(address + "/32"))
}

// AtHome returns a context whose work counts against the home address.
func (b *Bubble) AtHome() context.Context {
	return limit.WithAccount(b.T.Context(), b.Server.Site.Limits.Of(IPv4Client(Home)))
}

// Spend uses up part of the home address's budget, which is quicker than doing the deeds.
func (b *Bubble) Spend(a limit.Action, times int) {
	b.T.Helper()
	Check(b.T, limit.Spend(b.AtHome(), a.Times(times)))
}

// UseUp spends all that the home address has left for an action.
func (b *Bubble) UseUp(a limit.Action) {
	for err := error(nil); err == nil; {
		err = limit.Spend(b.AtHome(), a)
	}
}
