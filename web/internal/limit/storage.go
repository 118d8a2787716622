package limit

import (
	"context"
	"time"
)

const (
	// StoredPerDay is how many bytes a client may add to the database at once, and then each day. Imports have their own limit.
	StoredPerDay = 250_000_000
	// keptForMoves is the last part of that. Games under way go on after everything else is refused.
	keptForMoves = 50_000_000
)

// MayStore refuses a client that has stored too much lately.
func MayStore(ctx context.Context) error { return mayStoreAbove(ctx, keptForMoves) }

// MayStoreMoves is MayStore for the moves of a game.
func MayStoreMoves(ctx context.Context) error { return mayStoreAbove(ctx, 0) }

func mayStoreAbove(ctx context.Context, least float64) error {
	return AccountOf(ctx).use(func(u *usage) error {
		if u.bucket(storedBytes).Tokens() <= least {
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
