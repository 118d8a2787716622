package request

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"live2048/templates/ui"
)

// addresses knows where the server can be reached.
type addresses struct {
	Public    string // the origin from --public-url or --domain, if any
	HTTPS     bool   // the server itself speaks it
	Listening netip.AddrPort
}

// ParsePublicURL returns the origin that a URL names, as browsers write it.
func ParsePublicURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" ||
		strings.Trim(u.Path, "/") != "" || u.User != nil || u.RawQuery != "" {
		return "", fmt.Errorf("--public-url %q is not the address of a site: write it like https://2048.example.com, with no path", text)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort), nil
}

// Local returns the URL at which this machine reaches the server.
func (a addresses) Local() string {
	host := a.Listening.Addr().Unmap()
	if host.IsUnspecified() {
		host = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return a.at(host)
}

// OnNetwork returns the URL at which the local network reaches the server, or "" if it cannot.
func (a addresses) OnNetwork() string {
	host, ok := a.Listening.Addr().Unmap(), true
	if host.IsUnspecified() {
		host, ok = networkAddress()
	}
	if !ok || host.IsLoopback() {
		return ""
	}
	return a.at(host)
}

func (a addresses) at(host netip.Addr) string {
	return "http://" + netip.AddrPortFrom(host, a.Listening.Port()).String()
}

func (a addresses) isPublic(origin string) bool { return a.Public != "" && origin == a.Public }

// origin returns the site's address as the sender of r knows it.
func (a addresses) origin(r *http.Request) string {
	if a.Public != "" {
		return a.Public
	}
	return r.URL.Scheme + "://" + r.Host
}

// isSecure reports whether r came by https. With such a public URL it did,
// unless it names another host, as from someone who has gone round the proxy.
func (a addresses) isSecure(r *http.Request) bool {
	return r.URL.Scheme == "https" || a.Public == "https://"+r.Host ||
		(strings.HasPrefix(a.Public, "https:") && isLocalHost(r.Host))
}

// isOwnOrigin reports whether r comes from one of our pages, or from no browser.
func (a addresses) isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	return origin == "" || a.isPublic(origin) || strings.EqualFold(host, r.Host)
}

// share returns the site's address as the sender of r should give it to
// others, and for whom it works.
func (a addresses) share(r *http.Request) ui.Share {
	share := ui.Share{URL: a.origin(r)}
	switch {
	case a.Public != "" || !isLocalHost(r.Host):
		share.Reach = ui.Anyone
	case a.Listening.Addr().IsLoopback():
		share.Reach = ui.Loopback
	default:
		share.Reach = ui.Unconnected
		if network := a.OnNetwork(); network != "" {
			share.URL, share.Reach = network, ui.Network
		}
	}
	return share
}

// isLocalHost reports whether a Host header means "this machine" to whoever reads it.
func isLocalHost(hostPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostPort}).Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// networkAddress returns the address at which the neighbours reach this machine.
func networkAddress() (netip.Addr, bool) {
	interfaces, _ := net.Interfaces() // with none, there is no address
	var best netip.Addr
	bestRank := 0
	for _, in := range interfaces {
		addrs, _ := in.Addrs()
		for _, addr := range addrs {
			prefix, _ := netip.ParsePrefix(addr.String())
			if rank := rankAddress(in, prefix.Addr()); rank > bestRank {
				best, bestRank = prefix.Addr(), rank
			}
		}
	}
	return best, bestRank > 0
}

// rankAddress prefers real networks to those of containers and tunnels, and
// IPv4 to IPv6. It returns 0 for an address that nobody else can use.
func rankAddress(in net.Interface, ip netip.Addr) int {
	if in.Flags&net.FlagRunning == 0 || !ip.IsGlobalUnicast() {
		return 0
	}
	rank := 1
	if ip.Is4() {
		rank++
	}
	for _, virtual := range []string{"docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg"} {
		if strings.HasPrefix(strings.ToLower(in.Name), virtual) {
			return rank
		}
	}
	return rank + 2
}
