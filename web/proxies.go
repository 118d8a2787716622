package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"
)

// proxies are the peers whose X-Forwarded headers are believed.
type proxies []netip.Prefix

func parseProxies(list []string) (proxies, error) {
	var trusted proxies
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

func (p proxies) trust(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(addr) })
}

func peerOf(r *http.Request) netip.Addr { return parseHop(r.RemoteAddr) }

// parseHop reads an address with or without a port. It returns the zero Addr for anything else.
func parseHop(text string) netip.Addr {
	text = strings.TrimSpace(text)
	hop, err := netip.ParseAddrPort(text)
	addr := hop.Addr()
	if err != nil {
		addr, _ = netip.ParseAddr(text)
	}
	return addr.Unmap().WithZone("")
}

// unwrap makes a request from a proxy look as its client sent it.
func (p proxies) unwrap(r *http.Request) {
	// Each proxy appends its peer. What stands before the first stranger is that stranger's word.
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		addr := parseHop(hop)
		if !addr.IsValid() {
			break
		}
		r.RemoteAddr = addr.String()
		if !p.trust(addr) {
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

// unwrapProxied must come before anything that reads a request's address, host or scheme.
func (s *server) unwrapProxied() echo.MiddlewareFunc {
	var warning sync.Once
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			r.URL.Scheme = "http"
			if peer := peerOf(r); s.proxies.trust(peer) {
				s.proxies.unwrap(r)
			} else if r.Header.Get("X-Forwarded-For") != "" {
				warning.Do(func() {
					s.log.Warn("ignoring X-Forwarded headers: if this peer is your proxy, name it in --trusted-proxies", "peer", peer)
				})
			}
			return next(c)
		}
	}
}
