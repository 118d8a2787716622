// Package web is the live2048 server: its routes, identities, sockets and limits.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"live2048/game"
	"live2048/web/internal/assist"
	"live2048/web/internal/coaching"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// Config holds the settings of a server.
type Config struct {
	Addr      string     // where to listen; port 0 picks a free one
	DB        string     // the database
	PublicURL string     // the address that shared links carry; empty takes it from the request
	Rules     game.Rules // of a player's first game
	Unlimited bool       // lifts the limits on each address, and the quota for imports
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
	proxies   limit.Proxies
	limits    *limit.Limits
	quota     int // of each player's imported moves
	now       func() play.Time
	log       *slog.Logger
	faults    *fault.Log
	metrics   metrics
	sockets   *socket.Set
	transfers *semaphore.Weighted // the places of imports and downloads

	db         *db.DB
	store      *store.Store
	hub        *live.Hub
	coach      *coaching.Pool
	ghosts     *coaching.Ghosts
	reviews    *coaching.Reviews
	autoplays  *assist.Autoplays
	yardsticks coaching.Yardsticks
}

func wallClock() play.Time { return play.TimeOf(time.Now()) }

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
	if private != nil {
		s.log.Info("serving metrics", "url", "http://"+private.Addr().String()+"/metrics")
		inside := &http.Server{Handler: s.metrics.handler(), ReadHeaderTimeout: headerTime}
		defer inside.Close()
		go s.faults.Guard("serve metrics", func() error { return serveUntilClosed(inside, private) })
	}
	if config.Ready != nil {
		config.Ready(s.addresses.local())
	}
	return errors.Join(s.serve(ctx, listener), s.db.Close())
}

func newServer(config Config) (s *server, err error) {
	s = &server{rules: config.Rules, now: wallClock, log: config.Log, faults: fault.NewLog(config.Log), transfers: semaphore.NewWeighted(maxTransfers)}
	if s.addresses.public, err = parsePublicURL(config.PublicURL); err != nil {
		return nil, err
	}
	if s.proxies, err = limit.ParseProxies(config.TrustedProxies); err != nil {
		return nil, err
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	if s.quota = math.MaxInt; !config.Unlimited {
		s.limits, s.quota = limit.New(), importQuota
	}
	s.metrics = s.newMetrics()
	s.sockets = &socket.Set{Faults: s.faults, Answered: func(took time.Duration) { s.metrics.commands.Observe(took.Seconds()) }}
	return s, nil
}

// open opens the database, and makes all that stands on it.
func (s *server) open(ctx context.Context, database string) (err error) {
	if s.db, err = db.Open(ctx, database, s.faults); err != nil {
		return err
	}
	s.store = store.New(s.db, s.now, s.faults)
	coachWorkers := max(1, runtime.GOMAXPROCS(0)/2) // the other half is left to ordinary play
	s.hub, s.coach = live.NewHub(s.db, s.store, s.now, s.faults), coaching.NewPool(coachWorkers)
	s.ghosts = coaching.NewGhosts(coachWorkers)
	s.reviews, s.autoplays = coaching.NewReviews(s.coach, s.store, s.faults), assist.NewAutoplays(s.hub, s.coach, s.faults)

	// The races that have ended while no server ran get their results before anyone can look.
	_, err = s.hub.MeetDeadlines(ctx)
	s.faults.Report("meet deadlines", err)
	return nil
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
	site.RegisterOnShutdown(s.sockets.CloseAll) // once the listener is closed, so that nobody reconnects here

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	var background sync.WaitGroup
	background.Go(func() {
		defer stop()
		failure = serveUntilClosed(site, limit.CountHeaders(listener))
	})
	background.Go(func() { s.hub.Run(ctx, s.autoplays.StopHere) })
	background.Go(func() { s.coach.Run(ctx) })
	background.Go(func() { s.faults.Every(ctx, "do the chores", choresEvery, s.doChores) })
	background.Go(func() { s.sweep(ctx) })
	<-ctx.Done()

	s.log.Info("stopping", "sockets", s.sockets.Len())
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	if site.Shutdown(stopping) != nil {
		_ = site.Close() // cuts off the requests that have not finished
	}
	s.sockets.Wait(stopping)
	background.Wait()
	return failure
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
	return nil, fmt.Errorf("cannot listen on %s (%w): free that port, or name another HOST:PORT with %s", addr, err, flag)
}
