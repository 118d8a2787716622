package limit

import "context"

type (
	accountKey struct{}
	slotKey    struct{}
)

// WithAccount returns a context whose work is counted against an account.
func WithAccount(ctx context.Context, a Account) context.Context {
	return context.WithValue(ctx, accountKey{}, a)
}

// AccountOf returns the account of a context. Without one, everything is allowed.
func AccountOf(ctx context.Context) Account {
	a, _ := ctx.Value(accountKey{}).(Account)
	return a
}

// Background returns a context that keeps only the account, for work that outlives its request.
func Background(ctx context.Context) context.Context {
	return WithAccount(context.Background(), AccountOf(ctx))
}

// WithSlot returns the context of a request that holds a slot among its client's Requests.
func WithSlot(ctx context.Context, slot *Slot) context.Context {
	return context.WithValue(ctx, slotKey{}, slot)
}

// Pause lets the client's other requests go on while this one waits, as for the
// network or the coach. Resume waits for the request's slot again, until ctx ends.
// Only the request's own goroutine may pause it, and it must hold no lock when it resumes.
func Pause(ctx context.Context) (resume func()) {
	slot, _ := ctx.Value(slotKey{}).(*Slot)
	if slot == nil || !slot.held {
		return func() {}
	}
	slot.Release()
	return func() { slot.held = slot.room.Acquire(ctx, slot.weight) == nil }
}
