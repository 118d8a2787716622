// Package web is the live2048 server: its routes, identities, sockets and limits.
package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"live2048/game"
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
	Log       *slog.Logger
	// Ready, if not nil, is called with the server's URL once it accepts connections.
	Ready func(url string)
}

// stopTime bounds the wait for requests and sockets when the server stops.
const stopTime = 3 * time.Second

// A server is what the handlers share.
type server struct {
	rules     game.Rules
	log       *slog.Logger
	store     *store.Store
	hub       *live.Hub
	addresses addresses
	sockets   socketSet
}

// Serve runs a server until ctx ends, and then stops it in good order. An
// error that prevents the start is one line that names the cause and the remedy.
func Serve(ctx context.Context, config Config) error {
	public, err := parsePublicURL(config.PublicURL)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, config.Addr, "--addr")
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := store.Open(ctx, config.DB)
	if err != nil {
		return err
	}

	s := &server{
		rules:     config.Rules,
		log:       config.Log,
		store:     db,
		hub:       live.NewHub(db),
		addresses: addresses{public: public, listening: listener.Addr().(*net.TCPAddr).AddrPort()},
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	if config.Ready != nil {
		config.Ready(s.addresses.local())
	}
	return errors.Join(s.serve(ctx, listener), db.Close())
}

func (s *server) serve(ctx context.Context, listener net.Listener) error {
	site := &http.Server{
		Handler:           s.routes(),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- site.Serve(listener) }()

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	site.RegisterOnShutdown(s.sockets.closeAll) // once the listener is closed, so that nobody reconnects here
	if site.Shutdown(stopping) != nil {
		_ = site.Close() // cuts off the requests that have not finished
	}
	s.sockets.wait(stopping)
	return err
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
