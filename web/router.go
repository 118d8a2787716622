package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"
)

// A handler answers a request. Its error becomes an error page, or JSON for a program.
type handler func(*Context) error

// A router leads requests through the middleware to their handlers.
type router struct {
	echo *echo.Echo
	site *Site
}

// newRouter returns a router without routes. observe sees each request first and last.
func newRouter(s *Site, observe echo.MiddlewareFunc) *router {
	s.transfers = semaphore.NewWeighted(maxTransfers)
	e := echo.New()
	e.HTTPErrorHandler = func(err error, c echo.Context) { (&Context{c, s}).showError(err) }
	e.Pre(s.unwrapProxied(), tidyPath)
	e.Use(observe, secureHeaders, s.limitRequests, recoverPanic, s.refuseForeignWrites())
	return &router{e, s}
}

func (r *router) ServeHTTP(w http.ResponseWriter, req *http.Request) { r.echo.ServeHTTP(w, req) }

func (r *router) adapt(h handler) echo.HandlerFunc {
	return func(c echo.Context) error { return h(&Context{c, r.site}) }
}

var getOrHead = []string{http.MethodGet, http.MethodHead}

// get adds a route that changes nothing.
func (r *router) get(path string, h handler) { r.echo.Match(getOrHead, path, r.adapt(h)) }

// post adds a route whose handler reads the body itself.
func (r *router) post(path string, h handler) { r.echo.POST(path, r.adapt(h)) }

// form adds the route of a form, which is carried out once. With nil for again, a refusal gets the error page.
func (r *router) form(path string, do action, again retry) {
	r.post(path, func(c *Context) error {
		if err := c.parseForm(); err != nil {
			return err
		}
		next, err := c.carryOut(do)
		return c.endForm(next, err, again)
	})
}

// socket adds the route of a websocket. A page whose network blocks sockets may post to it instead.
func (r *router) socket(path string, h handler) {
	r.echo.Match(getOrHead, path, r.site.refuseForeignSockets(r.adapt(h)))
	if !strings.HasPrefix(path, "/api/") {
		r.post(path, h)
	}
}
