package store

import (
	"context"
	"encoding/json"

	"live2048/web/internal/learning"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// hasResult is the condition on a game that it tells how well its player plays: a 4x4 game that they have played
// without help, to its end or until they left it with a win. The index games_unsummarised has the same terms.
const hasResult = `size = '4x4' AND counts AND NOT games.program AND (finished OR (won_at > 0 AND opening IS NOT NULL))`

// Results returns those of a player's latest games, the newest first.
func (s *Store) Results(ctx context.Context, playerID int64, limit int) ([]learning.Result, error) {
	return db.All(s.db.Read(ctx, "list results"), func(r db.Row) (result learning.Result, err error) {
		var summary string
		err = r.Scan(&result.At, &result.Rules, &result.Top, &result.Score, &summary)
		_ = json.Unmarshal([]byte(summary), &result.Summary) // a result is of use without one
		return result, err
	}, `SELECT played_at, rules, top, score, coalesce(summary, '') FROM (
			SELECT id, played_at, rules, top, score, summary FROM games WHERE player_id = $1 AND `+hasResult+` AND top BETWEEN 1 AND 17 ORDER BY id DESC LIMIT $2
		) AS latest ORDER BY played_at DESC, id DESC`, playerID, limit)
}

// Ended signals that a game may have got a result.
func (s *Store) Ended() <-chan struct{} { return s.ended }

// Unsummarised returns the newest game that has a result and no summary, or fails with ErrNotFound.
func (s *Store) Unsummarised(ctx context.Context) (play.Game, error) {
	return db.One(s.db.Read(ctx, "find a game to sum up"), s.scanGame,
		`SELECT `+gameColumns+` FROM games WHERE summary IS NULL AND `+hasResult+` ORDER BY id DESC LIMIT 1`)
}

// SaveSummary keeps a game's summary, unless it has been played on.
func (s *Store) SaveSummary(ctx context.Context, g *play.Game, summary learning.Summary) error {
	text, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, "save a summary", func(t *db.Tx) error {
		return t.Exec(`UPDATE games SET summary = $1 WHERE id = $2 AND played_at = $3`, string(text), g.ID, g.PlayedAt)
	})
}
