package web

import (
	"context"
	"log/slog"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// A Site is what all requests have in common.
type Site struct {
	store  *store.Store
	hub    *live.Hub
	now    func() play.Time
	log    *slog.Logger
	faults *fault.Log
	// refused is told the code of each problem that a client gets.
	refused func(code string)

	addresses addresses
	proxies   limit.Proxies
	limits    *limit.Limits // nil for none

	rules        game.Rules // of a player's first game
	playerCookie string     // its name

	transfers *semaphore.Weighted
}

// A Context is a request as a handler gets it.
type Context struct {
	echo.Context
	site *Site
}

// ctx returns the request's context.
func (c *Context) ctx() context.Context { return c.Request().Context() }

// now returns the server's time.
func (c *Context) now() play.Time { return c.site.now() }

// share returns the site's address as the sender should give it to others.
func (c *Context) share() templates.Share { return c.site.addresses.share(c.Request()) }
