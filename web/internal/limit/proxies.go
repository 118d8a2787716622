package limit

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the peers whose X-Forwarded headers are believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and ranges.
func ParseProxies(list []string) (Proxies, error) {
	var trusted Proxies
	for _, text := range list {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if addr, addrErr := netip.ParseAddr(strings.TrimSpace(text)); addrErr == nil {
			prefix, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an address or a range: write it like 127.0.0.1 or 10.0.0.0/8", text)
		}
		trusted = append(trusted, prefix)
	}
	return trusted, nil
}

// Trust reports whether an address is one of the proxies.
func (p Proxies) Trust(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
}

// Unwrap makes a request from a proxy look as its client sent it.
func (p Proxies) Unwrap(r *http.Request) {
	// Each proxy appends its peer. Anything before the last untrusted address may be forged.
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		addr := ParseAddr(hop)
		if !addr.IsValid() {
			break
		}
		r.RemoteAddr = addr.String()
		if !p.Trust(addr) {
			break
		}
	}
	first := func(header string) string {
		value, _, _ := strings.Cut(r.Header.Get(header), ",")
		return strings.TrimSpace(value)
	}
	if host := first("X-Forwarded-Host"); host != "" {
		r.Host = host
	}
	if first("X-Forwarded-Proto") == "https" {
		r.URL.Scheme = "https"
	}
}
