package web

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"math"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"live2048/web/internal/assist"
	"live2048/web/internal/certificate"
	"live2048/web/internal/coaching"
	"live2048/web/internal/fault"
	"live2048/web/internal/feed"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// stopTime bounds the wait for requests and sockets when the server stops.
const stopTime = 2 * time.Second

// A Server is the parts of a running site.
type Server struct {
	config   Config
	listener net.Listener
	plain    net.Listener        // with a domain, for the redirect
	keeper   *certificate.Keeper // likewise, for the certificate
	Site     *request.Site
	log      *slog.Logger
	faults   *fault.Log
	metrics  metrics
	Sockets  *socket.Set
	quota    int // of each player's imported moves

	db        *db.DB
	Store     *store.Store
	Hub       *live.Hub
	lobby     *feed.Lobbies
	Coach     *coaching.Pool
	ghosts    *coaching.Ghosts
	Reviews   *coaching.Reviews
	checker   *coaching.Checker
	autoplays *assist.Autoplays
}

// Open returns a server of plain HTTP for a listener, in place of config.Addr. The caller must run it.
func Open(ctx context.Context, config Config, listener net.Listener) (*Server, error) {
	s, err := newServer(config, listener)
	if err != nil {
		return nil, err
	}
	return s, s.open(ctx, config.DB)
}

// newServer checks the settings, and makes the parts that need no database.
func newServer(config Config, listener net.Listener) (s *Server, err error) {
	s = &Server{
		config: config, listener: listener, quota: math.MaxInt,
		log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)), faults: fault.NewLog(config.Log),
	}
	s.metrics = s.newMetrics()
	s.Sockets = &socket.Set{Faults: s.faults, Answered: func(took time.Duration) { s.metrics.commands.Observe(took.Seconds()) }}
	s.Site = &request.Site{
		Now: play.Now, Log: s.log, Faults: s.faults, Rules: config.Rules,
		Refused: func(code string) { s.metrics.refusals.WithLabelValues(code).Inc() },
	}
	s.Site.Addresses.Listening = listener.Addr().(*net.TCPAddr).AddrPort()
	if config.Now != nil {
		s.Site.Now = func() play.Time { return play.TimeOf(config.Now()) }
	}
	if !config.Unlimited {
		s.Site.Limits, s.quota = limit.New(), store.ImportQuota
	}
	if s.Site.Addresses.Public, err = request.ParsePublicURL(config.PublicURL); err != nil {
		return nil, err
	}
	if s.Site.Proxies, err = limit.ParseProxies(config.TrustedProxies); err != nil {
		return nil, err
	}
	return s, config.prepareBackups()
}

// open opens the database, and makes all that stands on it.
func (s *Server) open(ctx context.Context, database string) (err error) {
	if s.db, err = db.Open(ctx, database, s.faults); err != nil {
		return err
	}
	s.Store = store.New(s.db, s.Site.Now, s.faults)
	if s.config.NewSeed != nil {
		s.Store.NewSeed = s.config.NewSeed
	}
	coachWorkers := max(1, runtime.GOMAXPROCS(0)/2) // the other half is left to ordinary play
	s.Hub, s.Coach = live.NewHub(s.db, s.Store, s.Site.Now, s.faults), coaching.NewPool(coachWorkers)
	s.lobby = feed.NewLobbies(s.Hub, s.Store, s.Site.Now, s.faults)
	s.checker = &coaching.Checker{Pool: s.Coach, Store: s.Store, AnyPace: s.Site.Limits == nil}
	s.ghosts = coaching.NewGhosts(s.Store, coachWorkers)
	s.Reviews, s.autoplays = coaching.NewReviews(s.Coach, s.Store, s.faults), assist.NewAutoplays(s.Hub, s.Coach, s.faults)

	// Cookies ignore ports, so two servers on one host would overwrite each other's players if they shared the name.
	s.Site.Store, s.Site.Hub, s.Site.PlayerCookie = s.Store, s.Hub, "live2048_"+s.db.Site()

	// The races that have ended while no server ran get their results before anyone can look.
	_, err = s.Hub.MeetDeadlines(ctx)
	s.faults.Report("meet deadlines", err)
	return nil
}

// headerTime is how long a client may take to begin its request.
const headerTime = 10 * time.Second

func (s *Server) httpServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ConnState:         s.Site.LimitConnections,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
}

// Run serves until ctx ends, and then closes the database.
func (s *Server) Run(ctx context.Context) error {
	site := s.httpServer(s.routes())
	site.RegisterOnShutdown(s.Sockets.CloseAll) // once the listener is closed, so that nobody reconnects here

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	var background sync.WaitGroup
	var secured *tls.Config
	if s.keeper != nil {
		secured = s.keeper.TLS()
		background.Go(func() { s.faults.Report("redirect to HTTPS", s.redirectToHTTPS(ctx)) })
	}
	background.Go(func() {
		defer stop()
		failure = serveUntilClosed(site, limit.CountHeaders(s.listener, secured))
	})
	background.Go(func() { s.faults.Report("announce the server", s.announce(ctx)) })
	background.Go(func() { s.faults.Every(ctx, "make the daily backup", choresEvery, s.backUp) })
	background.Go(func() { s.Hub.Run(ctx, s.autoplays.StopHere) })
	background.Go(func() { s.lobby.Run(ctx) })
	background.Go(func() { s.Coach.Run(ctx) })
	background.Go(func() { s.faults.Every(ctx, "do the chores", choresEvery, s.doChores) })
	background.Go(func() { s.onSignal(ctx, "sweep", s.Store.Discarded(), s.Store.Sweep) })
	background.Go(func() { s.onSignal(ctx, "check games", s.Store.Entered(), s.checker.CheckAll) })
	background.Go(func() { s.onSignal(ctx, "catch up the lists", nil, s.Store.CatchUpLists) })
	background.Go(func() { s.onSignal(ctx, "sum up games", s.Store.Ended(), s.Reviews.Summarise) })
	<-ctx.Done()

	s.log.Info("stopping", "sockets", s.Sockets.Len())
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	if site.Shutdown(stopping) != nil {
		_ = site.Close() // cuts off the requests that have not finished
	}
	s.Sockets.Wait(stopping)
	background.Wait()
	return errors.Join(failure, s.db.Close())
}
