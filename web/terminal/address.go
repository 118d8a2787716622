package terminal

import (
	"net/url"
	"regexp"
	"strings"
)

// parseServer returns the origin that a server's address names.
func parseServer(address string) (origin string, ok bool) {
	origin, path, ok := splitAddress(address)
	return origin, ok && path == ""
}

var watchPath = regexp.MustCompile(`^/watch/([\w-]+)$`)

// parseLink takes a spectator link apart.
func parseLink(link string) (origin, secret string, ok bool) {
	origin, path, ok := splitAddress(link)
	match := watchPath.FindStringSubmatch(path)
	if !ok || match == nil {
		return "", "", false
	}
	return origin, match[1], true
}

// splitAddress gives every spelling of an origin the same form, because tokens
// are filed under it. An address without a scheme is taken as http.
func splitAddress(address string) (origin, path string, ok bool) {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.User != nil {
		return "", "", false
	}
	defaultPort, ok := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort), strings.TrimRight(u.Path, "/"), ok
}
