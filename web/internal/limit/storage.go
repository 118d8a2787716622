package limit

import (
	"context"
	"time"
)

// StoredPerDay is how many bytes a client may add to the database at once, and then each day. Imports have their own limit.
const StoredPerDay = 250_000_000

// A Need says how much a client would miss something. Its value is the bytes that are kept for greater needs.
type Need float64

// The needs, the least first.
const (
	CanBeRemade Need = 125_000_000 // a review
	IsNew       Need = 50_000_000  // a player, game or race
	IsUnderWay  Need = 0           // moves and forms
)

// MayStore refuses a client that has stored too much lately.
func MayStore(ctx context.Context, need Need) error {
	return AccountOf(ctx).use(func(u *usage) error {
		if u.bucket(storedBytes).Tokens() <= float64(need) {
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
