package terminal

import (
	"context"
	"path/filepath"
	"strings"

	"live2048/web"
)

// serveSelf runs a server on a free loopback port until stop is called.
func serveSelf(ctx context.Context, db string) (origin string, stop func() error, err error) {
	ctx, cancel := context.WithCancel(ctx)
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- web.Serve(ctx, web.Config{Addr: "127.0.0.1:0", DB: db, Ready: func(urls web.URLs) { ready <- urls.Own }})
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
func databaseName(db string) string {
	if strings.Contains(db, "://") {
		return db
	}
	if absolute, err := filepath.Abs(db); err == nil {
		db = absolute
	}
	if target, err := filepath.EvalSymlinks(db); err == nil {
		db = target
	}
	return db
}
