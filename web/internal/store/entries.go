package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"

	"live2048/game"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// An entry is a player's best on one leaderboard. All of them can be worked out again from the games.

// bestEntries works entries out from the games that meet a condition. For all of a player's games that is too slow for the writer.
func (s *Store) bestEntries(from db.Source, condition string, args ...any) (ranking.Bests, error) {
	best, now := ranking.Bests{}, s.now()
	_, err := db.All(from, func(r db.Row) (none struct{}, err error) {
		var g ranking.Summary
		err = r.Scan(&g.GameID, &g.Origin, &g.Assisted, &g.Program, &g.Ruling, &g.Rules, &g.Size, &g.Contest,
			&g.Score, &g.PlayedAt, &g.Win.After, &g.Win.At, &g.Split.Tile, &g.Split.Took, &g.Split.At)
		best.Add(g, now)
		return none, err
	}, `SELECT id, origin, assisted, program, ruling, rules, size, contest, score, played_at, won_after, won_at,
			coalesce(tile, 0), coalesce(took, 0), coalesce(made_at, 0)
		FROM games LEFT JOIN splits ON splits.game_id = games.id WHERE score > 0 AND `+condition, args...)
	return best, err
}

// runnersUp returns the entries that the player's other games would have in place of g's.
// Call it before the write, and have the write check the player's version.
func (s *Store) runnersUp(ctx context.Context, g *play.Game) (entries []ranking.Entry, err error) {
	from := s.db.Read(ctx, "find a player's next best")
	held, err := db.All(from, db.Value[ranking.Leaderboard], `SELECT leaderboard FROM leaderboard_entries WHERE game_id = $1`, g.ID)
	if len(held) == 0 {
		return nil, err
	}
	setup := g.SameSetup()
	best, err := s.bestEntries(from, `player_id = $1 AND rules = $2 AND size = $3 AND id <> $4`, g.PlayerID, setup.Rules.String(), setup.Size.String(), g.ID)
	for _, leaderboard := range held {
		if entry, ok := best[leaderboard]; ok {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

// replaceEntries takes a game off the leaderboards.
func (s *Store) replaceEntries(t *db.Tx, g *play.Game, runnersUp []ranking.Entry) error {
	if err := t.Exec(`DELETE FROM leaderboard_entries WHERE game_id = $1`, g.ID); err != nil {
		return err
	}
	return s.addEntries(t, g.PlayerID, runnersUp)
}

// enter adds the entries of a game as it stands.
func (s *Store) enter(t *db.Tx, g *play.Game) error {
	return s.addEntries(t, g.PlayerID, ranking.Summarise(g).Entries(s.now()))
}

// enterMove follows a move that is stored whole. A game in play is entered at each new leg, if its player is listed.
func (s *Store) enterMove(t *db.Tx, before, after *play.Game) error {
	summary := ranking.Summarise(after)
	if summary.Split = ranking.SplitOf(before, after); summary.Split.Tile != game.Empty {
		if err := t.Exec(`INSERT INTO splits VALUES ($1, $2, $3, $4)`, after.ID, int64(summary.Split.Tile), summary.Split.Took, summary.Split.At); err != nil {
			return err
		}
	} else if !after.InContest() && !after.OutOfMoves() && after.Win == before.Win {
		if after.Leg.First() == before.Leg.First() || !after.CountsFor().Leaderboards {
			return nil
		}
		if listed, err := isListed(t, after.PlayerID); !listed {
			return err
		}
	}
	return s.addEntries(t, after.PlayerID, summary.Entries(s.now()))
}

// addEntries stores a player's entries, where they beat that player's earlier ones.
func (s *Store) addEntries(t *db.Tx, playerID int64, entries []ranking.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	listed, err := isListed(t, playerID)
	if err != nil {
		return err
	}
	if listed {
		s.noteChanged(entries...)
	}
	const columns = `leaderboard_entries (leaderboard, player_id, listed, trusted, value, bucket, made_at, game_id, expires_at)`
	return db.InsertAll(t, columns, entries, func(e *ranking.Entry) []any {
		bucket, _ := ranking.Bucket(e.Value)
		return []any{e.Leaderboard, playerID, listed, false, e.Value, bucket, e.MadeAt, e.GameID, sql.NullInt64{Int64: int64(e.ExpiresAt), Valid: e.ExpiresAt != 0}}
	}, `ON CONFLICT (leaderboard, player_id) DO UPDATE SET value = excluded.value, bucket = excluded.bucket,
		trusted = FALSE, made_at = excluded.made_at, game_id = excluded.game_id, expires_at = excluded.expires_at
		WHERE excluded.value > leaderboard_entries.value`)
}

// refreshEntries adds what a player's entries lack. The player may play on meanwhile.
func (s *Store) refreshEntries(ctx context.Context, playerID int64) error {
	const op = "work out a player's entries"
	best, err := s.bestEntries(s.db.Read(ctx, op), `player_id = $1`, playerID)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, op, func(t *db.Tx) error {
		if err := lockPlayer(t, playerID); errors.Is(err, ErrNotFound) {
			return t.Exec(`UPDATE players SET stale_entries = FALSE WHERE id = $1`, playerID)
		} else if err != nil {
			return err
		}
		// A game may have been deleted since, or have stopped counting. So each one that was best is read again.
		games, stale := map[int64]bool{}, false
		for _, entry := range best {
			games[entry.GameID] = true
		}
		for _, gameID := range slices.Sorted(maps.Keys(games)) {
			if _, err := db.All(t, db.Value[int64], t.Locking(`SELECT id FROM games WHERE id = $1`), gameID); err != nil { // against an undo on another server
				return err
			}
			own, err := s.bestEntries(t, `player_id = $1 AND id = $2`, playerID, gameID)
			if err == nil {
				err = s.addEntries(t, playerID, own.All())
			}
			if stale = stale || len(own) == 0; err != nil {
				return err
			}
		}
		return t.Exec(`UPDATE players SET stale_entries = $1 WHERE id = $2`, stale, playerID)
	})
}

// CatchUpLists numbers the listed names that have no key, and refreshes the entries that are stale. Both are left by an upgrade.
func (s *Store) CatchUpLists(ctx context.Context) error {
	err := s.numberNamesakes(ctx)
	for err == nil {
		var id int64
		if id, err = db.One(s.db.Read(ctx, "find stale entries"), db.Value[int64], `SELECT id FROM players WHERE stale_entries LIMIT 1`); err == nil {
			err = s.refreshEntries(ctx, id)
		}
		fault.Sleep(ctx, sweepPause)
	}
	return unlessMissing(err)
}
