// Package request holds what all handlers share: who asks, forms, error pages, rendering and middleware.
package request

import (
	"context"
	"log/slog"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"live2048/game"
	"live2048/templates/ui"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// A Site is what all requests have in common.
type Site struct {
	Store  *store.Store
	Hub    *live.Hub
	Now    func() play.Time
	Log    *slog.Logger
	Faults *fault.Log
	// Refused is told the code of each problem that a client gets.
	Refused func(code string)

	Addresses addresses
	Proxies   limit.Proxies
	Limits    *limit.Limits // nil for none

	Rules        game.Rules // of a player's first game
	PlayerCookie string     // its name

	transfers *semaphore.Weighted
}

// A Context is a request as a handler gets it.
type Context struct {
	echo.Context
	site *Site
}

// Ctx returns the request's context.
func (c *Context) Ctx() context.Context { return c.Request().Context() }

// Background returns a context for work that goes on after the request, on behalf of the same client.
func (c *Context) Background() context.Context { return limit.Background(c.Ctx()) }

// Now returns the server's time.
func (c *Context) Now() play.Time { return c.site.Now() }

// Share returns the site's address as the sender should give it to others.
func (c *Context) Share() ui.Share { return c.site.Addresses.share(c.Request()) }
