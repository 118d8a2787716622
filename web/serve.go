// Package web is the live2048 server: its routes, identities, sockets and limits.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"live2048/game"
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// Config holds the settings of a server.
type Config struct {
	Addr      string     // where to listen; port 0 picks a free one
	DB        string     // the database
	PublicURL string     // the address that shared links carry; empty takes it from the request
	Rules     game.Rules // of a player's first game
	Unlimited bool       // lifts the limits on rates and connections
	// TrustedProxies lists the addresses and ranges whose X-Forwarded headers are believed.
	TrustedProxies []string
	// MetricsAddr, if not empty, is where metrics and profiles are served.
	MetricsAddr string
	// Log, if not nil, takes the server's log.
	Log *slog.Logger
	// Ready, if not nil, is called with the server's URL once it accepts connections.
	Ready func(url string)
}

// stopTime bounds the wait for requests and sockets when the server stops.
const stopTime = 2 * time.Second

// A server is what the handlers share.
type server struct {
	rules     game.Rules
	addresses addresses
	proxies   proxies
	limits    *limits
	store     *store.Store
	hub       *live.Hub
	coach     *coaching.Pool
	reviews   *coaching.Reviews
	sockets   socketSet
	metrics   metrics
	importing chan struct{} // held by the one record that is being checked, as that takes a core
	log       *slog.Logger
	faultLog  rate.Sometimes // a fault in the database fails every move, but is one event
}

// Serve runs a server until ctx ends, and then stops it in good order. An
// error that prevents the start is one line that names the cause and the remedy.
func Serve(ctx context.Context, config Config) error {
	s, err := newServer(config)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, config.Addr, "--addr")
	if err != nil {
		return err
	}
	defer listener.Close()
	s.addresses.listening = listener.Addr().(*net.TCPAddr).AddrPort()

	var private net.Listener
	if config.MetricsAddr != "" {
		if private, err = listen(ctx, config.MetricsAddr, "--metrics-addr"); err != nil {
			return err
		}
		defer private.Close()
	}

	if err := s.open(ctx, config.DB); err != nil {
		return err
	}
	collectLessOften()
	if private != nil {
		s.log.Info("serving metrics", "url", "http://"+private.Addr().String()+"/metrics")
		inside := &http.Server{Handler: s.metrics.handler(), ReadHeaderTimeout: headerTime}
		defer inside.Close()
		go inside.Serve(private) //nolint:errcheck // it ends by being closed
	}
	if config.Ready != nil {
		config.Ready(s.addresses.local())
	}
	return errors.Join(s.serve(ctx, listener), s.store.Close())
}

func newServer(config Config) (s *server, err error) {
	s = &server{rules: config.Rules, log: config.Log, faultLog: rate.Sometimes{Interval: 5 * time.Second}}
	if s.addresses.public, err = parsePublicURL(config.PublicURL); err != nil {
		return nil, err
	}
	if s.proxies, err = parseProxies(config.TrustedProxies); err != nil {
		return nil, err
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	if !config.Unlimited {
		s.limits = newLimits()
	}
	s.metrics, s.importing = s.newMetrics(), make(chan struct{}, 1)
	return s, nil
}

// open opens the database, and makes all that stands on it.
func (s *server) open(ctx context.Context, database string) (err error) {
	if s.store, err = store.Open(ctx, database); err != nil {
		return err
	}
	s.hub, s.coach = live.NewHub(s.store), coaching.NewPool()
	s.hub.OnPanic = s.logPanic
	s.reviews = coaching.NewReviews(s.coach, s.store)
	return nil
}

// collectLessOften trades memory for steadier answers, unless the operator has
// chosen: each collection scans the stack of every socket.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(220)
	}
}

// headerTime is how long a client may take to begin its request.
const headerTime = 10 * time.Second

func (s *server) serve(ctx context.Context, listener net.Listener) error {
	site := &http.Server{
		Handler:           s.routes(),
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ConnState:         s.limitConnections,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	site.RegisterOnShutdown(s.sockets.closeAll) // once the listener is closed, so that nobody reconnects here

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	var background sync.WaitGroup
	background.Go(func() {
		if err := site.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			failure = err
			stop()
		}
	})
	background.Go(func() { s.hub.Run(ctx) })
	background.Go(func() { s.coach.Run(ctx) })
	background.Go(func() { s.doChores(ctx) })
	<-ctx.Done()

	s.log.Info("stopping", "sockets", s.sockets.len())
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	if site.Shutdown(stopping) != nil {
		_ = site.Close() // cuts off the requests that have not finished
	}
	s.sockets.wait(stopping)
	background.Wait()
	return failure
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
	return nil, fmt.Errorf("cannot listen on %s (%w): free that port, or name another HOST:PORT with %s", addr, err, flag)
}
