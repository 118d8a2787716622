// Package web is the live2048 server. It builds the parts, and adds the routes of each feature.
package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"time"

	"live2048/game"
	"live2048/web/internal/plain"
)

// Config holds the settings of a server.
type Config struct {
	HTTPS
	Backups
	Addr      string     // where to listen; port 0 picks a free one
	Contact   string     // how to reach the operator, for the About page
	DB        string     // the database
	PublicURL string     // the address that shared links carry; empty takes it from the request
	Rules     game.Rules // of a player's first game
	Unlimited bool       // lifts the limits on each address, the quota for imports, and the check of a ranked game's pace
	// TrustedProxies lists the addresses and ranges whose X-Forwarded headers are believed.
	TrustedProxies []string
	// MetricsAddr, if not empty, is where metrics and profiles are served.
	MetricsAddr string
	// Log, if not nil, takes the server's log.
	Log *slog.Logger
	// Now, if not nil, takes the place of the system's clock.
	Now func() time.Time
	// NewSeed, if not nil, draws the seed of each game. It is for tests: whoever knows a seed knows the tiles to come.
	NewSeed func() game.Seed
	// Ready, if not nil, is called once the server accepts connections, and has its certificate.
	Ready func(URLs)
}

// URLs tells where a server is reached.
type URLs struct {
	Own     string // from this machine
	Network string // from the local network, or empty if the server has no address there
}

// Serve runs a server until ctx ends, and then stops it in good order. An
// error that prevents the start is one line that names the cause and the remedy.
func Serve(ctx context.Context, config Config) error {
	listener, err := listen(ctx, config.Addr, "--addr")
	if err != nil {
		return err
	}
	defer listener.Close()

	var private, plain net.Listener
	if config.MetricsAddr != "" {
		if private, err = listen(ctx, config.MetricsAddr, "--metrics-addr"); err != nil {
			return err
		}
		defer private.Close()
	}

	s, err := newServer(config, listener)
	if err != nil {
		return err
	}
	if config.Domain != "" {
		if plain, err = listen(ctx, config.HTTPAddr, "--http-addr"); err != nil {
			return err
		}
		defer plain.Close()
		if err = s.secure(ctx, plain); err != nil {
			return err
		}
		defer s.keeper.Close()
	}
	if err = s.open(ctx, config.DB); err != nil {
		return err
	}
	if private != nil {
		s.log.Info("serving metrics", "url", "http://"+private.Addr().String()+"/metrics")
		inside := &http.Server{Handler: s.metrics.handler(), ReadHeaderTimeout: headerTime}
		defer inside.Close()
		go s.faults.Guard("serve metrics", func() error { return serveUntilClosed(inside, private) })
	}
	return s.Run(ctx)
}

// announce calls Config.Ready.
func (s *Server) announce(ctx context.Context) error {
	urls := URLs{s.Site.Addresses.Local(), s.Site.Addresses.OnNetwork()}
	if s.keeper != nil {
		if err := s.keeper.Obtain(ctx); err != nil {
			return err
		}
		urls = URLs{Own: s.Site.Addresses.Public}
	}
	if s.config.Ready != nil {
		s.config.Ready(urls)
	}
	return nil
}

func serveUntilClosed(site *http.Server, listener net.Listener) error {
	if err := site.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func listen(ctx context.Context, addr, flag string) (net.Listener, error) {
	config := net.ListenConfig{KeepAlive: -1} // sockets have pings, and requests have timeouts
	listener, err := config.Listen(ctx, "tcp", addr)
	if err == nil {
		return listener, nil
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		err = operation.Err // without the address, which the message has already
	}
	remedy := "free that port"
	if errors.Is(err, fs.ErrPermission) {
		remedy = "give live2048 the right to that port (on Linux: sudo setcap cap_net_bind_service=+ep live2048)"
	}
	return nil, fmt.Errorf("cannot listen on %s (%w): %s, or name another HOST:PORT with %s", addr, err, remedy, flag)
}

// Printable returns an error's text without the control and direction characters that it may quote.
func Printable(err error) string { return plain.Lines(err.Error()) }
