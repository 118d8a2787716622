package web

import (
	"errors"
	"net/http"
	"time"

	"live2048/templates"
	"live2048/web/internal/api"
	"live2048/web/internal/socket"
)

// explain returns what to tell the user about an error. It counts it, and logs it if it is a fault.
func (s *Site) explain(err error) *problem {
	p := problemOf(err)
	if p == errStorage || p == errDamaged || p == errInternal {
		s.faults.Report("answer a client", err)
	}
	s.refused(p.code)
	return p
}

// explain is Site.explain.
func (c *Context) explain(err error) *problem { return c.site.explain(err) }

// adviseRetry tells the client when to ask again, if the problem will pass.
func (c *Context) adviseRetry(p *problem) {
	switch {
	case p == errImported:
		c.Response().Header().Set("Retry-After", "3600")
	case p.status == http.StatusTooManyRequests || p.status == http.StatusServiceUnavailable:
		c.Response().Header().Set("Retry-After", "5")
	}
}

// showError answers a request whose handler has failed.
func (c *Context) showError(err error) {
	if errors.Is(err, socket.ErrBrokeOff) {
		return
	}
	p := c.explain(err)
	if c.Response().Committed || c.ctx().Err() != nil {
		c.breakOff() // there is no other way to tell the client
		return
	}
	if p == errSigningIn {
		c.Response().Header().Set("Refresh", "1") // the new cookie is on its way
	}
	if p == errLink || p == errNoPlayer || p == errRace {
		c.Response().Header().Set("Live2048-Gone", "true") // tells a page to stop reconnecting
	}
	c.adviseRetry(p)
	if c.isProgram() {
		_ = c.JSON(p.status, api.Failure{Error: p.forProgram(c.language())})
		return
	}
	page := c.barePage()
	if p.status < http.StatusTooManyRequests { // under load or in a fault, the database is left alone
		page = c.page()
	}
	view := templates.Problem{Status: p.status, Message: p.message(page.Language)}
	_ = c.show(p.status, templates.ErrorPage(page, view)) // there is nobody left to tell
}

// breakOff keeps an answer that has begun from ending in good order, so that its client does not take it for whole.
func (c *Context) breakOff() {
	_ = http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Unix(1, 0)) // a record shows that it is cut off anyway
}
