package web

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
)

// A site is a whole server, on a free port and with a database of its own.
type site struct {
	t      testing.TB
	url    string
	config Config
	stop   func()
}

func startSite(t testing.TB, options ...func(*Config)) *site {
	t.Helper()
	s := &site{t: t, config: Config{Addr: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "games.db")}}
	for _, option := range options {
		option(&s.config)
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

func (s *site) start() {
	s.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	s.config.Ready = func(url string) { ready <- url }
	go func() { ended <- Serve(ctx, s.config) }()
	s.stop = func() {
		cancel()
		s.stop = func() {}
		check(s.t, <-ended)
	}
	select {
	case s.url = <-ready:
	case err := <-ended:
		s.t.Fatal(err)
	}
}

func (s *site) restart() {
	s.stop()
	s.config.Addr = strings.TrimPrefix(s.url, "http://")
	s.start()
}

func withoutLimits(c *Config) { c.Unlimited = true }
