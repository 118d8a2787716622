package live

import "context"

// SetProfile names the player, and lists or unlists them. Getting listed reads
// all their games, and their moves wait meanwhile.
func (t *Table) SetProfile(ctx context.Context, name string, listed bool) error {
	return t.change(ctx, Actor{}, func(*View) (func() error, error) {
		return t.thenReload(ctx, Actor{}, func() error { return t.hub.store.SetProfile(ctx, t.playerID, name, listed) }), nil
	})
}
