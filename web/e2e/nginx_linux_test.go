package e2e

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"live2048/game"
	"live2048/web/internal/pgtest"
)

const nginxConnections = 40

// startNginx runs the configuration in web/deploy in front of some servers. It returns its addresses and its folder.
func startNginx(t *testing.T, certificate, key []byte, servers ...*server) (secure, plain, folder string) {
	t.Helper()
	program, folder := installed(t, "nginx"), t.TempDir()
	free := func() net.Listener {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		return listener
	}
	first, second := free(), free()
	secure, plain = first.Addr().String(), second.Addr().String()
	var upstream strings.Builder
	for _, s := range servers {
		fmt.Fprintf(&upstream, "server %s max_fails=0;", s.addr())
	}
	writeIn(t, folder, "fullchain.pem", string(certificate))
	writeIn(t, folder, "privkey.pem", string(key))
	site := deployed(t, "nginx.conf", "listen 443", "listen "+secure, "listen 80", "listen "+plain,
		"server 127.0.0.1:2048 max_fails=0;", upstream.String(), "/etc/letsencrypt/live/2048.example.com", folder, "/var/log/nginx", folder)
	config := writeIn(t, folder, "nginx.conf", `daemon off; master_process off; pid nginx.pid; error_log stderr;
		events { worker_connections `+fmt.Sprint(nginxConnections)+`; }
		http { client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;
		`+site+"}")
	must(t, errors.Join(first.Close(), second.Close()))
	launch(t, exec.Command(program, "-p", folder, "-c", config, "-e", "stderr"))
	eventually(t, func() error { // it writes this once it listens
		_, err := os.Stat(filepath.Join(folder, "nginx.pid"))
		return err
	})
	return secure, plain, folder
}

func TestDeployedNginxCarriesPlay(t *testing.T) {
	occasional(t)
	dead, s := startServer(t), startServer(t, "--trusted-proxies", "127.0.0.1")
	certificate, key := selfSigned(t)
	secure, plain, folder := startNginx(t, certificate, key, dead, s)
	dead.kill()
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(certificate)

	site := "https://" + secure
	player := s.bot().at(&server{url: site})
	player.client.Transport = &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}
	player.header.Set("Origin", site)
	expectWords(t, "the cookie", player.get("/").header.Get("Set-Cookie"), "Secure")
	page := player.post("/games", url.Values{"position": {endless}})
	expectSame(t, "the link", page.watchLink(), site+page.watchPath())

	expectSame(t, "the spectator's page", player.get(page.watchPath()).status, http.StatusOK)
	player.dial(page.watchPath() + "/ws").waitShown(player.dial("/ws").play(3))

	zipped, err := player.upload(bytes.NewReader(paddedZip(t, 20<<20)))
	must(t, err)
	expectWords(t, "the answer to a large zip file", zipped, "1 game imported.")

	visitor := s.bot().at(&server{url: "http://" + plain})
	visitor.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	expectSame(t, "where plain HTTP leads", visitor.get("/lobby").header.Get("Location"), "https://127.0.0.1/lobby")

	// Out of connections, nginx raises an alert, which may quote the request.
	for range nginxConnections {
		if conn, _, err := player.dialer().Dial("wss://"+secure+page.watchPath()+"/ws", player.header); err == nil {
			t.Cleanup(func() { _ = conn.Close() })
		}
	}

	logs := filesIn(t, folder)
	expectWords(t, "the access log", logs["live2048.log"], "GET 200")
	if text := logs["live2048.log"] + logs["error.log"]; strings.Contains(text, "/watch/") || strings.Contains(text, "[alert]") {
		t.Errorf("nginx has logged a spectator link, or an alert:\n%s", text)
	}
}

func TestDeployedServersPlayARepeatedKeyOnce(t *testing.T) {
	occasional(t)
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	t.Cleanup(instance.Remove)
	first, second := serveTogether(t, instance.NewDatabase(t))
	certificate, key := selfSigned(t)
	secure, _, _ := startNginx(t, certificate, key, first, second)

	// In front of nginx stands a firewall that refuses sockets, and can lose the answer to a key.
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: secure})
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(certificate)
	proxy.Transport = &http.Transport{TLSClientConfig: trust}
	var losing atomic.Bool
	firewall := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		switch {
		case r.Header.Get("Upgrade") != "":
			refuse(w, r)
		case bytes.Contains(body, []byte("do=left")) && losing.Swap(false):
			proxy.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(firewall.Close)

	player := play(t, firewall.URL)
	player.tolerateOutage()
	before := player.startAt(middle) // where left moves twice
	losing.Store(true)
	player.press(kb.ArrowLeft)
	player.waitText("#notice", "Check the board")
	player.waitOnline()
	player.expectMove(before, game.Left)
	for range 6 {
		player.move()
	}
}
