package limit

import (
	"net/http"
	"net/netip"
	"strings"
)

// A Client is an IPv4 address, or the /64 that one IPv6 subscriber holds.
type Client netip.Prefix

// ClientOf returns the sender of a request.
func ClientOf(r *http.Request) Client { return ClientAt(ParseAddr(r.RemoteAddr)) }

// ClientAt returns the client that holds an address.
func ClientAt(addr netip.Addr) Client {
	bits := 32
	if addr.Is6() {
		bits = 64
	}
	prefix, _ := addr.Prefix(bits) // both lengths are in range
	return Client(prefix)
}

// ParseAddr reads an address with or without a port. It returns the zero Addr for anything else.
func ParseAddr(text string) netip.Addr {
	text = strings.TrimSpace(text)
	withPort, err := netip.ParseAddrPort(text)
	addr := withPort.Addr()
	if err != nil {
		addr, _ = netip.ParseAddr(text)
	}
	return addr.Unmap().WithZone("")
}
