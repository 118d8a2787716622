package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"time"

	"live2048/web"
)

// runChild serves until the parent closes standard input, as it does by dying.
// It prints the URL of the server and that of its profiler.
func runChild(ctx context.Context, o *options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()

	profiler, err := serveOnLoopback(ctx, http.HandlerFunc(pprof.Profile))
	if err != nil {
		return err
	}
	ready := func(url string) { fmt.Println(url, profiler) }
	if o.Child == "server" {
		log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
		return web.Serve(ctx, web.Config{Addr: "127.0.0.1:0", DB: o.DB, Unlimited: !o.Limited, TrustedProxies: []string{"127.0.0.1"}, Log: log, Ready: ready})
	}
	url, err := serveOnLoopback(ctx, newBaseline(o.FrameBytes))
	if err != nil {
		return err
	}
	ready(url)
	<-ctx.Done()
	return nil
}

func serveOnLoopback(ctx context.Context, handler http.Handler) (url string, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // it ends with the process
	return "http://" + listener.Addr().String(), nil
}
