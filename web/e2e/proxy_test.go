package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestForwardedHeadersCountOnlyFromTrustedProxies(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		flags   []string
		trusted bool
	}{
		"an address":     {[]string{"--trusted-proxies", "127.0.0.1"}, true},
		"a list":         {[]string{"--trusted-proxies", "::1,127.0.0.0/8"}, true},
		"another's list": {[]string{"--trusted-proxies", "192.0.2.0/24"}, false},
		"no flag":        {nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t, append(test.flags, "--log-level", "debug")...)
			visitor := s.bot()
			visitor.header = http.Header{
				"X-Forwarded-For": {"192.0.2.9, 203.0.113.7"}, "X-Forwarded-Proto": {"https"}, "X-Forwarded-Host": {"2048.example"},
			}
			client, site, formStatus := "203.0.113.7", "https://2048.example", http.StatusBadRequest
			if !test.trusted {
				client, site, formStatus = "127.0.0.1", s.url, http.StatusForbidden
			}

			page := visitor.get("/")
			cookie, err := http.ParseSetCookie(page.header.Get("Set-Cookie"))
			must(t, err)
			expectSame(t, "the cookie's Secure", cookie.Secure, test.trusted)
			expectSame(t, "the link", page.watchLink(), site+page.watchPath())
			expectSame(t, "the client", s.waitLogged(`client=(\S+)`), client)

			visitor.header.Set("Origin", "https://2048.example")
			expectSame(t, "the status of a wrong form", visitor.post("/games", url.Values{"size": {"1"}}).status, formStatus)
			_, err = visitor.connect(page.watchPath() + "/ws")
			expectSame(t, "whether the socket opens", err == nil, test.trusted)

			s.waitLogged(`route=/watch/:link/ws`)
			warnings := map[bool]int{false: 1}[test.trusted]
			expectSame(t, "the number of warnings", strings.Count(s.stderr.String(), "--trusted-proxies"), warnings)
		})
	}
}

func TestABadProxyAddressIsRefused(t *testing.T) {
	t.Parallel()
	expectRefusal(t, command(t, "--addr", "127.0.0.1:0", "--trusted-proxies", "127.0.0.1,nginx"), "--trusted-proxies", `"nginx"`)
}
