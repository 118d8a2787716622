package certificate

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/mholt/acmez/v3/acme"
	"golang.org/x/net/idna"

	"live2048/web/internal/plain"
)

// ParseDomain returns a host name as it stands in a certificate.
func ParseDomain(text string) (string, error) {
	name, err := idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true)).ToASCII(strings.TrimSuffix(strings.TrimSpace(text), "."))
	if _, notIP := netip.ParseAddr(name); err != nil || notIP == nil || !strings.Contains(strings.Trim(name, "."), ".") {
		return "", fmt.Errorf("--domain %q is not a site's name: write it like play.example.org, with no https://, port or path", text)
	}
	return name, nil
}

func checkDirectory(text string) error {
	if u, err := url.Parse(text); err != nil || u.Host == "" || u.Scheme != "https" {
		return fmt.Errorf("--acme-directory %q is not an https address: write it like %s", text, LetsEncrypt)
	}
	return nil
}

// explain names the cause of a failed order, and the remedy.
func (c *Config) explain(err error) string {
	refusal, answered := errors.AsType[acme.Problem](err)
	detail := strings.Join(strings.Fields(plain.Lines(refusal.Detail)), " ")
	if _, distrusted := errors.AsType[*tls.CertificateVerificationError](err); distrusted {
		return fmt.Sprintf("this machine does not trust the authority at %s: install its root certificate, or name that file in SSL_CERT_FILE", c.Directory)
	}
	if !answered || refusal.Status >= 500 {
		return fmt.Sprintf("the authority at %s does not answer (%v): check that this machine can reach it, or wait until it is back", c.Directory, rootOf(err))
	}
	switch _, checkFailed := refusal.Resource.(acme.Authorization); {
	case checkFailed && refusal.Type != acme.ProblemTypeCAA:
		return fmt.Sprintf("%s does not lead to this server (%s): point its DNS records at this machine, and open ports 80 and 443", c.Domain, detail)
	case refusal.Type == acme.ProblemTypeRateLimited:
		return fmt.Sprintf("the authority has had too many requests (%s): wait, and keep %s across restarts", detail, c.Folder)
	default:
		return fmt.Sprintf("the authority refuses %s (%s): check --domain, or name another authority with --acme-directory", c.Domain, detail)
	}
}

func rootOf(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
