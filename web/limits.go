package web

import (
	"net"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
)

// account returns where the sender of a request is counted.
func (s *server) account(c echo.Context) limit.Account {
	return s.limits.Of(limit.ClientOf(c.Request()))
}

// spend counts an action against the sender of a request, or refuses it.
func (s *server) spend(c echo.Context, a limit.Action) error { return s.account(c).Spend(a) }

func (s *server) limitRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.spend(c, limit.Request); err != nil {
			return err
		}
		if len(c.Request().Header) > limit.MaxHeaders {
			return refuse(http.StatusRequestHeaderFieldsTooLarge, "too_many_headers", limit.MaxHeaders)
		}
		return next(c)
	}
}

// limitConnections keeps one address from using up the file descriptors with
// connections that ask for nothing. A proxy's connections are many clients'.
func (s *server) limitConnections(conn net.Conn, state http.ConnState) {
	limit.NoteState(conn, state)
	change := map[http.ConnState]int{http.StateNew: 1, http.StateHijacked: -1, http.StateClosed: -1}[state]
	if change == 0 {
		return
	}
	peer := limit.ParseAddr(conn.RemoteAddr().String())
	if !s.proxies.Trust(peer) && !s.limits.Of(limit.ClientAt(peer)).CountConnections(change) && change > 0 {
		_ = conn.Close() // it is of no more use either way
	}
}

// unwrapProxied must come before anything that reads a request's address, host or scheme.
func (s *server) unwrapProxied() echo.MiddlewareFunc {
	var warning sync.Once
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			r.URL.Scheme = "http"
			if peer := limit.ParseAddr(r.RemoteAddr); s.proxies.Trust(peer) {
				s.proxies.Unwrap(r)
			} else if r.Header.Get("X-Forwarded-For") != "" {
				warning.Do(func() {
					s.log.Warn("ignoring X-Forwarded headers: if this peer is your proxy, name it in --trusted-proxies", "peer", peer)
				})
			}
			return next(c)
		}
	}
}
