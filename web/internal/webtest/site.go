// Package webtest starts whole servers for tests, and visits them as a browser without scripts would.
package webtest

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"live2048/web"
	"live2048/web/internal/store/storetest"
)

// A Site is a whole server, on a free port and with a database of its own.
type Site struct {
	T      testing.TB
	URL    string
	Config web.Config
	Stop   func()
}

// Start starts a server that stops with the test.
func Start(t testing.TB, options ...func(*web.Config)) *Site {
	t.Helper()
	s := &Site{T: t, Config: web.Config{Addr: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "games.db"), NewSeed: storetest.Seeds(t)}}
	for _, option := range options {
		option(&s.Config)
	}
	s.Start()
	t.Cleanup(func() { s.Stop() })
	return s
}

// Start starts the server, also after Stop.
func (s *Site) Start() {
	s.T.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	s.Config.Ready = func(urls web.URLs) { ready <- urls.Own }
	go func() { ended <- web.Serve(ctx, s.Config) }()
	s.Stop = func() {
		cancel()
		s.Stop = func() {}
		Check(s.T, <-ended)
	}
	select {
	case s.URL = <-ready:
	case err := <-ended:
		s.T.Fatal(err)
	}
}

// Restart stops the server, and starts it at the same address.
func (s *Site) Restart() {
	s.Stop()
	s.Config.Addr = strings.TrimPrefix(s.URL, "http://")
	s.Start()
}

// WithoutLimits is an option of Start.
func WithoutLimits(c *web.Config) { c.Unlimited = true }
