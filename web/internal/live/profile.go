package live

import (
	"context"

	"live2048/web/internal/limit"
)

// SetProfile names the player, and lists or unlists them. Getting listed reads
// all their games, and blocks their moves until it is done.
func (t *Table) SetProfile(ctx context.Context, name string, listed bool) error {
	if listed && !t.View().Listed() { // opting out is never refused
		if err := limit.Spend(ctx, limit.Listing); err != nil {
			return err
		}
	}
	return t.change(ctx, Actor{}, func(*View) (func() error, error) {
		return t.thenReload(ctx, Actor{}, func() error { return t.hub.store.SetProfile(ctx, t.playerID, name, listed) }), nil
	})
}
