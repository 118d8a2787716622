package e2e

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"testing"
)

// startLANProxy serves as a browser's proxy, at the HOST:PORT that it returns. It leads lanHost to
// loopback and refuses every other name, so nothing that the browser asks for leaves the machine.
func startLANProxy(t *testing.T) string {
	t.Helper()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		port, onLAN := strings.CutPrefix(r.Host, lanHost+":")
		target := net.JoinHostPort("127.0.0.1", port)
		switch {
		case !onLAN:
			t.Logf("refused the browser's request for %s", r.Host)
			w.WriteHeader(http.StatusForbidden)
		case r.Method == http.MethodConnect:
			tunnel(w, target)
		default:
			forward := httputil.ReverseProxy{Rewrite: func(p *httputil.ProxyRequest) {
				p.Out.URL.Scheme, p.Out.URL.Host = "http", target // WebKit asks for ws: URLs too.
			}}
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	return proxy.Listener.Addr().String()
}

// tunnel answers CONNECT, with which Firefox opens a websocket through a proxy.
func tunnel(w http.ResponseWriter, target string) {
	server, err := net.Dial("tcp", target)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close()
	browser, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	// Any error means that one end has gone, which ends the tunnel.
	go func() {
		defer browser.Close()
		_, _ = io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n")
		_, _ = io.Copy(browser, server)
	}()
	_, _ = io.Copy(server, buffered)
}
