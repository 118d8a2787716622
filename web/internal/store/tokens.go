package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// retiredTokenLife is how long a retired token gets ErrRetired and not ErrNotFound:
// long enough for its browser to receive the new one.
const retiredTokenLife = 30 * time.Second

// ErrRetired means that a token's browser has just become another player.
var ErrRetired = errors.New("the token has been retired")

// TokenLife is how long a browser's token lasts unused. It is the longest that browsers keep a cookie.
// A token gets a day more, so that it needs renewing only once a day, and never expires before its cookie.
const TokenLife = 400 * 24 * time.Hour

func (s *Store) tokenExpiry() play.Time { return s.now().Add(TokenLife + 24*time.Hour) }

// PlayerByToken returns the id of the player who has a token, and renews that. It may fail with ErrRetired.
func (s *Store) PlayerByToken(ctx context.Context, token string) (int64, error) {
	var retiredAt, expiresAt play.Time
	id, err := db.One(s.db.Read(ctx, "look up a token"), func(r db.Row) (id int64, err error) {
		err = r.Scan(&id, &retiredAt, &expiresAt)
		return id, err
	}, `SELECT player_id, retired_at, expires_at FROM tokens JOIN players ON players.id = player_id
		WHERE hash = $1 AND (retired_at > 0 OR `+active+`) AND (expires_at = 0 OR expires_at > $2)`, hash(token), s.now())
	switch {
	case err != nil:
		return 0, err
	case retiredAt > 0 && s.now().Sub(retiredAt) < retiredTokenLife:
		return 0, ErrRetired
	case retiredAt > 0:
		return 0, ErrNotFound
	case expiresAt > 0 && expiresAt.Sub(s.now()) < TokenLife:
		const op = "renew a token" // if that fails, the next request tries again
		s.faults.Report(op, s.db.Write(ctx, op, func(t *db.Tx) error {
			return t.Exec(`UPDATE tokens SET expires_at = $1 WHERE hash = $2`, s.tokenExpiry(), hash(token))
		}))
	}
	return id, nil
}

// CreateDeviceLink returns a secret with which one other device can become the
// player, until it expires. It replaces the player's earlier one.
func (s *Store) CreateDeviceLink(ctx context.Context, playerID int64, expires play.Time) (string, error) {
	code := newSecret()
	return code, s.db.Write(ctx, "make a device link", func(t *db.Tx) error {
		return t.ExecOr(ErrNotFound, `UPDATE players SET device_link_hash = $1, device_link_expires_at = $2 WHERE id = $3 AND `+active,
			hash(code), expires, playerID)
	})
}

const byDeviceLink = `SELECT id FROM players WHERE device_link_hash = $1 AND device_link_expires_at > $2`

// PlayerByDeviceLink returns the player whom a code leads to, without using it up.
func (s *Store) PlayerByDeviceLink(ctx context.Context, code string) (int64, error) {
	return db.One(s.db.Read(ctx, "look up a device link"), db.Value[int64], byDeviceLink, hash(code), s.now())
}

// SetRecoveryCode makes a code the one with which a player can sign in anywhere.
func (s *Store) SetRecoveryCode(ctx context.Context, playerID int64, code string) error {
	return s.db.Write(ctx, "make a recovery code", func(t *db.Tx) error {
		err := t.ExecOr(ErrNotFound, `UPDATE players SET recovery_hash = $1, recovery_at = $2, idle_since = NULL WHERE id = $3 AND `+active,
			hash(code), s.now(), playerID)
		if err != nil {
			return err
		}
		return bumpVersion(t, playerID)
	})
}

const byRecoveryCode = `SELECT id FROM players WHERE recovery_hash = $1 AND ` + active

// PlayerByRecoveryCode returns the player whom a code leads to.
func (s *Store) PlayerByRecoveryCode(ctx context.Context, code string) (int64, error) {
	return lookUpCode(ctx, limit.WrongRecoveryCode, func() (int64, error) {
		return db.One(s.db.Read(ctx, "look up a recovery code"), db.Value[int64], byRecoveryCode, hash(code))
	})
}

// HasOtherWayIn reports whether a player has a recovery code, or a token besides this one.
func (s *Store) HasOtherWayIn(ctx context.Context, playerID int64, token string) (bool, error) {
	return hasOtherWayIn(s.db.Read(ctx, "look for other ways to sign in"), playerID, token)
}

func hasOtherWayIn(from db.Source, playerID int64, token string) (bool, error) {
	return db.One(from, db.Value[bool], `
		SELECT recovery_hash IS NOT NULL OR EXISTS (SELECT 1 FROM tokens WHERE player_id = $1 AND hash <> $2 AND retired_at = 0) FROM players WHERE id = $1`,
		playerID, hash(token))
}

// SignOutOthers leaves a player one of their tokens, and no device link.
func (s *Store) SignOutOthers(ctx context.Context, playerID int64, token string) error {
	return s.db.Write(ctx, "sign out other devices", func(t *db.Tx) error {
		err := t.Exec(`UPDATE players SET device_link_hash = NULL WHERE id = $1`, playerID)
		if err == nil { // of two devices that sign each other out, one stays
			_, err = db.One(t, db.Value[int], `SELECT 1 FROM tokens WHERE hash = $1 AND retired_at = 0`, hash(token))
		}
		if err == nil {
			err = t.Exec(`DELETE FROM tokens WHERE player_id = $1 AND hash <> $2 AND retired_at = 0`, playerID, hash(token))
		}
		if err != nil {
			return err
		}
		return countSignOut(t, playerID)
	})
}

// countSignOut makes a player's sockets check their tokens again.
func countSignOut(t *db.Tx, playerID int64) error {
	if err := t.Exec(`UPDATE players SET sign_outs = sign_outs + 1 WHERE id = $1`, playerID); err != nil {
		return err
	}
	return bumpVersion(t, playerID)
}

func (s *Store) addToken(t *db.Tx, playerID int64, token string, forProgram bool) error {
	expiry := s.tokenExpiry()
	if forProgram {
		expiry = 0
	}
	return t.Exec(`INSERT INTO tokens (hash, player_id, expires_at) VALUES ($1, $2, $3)`, hash(token), playerID, expiry)
}

// hash needs no salt or stretching, because secrets are long and random.
func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
