package terminal

import (
	"context"
	"path/filepath"
	"strings"

	"live2048/web"
	"live2048/web/internal/store/db"
)

// serveSelf runs a server on a free loopback port until stop is called.
func serveSelf(ctx context.Context, database string) (origin string, stop func() error, err error) {
	if err := db.CheckNoOlderServer(ctx, database); err != nil {
		return "", nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- web.Serve(ctx, web.Config{Addr: "127.0.0.1:0", DB: database, Ready: func(urls web.URLs) { ready <- urls.Own }})
	}()
	select {
	case origin = <-ready:
		return origin, func() error { cancel(); return <-ended }, nil
	case err = <-ended:
		cancel()
		return "", nil, err
	}
}

// databaseName returns one name for a database, however its path was typed.
func databaseName(database string) string {
	if strings.Contains(database, "://") {
		return database
	}
	if absolute, err := filepath.Abs(database); err == nil {
		database = absolute
	}
	if target, err := filepath.EvalSymlinks(database); err == nil {
		database = target
	}
	return database
}
