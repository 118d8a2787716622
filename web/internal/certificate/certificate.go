// Package certificate obtains and renews a site's TLS certificate from an ACME authority.
package certificate

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
	"golang.org/x/time/rate"

	"live2048/web/internal/fault"
)

// LetsEncrypt is the directory of the default authority.
const LetsEncrypt = certmagic.LetsEncryptProductionCA

// checkEvery is how often the certificate's dates are looked at, which needs no network.
const checkEvery = 5 * time.Second

// Config says which certificate to keep, and how.
type Config struct {
	Domain    string // from ParseDomain
	Directory string // the authority's URL
	Folder    string // for the certificate and the account with the authority
	// The addresses on which the site listens. The authority checks the name through either.
	Secure, Plain *net.TCPAddr
	Log           *slog.Logger
}

// A Keeper keeps one name's certificate valid.
type Keeper struct {
	config Config
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer

	unwritable atomic.Bool // a write has failed, which ends the attempts at a first certificate
	seldom     rate.Sometimes
}

// Open loads the stored certificate, if there is one. The caller must close the keeper.
func Open(ctx context.Context, config Config) (*Keeper, error) {
	if err := checkDirectory(config.Directory); err != nil {
		return nil, err
	}
	if err := makePrivate(config.Folder); err != nil {
		return nil, fmt.Errorf("cannot keep certificates in %s (%w): let this user write there", config.Folder, err)
	}
	k, silent := &Keeper{config: config, seldom: rate.Sometimes{Interval: 10 * time.Minute}}, zap.NewNop() // onEvent logs what an operator needs
	k.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return k.magic, nil },
		RenewCheckInterval: checkEvery, Logger: silent,
	})
	k.magic = certmagic.New(k.cache, certmagic.Config{
		Storage: folder{&certmagic.FileStorage{Path: config.Folder}, k.onUnwritable}, OnEvent: k.onEvent, Logger: silent,
		DisableARI: true, OCSP: certmagic.OCSPConfig{DisableStapling: true}, // it is renewed with a third of its life left
	})
	k.issuer = certmagic.NewACMEIssuer(k.magic, certmagic.ACMEIssuer{
		CA: config.Directory, TestCA: config.Directory, Agreed: true, Logger: silent,
		// Finding these ports in use, the library leaves the challenges to the site.
		ListenHost: hostOf(config.Secure), AltTLSALPNPort: config.Secure.Port, AltHTTPPort: config.Plain.Port,
	})
	k.magic.Issuers = []certmagic.Issuer{k.issuer}
	if _, err := k.magic.CacheManagedCertificate(ctx, config.Domain); err != nil && !errors.Is(err, fs.ErrNotExist) {
		k.Close()
		return nil, fmt.Errorf("cannot read the certificate in %s (%w): delete that folder to get a new one", config.Folder, err)
	}
	return k, nil
}

func hostOf(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return ""
	}
	return addr.IP.String()
}

// Obtain returns once there is a valid certificate, or ctx has ended. After a failure it logs the cause and tries again,
// more and more seldom, since authorities limit the attempts. The site must be serving meanwhile.
func (k *Keeper) Obtain(ctx context.Context) error {
	if k.isValid() {
		return nil
	}
	k.config.Log.Info("asking for a certificate", "domain", k.config.Domain)
	err := k.magic.ManageAsync(ctx, []string{k.config.Domain})
	for err == nil && !k.isValid() && fault.Sleep(ctx, 50*time.Millisecond) {
		if k.unwritable.Swap(false) && fault.Sleep(ctx, checkEvery) {
			err = k.magic.ManageAsync(ctx, []string{k.config.Domain})
		}
	}
	return cmp.Or(err, ctx.Err())
}

func (k *Keeper) isValid() bool {
	return slices.ContainsFunc(k.cache.AllMatchingCertificates(k.config.Domain), func(c certmagic.Certificate) bool { return !c.Expired() })
}

func (k *Keeper) onUnwritable(err error) {
	k.unwritable.Store(true)
	k.seldom.Do(func() {
		k.config.Log.Error("cannot store a certificate, and will try again",
			"cause", fmt.Sprintf("%v: let this user write all of %s, and check that the disk has room", err, k.config.Folder))
	})
}

func (k *Keeper) onEvent(_ context.Context, event string, data map[string]any) error {
	switch err, _ := data["error"].(error); {
	case event == "cert_obtained":
		k.config.Log.Info("obtained a certificate", "domain", k.config.Domain)
	case event != "cert_failed" || errors.Is(err, context.Canceled):
	case k.isValid():
		k.config.Log.Warn("cannot renew the certificate, and will try again while the old one serves", "cause", k.config.explain(err))
	default:
		k.config.Log.Error("cannot get a certificate, and will try again", "cause", k.config.explain(err))
	}
	return nil
}

// TLS returns the settings of a server that shows the certificate to those who ask for its name.
func (k *Keeper) TLS() *tls.Config {
	config := k.magic.TLSConfig()
	config.NextProtos = append([]string{"http/1.1"}, config.NextProtos...)
	return config
}

// AnswerChallenges answers the authority's requests on plain HTTP, and passes all others on.
func (k *Keeper) AnswerChallenges(next http.Handler) http.Handler {
	return k.issuer.HTTPChallengeHandler(next)
}

// Close stops the renewals.
func (k *Keeper) Close() { k.cache.Stop() }
