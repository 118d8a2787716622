package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/track"
)

// importLife is how long an import may take to be stored, before it counts as cut off by a crash.
const importLife = 10 * time.Minute

// ErrQuota means that a player's imported games would take more room than they may.
var ErrQuota = errors.New("the quota for imported games is used up")

// CheckQuota fails with ErrQuota unless a player's imported games leave room for one more.
func (s *Store) CheckQuota(ctx context.Context, playerID int64, g *play.Game, quota int) error {
	return checkQuota(s.db.Read(ctx, "check a quota"), playerID, g.ImportCost(), quota)
}

func checkQuota(from db.Source, playerID int64, cost, quota int) error {
	used, err := db.One(from, db.Value[int],
		`SELECT CAST(coalesce(sum(imported_moves), 0) AS BIGINT) FROM games WHERE player_id = $1 AND imported_moves > 0`, playerID)
	if err == nil && cost > quota-used {
		return ErrQuota
	}
	return err
}

// ErrKnown means that a player has a game already.
var ErrKnown = errors.New("the player has that game")

// CheckNew fails with ErrKnown if one of a player's games ends with the same position, moves and times.
func (s *Store) CheckNew(ctx context.Context, playerID int64, g *play.Game) error {
	return checkNew(s.db.Read(ctx, "look for a game's twin"), playerID, g)
}

func checkNew(from db.Source, playerID int64, g *play.Game) error {
	const mostAlike = 500 // only a very small board has more games with one score
	end := g.Leg.End()
	known, err := db.One(from, db.Value[bool], `SELECT EXISTS (
		SELECT 1 FROM (
			SELECT leg, untouched FROM games WHERE player_id = $1 AND rules = $2 AND size = $3 AND counts IN (FALSE, TRUE) AND score = $4 LIMIT $6
		) AS alike WHERE leg = $5 AND NOT untouched
		UNION ALL SELECT 1 FROM games WHERE id = (SELECT game_id FROM players WHERE id = $1) AND leg = $5)`, // the current game's score may lag
		playerID, end.Rules.String(), end.Board.Size().String(), end.Score, g.Leg.Bytes(), mostAlike)
	if err == nil && known {
		return ErrKnown
	}
	return err
}

// Import stores a game of a player's without making it their current one, and
// returns its key. A long game is nobody's until its last step is stored.
func (s *Store) Import(ctx context.Context, playerID int64, g *play.Game, full []track.Leg, quota int) (string, error) {
	return s.importGame(ctx, playerID, g, full, func(t *db.Tx) error { return checkQuota(t, playerID, g.ImportCost(), quota) })
}

// ImportNew is Import after CheckNew, in one write.
func (s *Store) ImportNew(ctx context.Context, playerID int64, g *play.Game, full []track.Leg, quota int) (string, error) {
	return s.importGame(ctx, playerID, g, full, func(t *db.Tx) error {
		return cmp.Or(checkNew(t, playerID, g), checkQuota(t, playerID, g.ImportCost(), quota))
	})
}

func (s *Store) importGame(ctx context.Context, playerID int64, g *play.Game, full []track.Leg, check func(*db.Tx) error) (string, error) {
	const op = "import a game"
	key := newKey()
	var nobody, gameID int64
	begin := func(t *db.Tx) (err error) {
		if nobody, err = insertNobody(t, s.now().Add(importLife)); err == nil {
			gameID, err = insertGame(t, nobody, key, g)
		}
		return err
	}
	finish := func(t *db.Tx) error {
		err := t.ExecOr(ErrNotFound, `UPDATE players SET idle_since = NULL WHERE id = $1 AND `+living, playerID)
		if err == nil {
			err = check(t)
		}
		if err == nil {
			err = t.Exec(`UPDATE games SET player_id = $1, imported_moves = $2 WHERE id = $3`, playerID, g.ImportCost(), gameID)
		}
		if err != nil {
			return err
		}
		return t.ExecOr(ErrStale, `DELETE FROM players WHERE id = $1 AND sweep_at > $2`, nobody, s.now())
	}

	steps := slices.Collect(slices.Chunk(full, rowsPerStep))
	if len(steps) == 0 {
		steps = append(steps, nil)
	}
	for i, legs := range steps {
		err := s.db.Write(ctx, op, func(t *db.Tx) (err error) {
			if i == 0 {
				err = begin(t)
			}
			if err == nil {
				err = insertLegs(t, gameID, legs...)
			}
			if err == nil && i == len(steps)-1 {
				err = finish(t)
			}
			return err
		})
		if err != nil && i > 0 {
			s.abandonImport(context.WithoutCancel(ctx), nobody)
		}
		if err != nil {
			return "", err
		}
	}
	return key, nil
}

// abandonImport has what is stored of an import swept away now, and not only after importLife.
func (s *Store) abandonImport(ctx context.Context, nobody int64) {
	const op = "abandon an import"
	s.faults.Report(op, s.db.Write(ctx, op, func(t *db.Tx) error {
		return t.Exec(`UPDATE players SET sweep_at = $1 WHERE id = $2`, s.now(), nobody)
	}))
	s.signalDiscarded()
}
