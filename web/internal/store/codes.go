package store

import (
	"context"
	"errors"

	"live2048/web/internal/limit"
)

// lookUpCode runs a query for a code that someone has typed, and limits wrong guesses.
func lookUpCode[T any](ctx context.Context, wrong limit.Action, find func() (T, error)) (found T, err error) {
	refused := limit.Guess(ctx, wrong, func() bool {
		found, err = find()
		return !errors.Is(err, ErrNotFound)
	})
	return found, errors.Join(refused, err)
}
