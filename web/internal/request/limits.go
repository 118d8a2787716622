package request

import (
	"context"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/problem"
)

// heavyRoutes are those whose work grows with a history, a game or a leaderboard. An address has them worked on one at a time.
var heavyRoutes = []string{"/history", "/games/", "/api/games/", "/import", "/leaderboard", "/daily", "/profile", "/recover", "/challenges/", "/learn/progress", "/puzzles/:number/preview.png"}

// floodDelay holds up the refusal of a request that is one too many, as answering a flood at once would be work too.
const floodDelay = 500 * time.Millisecond

// limitRequests gives a request its client's account, and has it wait for a slot.
// However many requests an address sends, they keep about one core busy at most.
func (s *Site) limitRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := limit.WithAccount(c.Request().Context(), s.Limits.Of(limit.ClientOf(c.Request())))
		slot, err := admit(ctx, c)
		if err != nil {
			fault.Sleep(ctx, floodDelay)
			return err
		}
		defer slot.Release()
		ctx = limit.WithSlot(ctx, &slot)
		r := c.Request().WithContext(ctx) // a copy, as the server needs its own body to refuse a long one unread
		if r.Body != http.NoBody {
			r.Body = pausingBody{r.Body, ctx}
		}
		c.SetRequest(r)
		if err := next(c); err != nil {
			c.Error(err) // the error page is work too
		}
		return nil
	}
}

func admit(ctx context.Context, c echo.Context) (limit.Slot, error) {
	switch err := limit.Spend(ctx, limit.Request); {
	case err != nil:
		return limit.Slot{}, err
	case len(c.Request().Header) > limit.MaxHeaders:
		return limit.Slot{}, problem.New(http.StatusRequestHeaderFieldsTooLarge, "too_many_headers", limit.MaxHeaders)
	case c.Path() == assetRoute:
		return limit.Slot{}, nil
	case slices.ContainsFunc(heavyRoutes, func(route string) bool { return strings.HasPrefix(c.Path(), route) }):
		return limit.Take(ctx, limit.Requests, limit.All)
	default:
		return limit.Take(ctx, limit.Requests, 1)
	}
}

// A pausingBody pauses its request while it waits for the client.
type pausingBody struct {
	io.ReadCloser
	ctx context.Context
}

func (b pausingBody) Read(p []byte) (int, error) {
	defer limit.Pause(b.ctx)()
	return b.ReadCloser.Read(p)
}

// LimitConnections keeps one address from using up the file descriptors with
// connections that ask for nothing. A proxy's connections are many clients'.
func (s *Site) LimitConnections(conn net.Conn, state http.ConnState) {
	limit.NoteState(conn, state)
	change := map[http.ConnState]int{http.StateNew: 1, http.StateHijacked: -1, http.StateClosed: -1}[state]
	if change == 0 {
		return
	}
	peer := limit.ParseAddr(conn.RemoteAddr().String())
	if !s.Proxies.Trust(peer) && !s.Limits.Of(limit.ClientAt(peer)).CountConnections(change) && change > 0 {
		_ = conn.Close() // it is of no more use either way
	}
}

// unwrapProxied must come before anything that reads a request's address, host or scheme.
func (s *Site) unwrapProxied() echo.MiddlewareFunc {
	var warning sync.Once
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			r.URL.Scheme = "http"
			if s.Addresses.HTTPS {
				r.URL.Scheme = "https"
			}
			if peer := limit.ParseAddr(r.RemoteAddr); s.Proxies.Trust(peer) {
				s.Proxies.Unwrap(r)
			} else if r.Header.Get("X-Forwarded-For") != "" {
				warning.Do(func() {
					s.Log.Warn("ignoring X-Forwarded headers: if this peer is your proxy, name it in --trusted-proxies", "peer", peer)
				})
			}
			return next(c)
		}
	}
}
