package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"path/filepath"

	"live2048/web/internal/certificate"
	"live2048/web/internal/limit"
	"live2048/web/internal/request"
	"live2048/web/internal/store/db"
)

// LetsEncrypt is the default ACMEDirectory.
const LetsEncrypt = certificate.LetsEncrypt

// HTTPS holds the settings of a server that has a name and a certificate of its own.
type HTTPS struct {
	Domain        string // empty for plain HTTP
	HTTPAddr      string // where plain HTTP is redirected from
	ACMEDirectory string // the authority, whose terms are accepted
}

// secure makes the server speak HTTPS. Requests on plain are redirected.
func (s *Server) secure(ctx context.Context, plain net.Listener) error {
	domain, err := certificate.ParseDomain(s.config.Domain)
	if err != nil {
		return err
	}
	folder := filepath.Dir(s.config.DB)
	if db.IsURL(s.config.DB) {
		if folder, err = DataDir(); err != nil {
			return errors.New("cannot find a folder for the certificate, as no home folder is set: set XDG_DATA_HOME")
		}
	}
	_, port, _ := net.SplitHostPort(s.listener.Addr().String()) // a listener's address has one
	origin, _ := request.ParsePublicURL("https://" + net.JoinHostPort(domain, port))
	s.Site.Addresses.Public, s.Site.Addresses.HTTPS, s.plain = cmp.Or(s.Site.Addresses.Public, origin), true, plain
	s.keeper, err = certificate.Open(ctx, certificate.Config{
		Domain: domain, Directory: s.config.ACMEDirectory, Folder: filepath.Join(folder, "certificates"),
		Secure: s.listener.Addr().(*net.TCPAddr), Plain: plain.Addr().(*net.TCPAddr), Log: s.log,
	})
	return err
}

// redirectToHTTPS serves plain HTTP until ctx ends.
func (s *Server) redirectToHTTPS(ctx context.Context) error {
	site := s.httpServer(s.keeper.AnswerChallenges(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		//nolint:gosec // only the path is the request's
		http.Redirect(w, r, s.Site.Addresses.Public+request.LocalPath(r.URL.RequestURI()), http.StatusPermanentRedirect)
	})))
	context.AfterFunc(ctx, func() { _ = site.Close() }) // its answers take no time
	return serveUntilClosed(site, limit.CountHeaders(s.plain, nil))
}
