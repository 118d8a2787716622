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
	// bytesPerPlace is how much of an upload counts as one of its address's transfers, which bounds the disk that it takes.
	bytesPerPlace = 16 << 20
	// transferPatience is how long one waits for a place among them.
	transferPatience = 5 * time.Second
	// transferTime is how long a slow line may take over one record, or over transferBytes of a zip file.
	transferTime  = 2 * time.Minute
	transferBytes = 4 << 20
)

// transfer has an import or a download take a place before it reads anything, and gives it more time than a page has.
func (s *server) transfer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		extendDeadlines(c)
		release, err := s.admitTransfer(c.Request())
		if err != nil {
			return err
		}
		defer release()
		return next(c)
	}
}

func (s *server) admitTransfer(r *http.Request) (release func(), err error) {
	ctx := r.Context()
	if err := limit.Spend(ctx, limit.Transfer); err != nil {
		return nil, err
	}
	defer limit.Pause(ctx)() // those who hold the places need the slot
	places := limit.All
	if r.ContentLength >= 0 {
		places = int(min(1+r.ContentLength/bytesPerPlace, limit.All))
	}
	own, err := limit.Take(ctx, limit.Transfers, places)
	if err != nil {
		return nil, err
	}
	waiting, cancel := context.WithTimeoutCause(ctx, transferPatience, limit.ErrFull)
	defer cancel()
	if s.transfers.Acquire(waiting, 1) != nil {
		own.Release()
		return nil, context.Cause(waiting)
	}
	return func() {
		s.transfers.Release(1)
		own.Release()
	}, nil
}

func extendDeadlines(c echo.Context) {
	control, deadline := http.NewResponseController(c.Response().Writer), time.Now().Add(transferTime)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // failing this, the usual ones hold
}

// breakOff keeps an answer that has begun from ending in good order, so that its client does not take it for whole.
func breakOff(c echo.Context) {
	_ = http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Unix(1, 0)) // a record shows that it is cut off anyway
}
