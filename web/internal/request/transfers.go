package request

import (
	"context"
	"errors"
	"net/http"
	"time"

	"live2048/web/internal/limit"
)

const (
	// maxTransfers is the number of imports and downloads that run at once, for all addresses together.
	maxTransfers = 64
	// bytesPerPlace is how much of an upload counts as one of its address's transfers, which bounds the disk that it takes.
	bytesPerPlace = 16 << 20
	// maxTransferWait is how long one waits for a place among them.
	maxTransferWait = 5 * time.Second
	// TransferTime is how long a slow line may take over one record, or over TransferBytes of a zip file.
	TransferTime = 2 * time.Minute
	// TransferBytes is how much of an upload must arrive between two calls of ExtendDeadlines.
	TransferBytes = 4 << 20
)

// Transfer has an import or a download take a place before it reads anything, and gives it more time than a page has.
func Transfer(next Handler) Handler {
	return func(c *Context) error {
		c.ExtendDeadlines()
		release, err := c.admitTransfer()
		if err != nil {
			return err
		}
		defer release()
		return next(c)
	}
}

func (c *Context) admitTransfer() (release func(), err error) {
	r, ctx := c.Request(), c.Ctx()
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
	waiting, cancel := context.WithTimeoutCause(ctx, maxTransferWait, limit.ErrFull)
	defer cancel()
	if c.site.transfers.Acquire(waiting, 1) != nil {
		own.Release()
		return nil, context.Cause(waiting)
	}
	return func() {
		c.site.transfers.Release(1)
		own.Release()
	}, nil
}

// ExtendDeadlines gives a transfer time for its next record.
func (c *Context) ExtendDeadlines() {
	control, deadline := http.NewResponseController(c.Response().Writer), time.Now().Add(TransferTime)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // failing this, the usual ones hold
}
