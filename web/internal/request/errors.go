package request

import (
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates/ui"
	"live2048/web/internal/api"
	"live2048/web/internal/problem"
	"live2048/web/internal/socket"
)

// Explain returns what to tell the user about an error. It counts it, and logs it if it is a fault.
func (s *Site) Explain(err error) *problem.Problem {
	p := problem.Of(err)
	if p == problem.ErrStorage || p == problem.ErrDamaged || p == problem.ErrInternal {
		s.Faults.Report("answer a client", err)
	}
	s.Refused(p.Code)
	return p
}

// Explain is Site.Explain.
func (c *Context) Explain(err error) *problem.Problem { return c.site.Explain(err) }

// AdviseRetry tells the client when to ask again, if the problem will pass.
func (c *Context) AdviseRetry(p *problem.Problem) {
	switch {
	case p == problem.ErrImported:
		c.Response().Header().Set("Retry-After", "3600")
	case p.Status == http.StatusTooManyRequests || p.Status == http.StatusServiceUnavailable:
		c.Response().Header().Set("Retry-After", "5")
	}
}

// showError answers a request whose handler has failed.
func (c *Context) showError(err error) {
	switch {
	case errors.Is(err, socket.ErrHandshake):
		return
	case errors.Is(err, echo.ErrNotFound):
		err = problem.ErrNotFound
	case errors.Is(err, echo.ErrMethodNotAllowed):
		err = problem.New(http.StatusMethodNotAllowed, "method")
	}
	p := c.Explain(err)
	if c.Response().Committed || c.Ctx().Err() != nil {
		c.breakOff() // there is no other way to tell the client
		return
	}
	if p == problem.ErrSigningIn {
		c.Response().Header().Set("Refresh", "1") // the new cookie is on its way
	}
	if p == problem.ErrNoLink || p == problem.ErrNoPlayer || p == problem.ErrNoRace {
		c.Response().Header().Set("Live2048-Gone", "true") // tells a page to stop reconnecting
	}
	c.AdviseRetry(p)
	if c.IsProgram() {
		_ = c.JSON(p.Status, api.Failure{Error: p.ForProgram(c.Language())})
		return
	}
	page := c.BarePage()
	if p.Status < http.StatusTooManyRequests { // under load or in a fault, the database is left alone
		page = c.Page()
	}
	view := ui.Problem{Status: p.Status, Message: p.Message(page.Language)}
	_ = c.Show(p.Status, ui.ErrorPage(page, view)) // there is nobody left to tell
}

// breakOff keeps an answer that has begun from ending in good order, so that its client does not take it for whole.
func (c *Context) breakOff() {
	_ = http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Unix(1, 0)) // a record shows that it is cut off anyway
}
