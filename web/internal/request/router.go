package request

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/semaphore"
)

// A Handler answers a request. Its error becomes an error page, or JSON for a program.
type Handler func(*Context) error

// A Router leads requests through the middleware to their handlers.
type Router struct {
	echo *echo.Echo
	site *Site
}

// NewRouter returns a router that serves only the static files so far. observe sees each request first and last.
func NewRouter(s *Site, observe echo.MiddlewareFunc) *Router {
	s.transfers = semaphore.NewWeighted(maxTransfers)
	e := echo.New()
	e.HTTPErrorHandler = func(err error, c echo.Context) { (&Context{c, s}).showError(err) }
	e.Pre(s.unwrapProxied(), tidyPath)
	e.Use(observe, secureHeaders, s.limitRequests, recoverPanic, s.refuseForeignWrites())
	r := &Router{e, s}
	r.Get(assetRoute, serveAsset)
	r.Asset("/favicon.ico", "img/icon-32.png") // for the clients that ask without reading a page
	return r
}

func (r *Router) ServeHTTP(w http.ResponseWriter, req *http.Request) { r.echo.ServeHTTP(w, req) }

func (r *Router) adapt(h Handler) echo.HandlerFunc {
	return func(c echo.Context) error { return h(&Context{c, r.site}) }
}

var getOrHead = []string{http.MethodGet, http.MethodHead}

// Get adds a route that changes nothing.
func (r *Router) Get(path string, h Handler) { r.echo.Match(getOrHead, path, r.adapt(h)) }

// Asset adds a fixed address for a static file.
func (r *Router) Asset(path, name string) {
	r.Get(path, func(c *Context) error { return sendAsset(c, name) })
}

// Post adds a route whose handler reads the body itself.
func (r *Router) Post(path string, h Handler) { r.echo.POST(path, r.adapt(h)) }

// Form adds the route of a form, which is carried out once. With nil for again, a refusal gets the error page.
func (r *Router) Form(path string, do Action, again Retry) {
	r.Post(path, func(c *Context) error {
		if err := c.ParseForm(); err != nil {
			return err
		}
		next, err := c.CarryOut(do)
		return c.EndForm(next, err, again)
	})
}

// Socket adds the route of a websocket. A page whose network blocks sockets may post to it instead.
func (r *Router) Socket(path string, h Handler) {
	r.echo.Match(getOrHead, path, r.site.refuseForeignSockets(r.adapt(h)))
	if !strings.HasPrefix(path, "/api/") {
		r.Post(path, h)
	}
}
