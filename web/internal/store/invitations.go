package store

import (
	"context"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// openInvitation finds the race to which the player $1 was last invited, while someone waits there and they have not joined.
const openInvitation = `coalesce((SELECT key FROM contests WHERE key = invited_to AND starts_at = 0
	AND EXISTS (SELECT 1 FROM entrants WHERE contest = invited_to)
	AND NOT EXISTS (SELECT 1 FROM members WHERE series = invited_to AND player_id = $1)), '')`

// SetUndisturbed turns a player's cheers and invitations off or on.
func (s *Store) SetUndisturbed(ctx context.Context, playerID int64, undisturbed bool) error {
	return s.db.Write(ctx, "turn cheers off or on", func(t *db.Tx) error {
		if err := t.ExecOr(ErrNotFound, `UPDATE players SET undisturbed = $1, invited_to = '' WHERE id = $2 AND `+active, undisturbed, playerID); err != nil {
			return err
		}
		return bumpVersion(t, playerID)
	})
}

// InviteToRace makes a race for a spectator, invites a player to it and returns its key.
// A spectator whose invitation still stands gets that race again.
func (s *Store) InviteToRace(ctx context.Context, plan contest.Plan, from contest.Newcomer, playerID int64) (key string, err error) {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return "", err
	}
	race := plan.Race(newKey(), s.NewSeed(), from.PlayerID)
	err = s.writeMore(ctx, "invite a player to a race", func(t *db.Tx) error {
		var invitedAt play.Time
		var isOwn bool
		_, err := db.One(t, func(r db.Row) (int, error) { return 0, r.Scan(&key, &invitedAt, &isOwn) }, t.Locking(`
			SELECT invited_to, invited_at, EXISTS (SELECT 1 `+fromOpenRaces+` AND key = invited_to) FROM players WHERE id = $2 AND `+active), from.PlayerID, playerID)
		if err != nil {
			return err
		}
		switch tooSoon := contest.MayInviteAgain(invitedAt, s.now()); {
		case tooSoon == nil:
		case isOwn:
			return nil
		default:
			return tooSoon
		}
		key = race.Key
		if err = s.createRace(t, &race, plan, contest.Draw{}, from); err == nil {
			err = t.Exec(`UPDATE players SET invited_to = $1, invited_at = $2 WHERE id = $3`, key, s.now(), playerID)
		}
		if err != nil {
			return err
		}
		return bumpVersion(t, playerID)
	})
	return key, err
}
