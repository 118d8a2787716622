package web

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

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

// stopTime bounds the wait for requests and sockets when the server stops.
const stopTime = 2 * time.Second

// A server is the parts of a running site.
type server struct {
	listener net.Listener
	site     *Site
	log      *slog.Logger
	faults   *fault.Log
	metrics  metrics
	sockets  *socket.Set
	quota    int // of each player's imported moves

	db        *db.DB
	store     *store.Store
	hub       *live.Hub
	coach     *coaching.Pool
	ghosts    *coaching.Ghosts
	reviews   *coaching.Reviews
	autoplays *assist.Autoplays
}

// openServer returns a server for a listener, in place of config.Addr. The caller must run it.
func openServer(ctx context.Context, config Config, listener net.Listener) (*server, error) {
	s, err := newServer(config)
	if err != nil {
		return nil, err
	}
	s.listener, s.site.addresses.listening = listener, listener.Addr().(*net.TCPAddr).AddrPort()
	return s, s.open(ctx, config.DB)
}

// newServer checks the settings, and makes the parts that need no database.
func newServer(config Config) (s *server, err error) {
	s = &server{log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), faults: fault.NewLog(config.Log), quota: math.MaxInt}
	s.metrics = s.newMetrics()
	s.sockets = &socket.Set{Faults: s.faults, Answered: func(took time.Duration) { s.metrics.commands.Observe(took.Seconds()) }}
	s.site = &Site{
		now: play.Now, log: s.log, faults: s.faults, rules: config.Rules,
		refused: func(code string) { s.metrics.refusals.WithLabelValues(code).Inc() },
	}
	if config.Now != nil {
		s.site.now = func() play.Time { return play.TimeOf(config.Now()) }
	}
	if !config.Unlimited {
		s.site.limits, s.quota = limit.New(), limit.ImportQuota
	}
	if s.site.addresses.public, err = parsePublicURL(config.PublicURL); err != nil {
		return nil, err
	}
	s.site.proxies, err = limit.ParseProxies(config.TrustedProxies)
	return s, err
}

// open opens the database, and makes all that stands on it.
func (s *server) open(ctx context.Context, database string) (err error) {
	if s.db, err = db.Open(ctx, database, s.faults); err != nil {
		return err
	}
	s.store = store.New(s.db, s.site.now, s.faults)
	coachWorkers := max(1, runtime.GOMAXPROCS(0)/2) // the other half is left to ordinary play
	s.hub, s.coach = live.NewHub(s.db, s.store, s.site.now, s.faults), coaching.NewPool(coachWorkers)
	s.ghosts = coaching.NewGhosts(coachWorkers)
	s.reviews, s.autoplays = coaching.NewReviews(s.coach, s.store, s.faults), assist.NewAutoplays(s.hub, s.coach, s.faults)

	// Cookies ignore ports, so two servers on one host would overwrite each other's players if they shared the name.
	s.site.store, s.site.hub, s.site.playerCookie = s.store, s.hub, "live2048_"+s.db.Site()

	// The races that have ended while no server ran get their results before anyone can look.
	_, err = s.hub.MeetDeadlines(ctx)
	s.faults.Report("meet deadlines", err)
	return nil
}

// headerTime is how long a client may take to begin its request.
const headerTime = 10 * time.Second

// run serves until ctx ends, and then closes the database.
func (s *server) run(ctx context.Context) error {
	site := &http.Server{
		Handler:           s.routes(),
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ConnState:         s.site.limitConnections,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	site.RegisterOnShutdown(s.sockets.CloseAll) // once the listener is closed, so that nobody reconnects here

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	var background sync.WaitGroup
	background.Go(func() {
		defer stop()
		failure = serveUntilClosed(site, limit.CountHeaders(s.listener))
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
	return errors.Join(failure, s.db.Close())
}
