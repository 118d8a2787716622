package limit

import (
	"context"
	"time"
)

// StoredPerDay is how many bytes a client may add to the database at once, and then each day. Imports have their own limit.
const StoredPerDay = 250_000_000

// A Priority says how long something may still be stored: until only so many bytes of the limit are left.
type Priority float64

// The priorities, the lowest first.
const (
	CanBeRemade Priority = 125_000_000 // a review
	IsNew       Priority = 50_000_000  // a player, game or race
	IsUnderWay  Priority = 0           // moves and forms
)

// MayStore refuses a client that has stored too much lately.
func MayStore(ctx context.Context, priority Priority) error {
	return AccountOf(ctx).use(func(u *usage) error {
		if u.bucket(storedBytes).Tokens() <= float64(priority) {
			return ErrStored
		}
		return nil
	})
}

// CountStored counts bytes that have been stored. It may leave a debt.
func CountStored(ctx context.Context, bytes int) {
	_ = AccountOf(ctx).use(func(u *usage) error { // it refuses nothing
		u.bucket(storedBytes).ReserveN(time.Now(), bytes)
		return nil
	})
}
