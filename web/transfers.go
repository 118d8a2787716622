package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/web/internal/limit"
)

const (
	// maxTransfers is the number of imports and downloads that run at once, for all addresses together.
	maxTransfers = 64
	// transferPatience is how long one waits for a place among them.
	transferPatience = 5 * time.Second
	// transferTime is how long a slow line may take over one record, or over transferBytes of a zip file.
	transferTime  = 2 * time.Minute
	transferBytes = 4 << 20
)

// transfer has an import or a download take a place before it reads anything, and gives it more time than a page has.
func (s *server) transfer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.spend(c, limit.Transfer); err != nil {
			return err
		}
		extendDeadlines(c)
		ctx, turn := c.Request().Context(), turnOf(c)
		turn.Release() // those who hold the places need it
		own, err := s.account(c).Take(ctx, limit.Transfers, 1)
		if err != nil {
			return err
		}
		defer own.Release()
		waiting, cancel := context.WithTimeoutCause(ctx, transferPatience, limit.ErrFull)
		defer cancel()
		if s.transfers.Acquire(waiting, 1) != nil {
			return context.Cause(waiting)
		}
		defer s.transfers.Release(1)
		if err := turn.Resume(ctx); err != nil {
			return err
		}
		return next(c)
	}
}

func extendDeadlines(c echo.Context) {
	control, deadline := http.NewResponseController(c.Response().Writer), time.Now().Add(transferTime)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // failing this, the usual ones hold
}

// breakOff keeps an answer that has begun from ending in good order, so that its client does not take it for whole.
func breakOff(c echo.Context) {
	_ = http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Unix(1, 0)) // a record shows that it is cut off anyway
}
