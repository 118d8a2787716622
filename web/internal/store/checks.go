package store

import (
	"context"
	"maps"
	"slices"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// noteChanged remembers leaderboards whose top may have changed.
func (s *Store) noteChanged(entries ...ranking.Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range entries {
		s.changed[entry.Leaderboard] = true
	}
	signal(s.entered)
}

// Entered signals that ChangedLeaderboards has some.
func (s *Store) Entered() <-chan struct{} { return s.entered }

// ChangedLeaderboards returns those to which this server has added since the last call.
func (s *Store) ChangedLeaderboards(ctx context.Context) ([]ranking.Leaderboard, error) {
	s.mu.Lock()
	changed := slices.Sorted(maps.Keys(s.changed))
	clear(s.changed)
	s.mu.Unlock()
	if len(changed) == 0 {
		return nil, nil
	}
	// They were noted inside writes. Once a later one is through, those can be read.
	return changed, s.db.Write(ctx, "wait for new entries", func(*db.Tx) error { return nil })
}

// Leaderboards returns all that have a listed player.
func (s *Store) Leaderboards(ctx context.Context) ([]ranking.Leaderboard, error) {
	return db.All(s.db.Read(ctx, "list the leaderboards"), db.Value[ranking.Leaderboard],
		`SELECT DISTINCT leaderboard FROM leaderboard_counts WHERE listed AND entries > 0`)
}

// Evidence returns what PassCheck has kept for a game, or "".
func (s *Store) Evidence(ctx context.Context, gameID int64) (string, error) {
	evidence, err := db.One(s.db.Read(ctx, "load a check"), db.Value[string], `SELECT evidence FROM checks WHERE game_id = $1`, gameID)
	return evidence, unlessMissing(err)
}

// PassCheck notes that nothing speaks against a game up to a time and a score.
func (s *Store) PassCheck(ctx context.Context, gameID int64, check ranking.Check, evidence string) error {
	return s.db.Write(ctx, "pass a check", func(t *db.Tx) error {
		return t.Exec(`
			INSERT INTO checks SELECT id, CAST($2 AS BIGINT), CAST($3 AS BIGINT), $4 FROM games WHERE id = $1
			ON CONFLICT (game_id) DO UPDATE SET played_at = excluded.played_at, score = excluded.score, evidence = excluded.evidence
			WHERE excluded.played_at > checks.played_at`, gameID, check.PlayedAt, check.Score, evidence)
	})
}

// Rule holds a game back or lets it rank, unless its ruling outweighs this one. Its player's next best takes the place of a game that is held.
func (s *Store) Rule(ctx context.Context, gameID int64, ruling play.Ruling) error {
	var playerID int64
	err := s.db.Write(ctx, "rule on a game", func(t *db.Tx) (err error) {
		if playerID, err = db.One(t, db.Value[int64], `SELECT player_id FROM games WHERE id = $1`, gameID); err == nil {
			playerID, err = lockSuccessor(t, playerID)
		}
		if err == nil {
			err = bumpVersion(t, playerID)
		}
		if err != nil {
			return err
		}
		earlier, err := db.One(t, db.Value[play.Ruling], `SELECT ruling FROM games WHERE id = $1`, gameID)
		if err != nil || !ruling.Overrules(earlier) {
			return err
		}
		if err = t.Exec(`UPDATE games SET ruling = $1 WHERE id = $2`, ruling, gameID); err == nil && ruling.Holds() {
			err = t.Exec(`DELETE FROM leaderboard_entries WHERE game_id = $1`, gameID)
		}
		if err != nil {
			return err
		}
		return t.Exec(`UPDATE players SET stale_entries = TRUE WHERE id = $1`, playerID)
	})
	if err != nil {
		return err
	}
	return s.refreshEntries(ctx, playerID)
}

// HeldGames returns the latest of a player's games that are held back.
func (s *Store) HeldGames(ctx context.Context, playerID int64) ([]play.Game, error) {
	const latest = 50
	return db.All(s.db.Read(ctx, "list a player's held games"), s.scanGame,
		`SELECT `+gameColumns+` FROM games WHERE player_id = $1 AND ruling <> '' AND ruling <> 'allowed' ORDER BY id DESC LIMIT $2`, playerID, latest)
}

// A Ruled is a game with a ruling, and its player's name.
type Ruled struct {
	play.Game
	Name string
}

// RuledGames returns the latest games that have a ruling.
func (s *Store) RuledGames(ctx context.Context, limit int) ([]Ruled, error) {
	return db.All(s.db.Read(ctx, "list held games"), func(r db.Row) (g Ruled, err error) {
		g.Game, err = s.scanGameAnd(r, &g.Name)
		return g, err
	}, `SELECT `+gameColumns+`, name`+fromKeptGames+`ruling <> '' ORDER BY games.id DESC LIMIT $1`, limit)
}

// BarringGame returns a game of the player's that bars the coach from telling them about a board, or nil. A contest's comes first.
// It looks at their current game, the waiting one and their latest.
func (s *Store) BarringGame(ctx context.Context, playerID int64, b game.Board) (*play.Game, error) {
	const latest = 20
	games, err := db.All(s.db.Read(ctx, "list open games"), s.scanGame, `SELECT `+gameColumns+` FROM games WHERE NOT finished AND id IN (
		SELECT game_id FROM players WHERE id = $1 UNION SELECT waiting_game_id FROM players WHERE id = $1
		UNION SELECT id FROM (SELECT id FROM games WHERE player_id = $1 ORDER BY id DESC LIMIT $2) AS latest)
		ORDER BY contest DESC`, playerID, latest)
	if i := slices.IndexFunc(games, func(g play.Game) bool { return g.BarsAnalysis(b, s.now()) }); i >= 0 {
		return &games[i], nil
	}
	return nil, err
}
