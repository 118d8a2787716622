package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// domain is the only name that the authority's name server knows. It leads to loopback.
const domain = "play.example.test"

// An authority is Pebble, the test server of Let's Encrypt, on loopback.
type authority struct {
	secure, plain string // the addresses at which it looks for the site
	directory     string
	rootFile      string         // for trusting the authority itself
	roots         *x509.CertPool // for trusting its certificates
	orders        atomic.Int32
	down          atomic.Bool
}

// hurryPebble turns off the delays and refusals with which Pebble tries its clients.
var hurryPebble = sync.OnceFunc(func() {
	for name, value := range map[string]string{"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"} {
		_ = os.Setenv(name, value) // the names are valid
	}
})

// startAuthority serves until the test ends. Its certificates last for a given time.
func startAuthority(t *testing.T, life time.Duration) *authority {
	t.Helper()
	hurryPebble()
	securePort, plainPort := freePort(), freePort()
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	signer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(life.Seconds())}})
	front := wfe.New(quiet, store, va.New(quiet, plainPort, securePort, false, startNameServer(t), store), signer, []string{"test"}, false, false, 0, 0)
	a := &authority{secure: "127.0.0.1:" + strconv.Itoa(securePort), plain: "127.0.0.1:" + strconv.Itoa(plainPort), roots: x509.NewCertPool()}
	handler := front.Handler()
	api := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if a.down.Load() {
			panic(http.ErrAbortHandler)
		}
		if r.URL.Path == "/order-plz" {
			a.orders.Add(1)
		}
		handler.ServeHTTP(w, r)
	}))
	api.Config.ErrorLog = quiet
	api.StartTLS()
	t.Cleanup(api.Close)
	a.directory = api.URL + wfe.DirectoryPath
	a.rootFile = writeIn(t, t.TempDir(), "root.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: api.Certificate().Raw})))
	a.roots.AddCert(signer.GetRootCert(0).Cert)
	return a
}

var portsGiven atomic.Int32

// freePort returns a port from below those that the system hands out, so that no other test takes it meanwhile.
func freePort() int {
	for {
		port := 10_000 + (os.Getpid()*100+int(portsGiven.Add(1)))%20_000
		if listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)); err == nil && listener.Close() == nil {
			return port
		}
	}
}

func startNameServer(t *testing.T) (addr string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		_ = dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) { // until the listener closes
			reply := new(dns.Msg).SetReply(query)
			if q := query.Question[0]; q.Name == domain+"." && q.Qtype == dns.TypeA {
				reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: q.Name, Rrtype: q.Qtype, Class: q.Qclass}, A: net.IPv4(127, 0, 0, 1)}}
			}
			_ = w.WriteMsg(reply) // the authority then fails, and the test with it
		}))
	}()
	return listener.Addr().String()
}

// settings are the variables of a server that gets its certificate here.
func (a *authority) settings() []string {
	return []string{
		"LIVE2048_DOMAIN=" + domain, "LIVE2048_ADDR=" + a.secure, "LIVE2048_HTTP_ADDR=" + a.plain,
		"LIVE2048_ACME_DIRECTORY=" + a.directory, "SSL_CERT_FILE=" + a.rootFile,
	}
}

// visitor returns a bot that trusts the authority's certificates, and finds the domain on loopback.
func (a *authority) visitor(s *server) *bot {
	b := s.bot()
	b.client.Transport = &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: a.roots},
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, a.secure)
		},
	}
	return b
}

// shown returns the serial number of the valid certificate that the site shows for a name.
func (a *authority) shown(name string) (string, error) {
	conn, err := tls.Dial("tcp", a.secure, &tls.Config{RootCAs: a.roots, ServerName: name})
	if err != nil {
		return "", err
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String(), nil
}
