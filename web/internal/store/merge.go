package store

import (
	"context"
	"errors"
	"time"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// A merge makes two players one. Its first commit deactivates one of them, and starts
// moving their data to the other. The rest is moved in steps, which any server can take.

// mergedLife is how long a merged player's id still finds the other player, for requests that were under way.
const mergedLife = 24 * time.Hour

const (
	// merging is the condition on a row of players that their merge has steps left.
	merging = `merged_into IS NOT NULL AND sweep_at IS NULL`
	// fromMerges finds those who are being merged into the player $1.
	fromMerges = `FROM players WHERE merged_into = $1 AND ` + merging
)

func (s *Store) merge(t *db.Tx, from, to int64) error {
	var banned bool
	current, err := db.One(t, func(r db.Row) (play.Game, error) { return s.scanGameAnd(r, &banned) },
		`SELECT `+gameColumns+`, banned FROM players JOIN games ON games.id = players.game_id WHERE players.id = $1`, from)
	if err == nil {
		err = updateGame(t, &current) // a current game's stored score may be out of date
	}
	if err == nil {
		err = indexGame(t, current.ID)
	}
	if err == nil && banned {
		err = setBanned(t, to, true)
	}
	if err == nil {
		err = deactivatePlayer(t, from)
	}
	if err == nil {
		err = t.Exec(`UPDATE players SET merged_into = $1 WHERE id = $2 OR merged_into = $2`, to, from)
	}
	if err == nil {
		err = keepPlayer(t, to)
	}
	if err == nil {
		_, err = s.mergeStep(t, from)
	}
	return err
}

// lockSuccessor returns a player's id or, if they have been merged, that of the player who has their games.
// It locks that player, and fails with ErrNotFound if they are deleted.
func lockSuccessor(t *db.Tx, playerID int64) (int64, error) {
	id, err := db.One(t, db.Value[int64], t.Locking(`SELECT coalesce(merged_into, id) FROM players WHERE id = $1`), playerID)
	if err != nil {
		return 0, err
	}
	return id, lockPlayer(t, id)
}

// Merging reports whether some of a player's games have yet to be moved to them.
func (s *Store) Merging(ctx context.Context, playerID int64) (bool, error) {
	return db.One(s.db.Read(ctx, "look for a merge"), db.Value[bool], `SELECT EXISTS (SELECT 1 `+fromMerges+`)`, playerID)
}

// FinishMerge takes the steps that are left of a player's merge into another, if any.
// If ctx ends first, Sweep takes the rest.
func (s *Store) FinishMerge(ctx context.Context, from int64) error {
	defer limit.Pause(ctx)()
	err := s.inSteps(ctx, "finish a merge", func(t *db.Tx) (bool, error) { return s.mergeStep(t, from) })
	s.signalDiscarded()
	return err
}

func (s *Store) finishMerges(ctx context.Context) error {
	ids, err := db.All(s.db.Read(ctx, "list merges"), db.Value[int64], `SELECT id FROM players WHERE `+merging)
	for _, id := range ids {
		err = errors.Join(err, s.inSteps(ctx, "finish a merge", func(t *db.Tx) (bool, error) { return s.mergeStep(t, id) }))
	}
	return err
}

// mergeStep moves some of what a merged player holds, the most urgent first, and reports whether any is left.
func (s *Store) mergeStep(t *db.Tx, from int64) (more bool, err error) {
	to, err := db.One(t, db.Value[int64], t.Locking(`SELECT merged_into FROM players WHERE id = $1 AND `+merging), from)
	if err != nil {
		return false, unlessMissing(err)
	}
	if err := bumpVersion(t, to); err != nil {
		return false, err
	}
	for _, move := range []func(t *db.Tx, from, to int64) (bool, error){moveEvents, s.moveRaces, s.moveMembers, s.moveAttempts, s.moveGames, moveLearning} {
		if more, err := move(t, from, to); more || err != nil {
			return more, err
		}
	}
	return false, t.Exec(`UPDATE players SET sweep_at = $1 WHERE id = $2`, s.now().Add(mergedLife), from)
}

// mergedPerStep is the most games or contests that one step of a merge moves.
const mergedPerStep = gamesPerStep / 2

func (s *Store) moveGames(t *db.Tx, from, to int64) (more bool, err error) {
	games, err := db.All(t, s.scanGame, `SELECT `+gameColumns+` FROM games WHERE player_id = $1 ORDER BY id DESC LIMIT $2`, from, mergedPerStep)
	for i := 0; i < len(games) && err == nil; i++ {
		err = s.moveGame(t, &games[i], to)
	}
	return len(games) == mergedPerStep, err
}

// moveGame gives a game to a player, with its ranks. It drops a copy of one of theirs, and a game that is not worth keeping.
func (s *Store) moveGame(t *db.Tx, g *play.Game, to int64) error {
	if !g.WorthKeeping() {
		return t.Exec(`DELETE FROM games WHERE id = $1`, g.ID)
	}
	if keep, err := s.dropCopies(t, to, g); err != nil {
		return err
	} else if !keep {
		return s.discardGame(t, g)
	}
	if err := t.Exec(`UPDATE games SET player_id = $1, version = version + 1 WHERE id = $2`, to, g.ID); err != nil {
		return err
	}
	own, err := s.bestEntries(t, `id = $1`, g.ID)
	if err != nil {
		return err
	}
	return s.addEntries(t, to, own.All())
}
