package web

import (
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
)

// An address has only a few requests worked on at once, so however many it
// sends, they keep one core busy at most. A request that waits for its client,
// or for the coach, gives up its turn meanwhile.

// heavyRoutes are those whose work grows with a history, a game or a leaderboard. They are worked on alone.
var heavyRoutes = []string{"/history", "/games/", "/api/games/", "/import", "/leaderboard", "/daily", "/profile", "/recover", "/challenges/"}

// The keys under which a request that has had a turn keeps it, and its account.
const turnKey, accountKey = "turn", "account"

func (s *server) takeTurns(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if c.Path() == assetRoute {
			return next(c)
		}
		r, parts := c.Request(), 1
		for _, route := range heavyRoutes {
			if strings.HasPrefix(c.Path(), route) {
				parts = limit.Whole
			}
		}
		turn, err := s.account(c).Take(r.Context(), limit.Answers, parts)
		if err != nil {
			return err
		}
		defer turn.Release()
		c.Set(turnKey, &turn)
		c.Set(accountKey, s.account(c))
		if r.Body != http.NoBody {
			r = r.WithContext(r.Context()) // a copy, as the server needs its own body to refuse a long one unread
			r.Body = patientBody{r.Body, c}
			c.SetRequest(r)
		}
		if err := next(c); err != nil {
			c.Error(err) // the error page is work too
		}
		return nil
	}
}

// turnOf returns the request's turn, or one that holds nothing.
func turnOf(c echo.Context) *limit.Turn {
	if turn, ok := c.Get(turnKey).(*limit.Turn); ok {
		return turn
	}
	return &limit.Turn{}
}

// outOfTurn runs something that waits, and then waits for the request's turn again.
func outOfTurn(c echo.Context, wait func() error) error {
	turn := turnOf(c)
	if !turn.Held() {
		return wait()
	}
	turn.Release()
	waitErr := wait()
	if err := turn.Resume(c.Request().Context()); err != nil {
		return err
	}
	return waitErr
}

// A patientBody is read out of turn.
type patientBody struct {
	io.ReadCloser
	c echo.Context
}

func (b patientBody) Read(p []byte) (n int, err error) {
	err = outOfTurn(b.c, func() error {
		n, err = b.ReadCloser.Read(p)
		return err
	})
	return n, err
}

// reserveBuffer counts a body against its client's share while it waits for the
// network. So many small ones would fit that they are not counted.
func reserveBuffer(c echo.Context, bytes int) (limit.Turn, error) {
	const small = 8 << 10
	account, counted := c.Get(accountKey).(limit.Account)
	if !counted || bytes <= small {
		return limit.Turn{}, nil
	}
	return account.Take(c.Request().Context(), limit.Buffers, bytes)
}
