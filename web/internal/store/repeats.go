package store

import (
	"context"
	"database/sql"
	"slices"

	"live2048/game"
	"live2048/game/puzzle"
	"live2048/web/internal/learning"
	"live2048/web/internal/store/db"
)

const repeatColumns = `name, due_at, tries, solved, puzzle, rules, board, played, level, goal`

// scanRepeat leaves the name empty if the row is of no puzzle or position that this program knows.
func scanRepeat(row db.Row) (r learning.Repeat, err error) {
	var rules, board, played string
	m := &r.Mistake
	if err := row.Scan(&r.Name, &r.DueAt, &r.Tries, &r.Solved, &r.Puzzle, &rules, &board, &played, &m.Level, &m.Goal); err != nil {
		return r, err
	}
	_, isPuzzle := puzzle.Numbered(r.Puzzle)
	m.Rules, _ = game.ParseRules(rules)
	m.Played, _ = game.ParseDirection(played)
	if m.Board, err = game.ParseBoard(board); err != nil && !isPuzzle {
		r.Name = ""
	}
	return r, nil
}

// Repeats returns a player's, those that are due soonest first.
func (s *Store) Repeats(ctx context.Context, playerID int64) (learning.Repeats, error) {
	all, err := db.All(s.db.Read(ctx, "list repeats"), scanRepeat, `SELECT `+repeatColumns+` FROM repeats WHERE player_id = $1 ORDER BY due_at, name`, playerID)
	return slices.DeleteFunc(all, func(r learning.Repeat) bool { return r.Name == "" }), err
}

// AnswerRepeat keeps the result of a repeat, if it is still there and due.
func (s *Store) AnswerRepeat(ctx context.Context, playerID int64, name string, solved bool) error {
	return s.learn(ctx, "keep a repeat's result", playerID, func(t *db.Tx, playerID int64) error {
		r, err := db.One(t, scanRepeat, `SELECT `+repeatColumns+` FROM repeats WHERE player_id = $1 AND name = $2`, playerID, name)
		if err != nil {
			return unlessMissing(err)
		}
		r.Answer(solved, s.now())
		return t.Exec(`UPDATE repeats SET due_at = $1, tries = $2, solved = $3 WHERE player_id = $4 AND name = $5`, r.DueAt, r.Tries, r.Solved, playerID, name)
	})
}

// addRepeats adds those that a player does not have yet. They are from one game, or from none if its id is 0.
func (s *Store) addRepeats(t *db.Tx, playerID, gameID int64, repeats ...learning.Repeat) error {
	err := db.InsertAll(t, `repeats (player_id, game_id, added_at, `+repeatColumns+`)`, repeats, func(r *learning.Repeat) []any {
		m := &r.Mistake
		return []any{
			playerID, sql.NullInt64{Int64: gameID, Valid: gameID != 0}, s.now(), r.Name, learning.FirstDue(s.now()), 0, 0, r.Puzzle,
			m.Rules.String(), m.Board.String(), m.Played.String(), string(m.Level), int64(m.Goal),
		}
	}, "ON CONFLICT DO NOTHING")
	if err != nil {
		return err
	}
	return trimRepeats(t, playerID)
}

// trimRepeats keeps a player's repeats within their bound. Those that are learnt go first, and then the oldest.
func trimRepeats(t *db.Tx, playerID int64) error {
	return t.Exec(`DELETE FROM repeats WHERE player_id = $1 AND name NOT IN (
		SELECT name FROM repeats WHERE player_id = $1 ORDER BY due_at = 0, added_at DESC, name LIMIT $2)`, playerID, learning.MaxRepeats)
}
