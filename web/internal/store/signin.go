package store

import (
	"context"
	"errors"

	"live2048/web/internal/store/db"
)

// A Bring is a browser's answer to whether its own games come along when it signs in.
type Bring int

// The answers.
const (
	LeaveGames Bring = iota
	BringGames       // its player is merged into the one that it signs in as
	NotAsked         // it had no games when its form was made
)

// ErrHasGames refuses a browser that has games to lose, and was not asked about them.
var ErrHasGames = errors.New("the browser has games of its own")

// A Browser is one that signs in.
type Browser struct {
	Token string // the one that it has so far, if any
	Bring Bring
}

// A SignIn is the result of signing in.
type SignIn struct {
	Token     string
	PlayerID  int64
	EarlierID int64 // the other player that the browser was, or 0
}

// UseDeviceLink exchanges a code, once, for a new token of its player. If the browser
// was another player, the same commit retires its token and does what its Bring says.
func (s *Store) UseDeviceLink(ctx context.Context, code string, b Browser) (in SignIn, err error) {
	err = s.writeMore(ctx, "use a device link", func(t *db.Tx) (err error) {
		if in, err = s.signIn(t, b, byDeviceLink, hash(code), s.now()); err != nil {
			return err
		}
		return t.Exec(`UPDATE players SET device_link_hash = NULL WHERE id = $1`, in.PlayerID)
	})
	return in, err
}

// UseRecoveryCode is UseDeviceLink for a recovery code, which is not used up.
func (s *Store) UseRecoveryCode(ctx context.Context, code string, b Browser) (in SignIn, err error) {
	err = s.writeMore(ctx, "use a recovery code", func(t *db.Tx) (err error) {
		in, err = s.signIn(t, b, byRecoveryCode, hash(code))
		return err
	})
	return in, err
}

// signIn gives a browser a token of the player that a query finds.
func (s *Store) signIn(t *db.Tx, b Browser, query string, args ...any) (in SignIn, err error) {
	in.Token = newSecret()
	if in.PlayerID, err = db.One(t, db.Value[int64], t.Locking(query), args...); err != nil {
		return in, err
	}
	// Locking the player first, two servers cannot both retire the token or merge its player.
	const liveToken = `FROM tokens WHERE hash = $1 AND retired_at = 0`
	in.EarlierID, err = db.One(t, db.Value[int64],
		t.Locking(`SELECT id FROM players WHERE id = (SELECT player_id `+liveToken+`) AND id <> $2 AND `+active), hash(b.Token), in.PlayerID)
	if err == nil {
		_, err = db.One(t, db.Value[int], `SELECT 1 `+liveToken, hash(b.Token))
	}
	if errors.Is(err, ErrNotFound) {
		in.EarlierID, err = 0, nil
	} else if err == nil {
		err = s.leavePlayer(t, b, in.EarlierID, in.PlayerID)
	}
	if err != nil {
		return in, err
	}
	return in, s.addToken(t, in.PlayerID, in.Token, false)
}

// leavePlayer signs a browser out of its earlier player. If nobody could sign in as that player
// again, their events and waiting races move to the new one, even if their games do not.
func (s *Store) leavePlayer(t *db.Tx, b Browser, from, to int64) error {
	if err := countSignOut(t, from); err != nil { // from here on, their moves fail as stale
		return err
	}
	if b.Bring == NotAsked {
		if has, err := hasGames(t, from); err != nil {
			return err
		} else if has {
			return ErrHasGames
		}
	}
	if err := t.Exec(`UPDATE tokens SET retired_at = $1 WHERE hash = $2`, s.now(), hash(b.Token)); err != nil {
		return err
	}
	if b.Bring == BringGames {
		return s.merge(t, from, to)
	}
	if reachable, err := hasOtherWayIn(t, from, b.Token); err != nil || reachable {
		return err
	}
	return s.moveWaitingRaces(t, from, to)
}

// HasGames reports whether a player has a game with a move, or one in a running race.
func (s *Store) HasGames(ctx context.Context, playerID int64) (bool, error) {
	return hasGames(s.db.Read(ctx, "look for a player's games"), playerID)
}

func hasGames(from db.Source, playerID int64) (bool, error) {
	return db.One(from, db.Value[bool], `
		SELECT EXISTS (SELECT 1 FROM games WHERE player_id = $1 AND NOT untouched)
			OR EXISTS (SELECT 1 `+fromOpenRaces+` AND starts_at > 0) OR EXISTS (SELECT 1 `+fromMerges+`)`, playerID)
}
