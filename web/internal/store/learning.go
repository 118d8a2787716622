package store

import (
	"context"
	"errors"

	"live2048/game/puzzle"
	"live2048/web/internal/learning"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// learn runs a write to what a player has learnt. After a merge, that goes to the player who has their games.
func (s *Store) learn(ctx context.Context, op string, playerID int64, write func(t *db.Tx, playerID int64) error) error {
	return s.writeMore(ctx, op, func(t *db.Tx) error {
		id, err := lockSuccessor(t, playerID)
		if err == nil {
			err = keepPlayer(t, id)
		}
		if err != nil {
			return err
		}
		return write(t, id)
	})
}

// PuzzleTries returns a player's first try at each puzzle, oldest first.
func (s *Store) PuzzleTries(ctx context.Context, playerID int64) (learning.Tries, error) {
	return db.All(s.db.Read(ctx, "list tried puzzles"), func(r db.Row) (try learning.Try, err error) {
		err = r.Scan(&try.Puzzle, &try.Solved, &try.At)
		return try, err
	}, `SELECT puzzle, solved, tried_at FROM puzzle_tries WHERE player_id = $1 ORDER BY tried_at, puzzle`, playerID)
}

// AddPuzzleTry keeps the result of a puzzle, unless the player has tried it before. One that was failed joins their repeats.
func (s *Store) AddPuzzleTry(ctx context.Context, playerID int64, p puzzle.Puzzle, solved bool) error {
	return s.learn(ctx, "keep a puzzle's result", playerID, func(t *db.Tx, playerID int64) error {
		err := t.ExecOr(ErrNotFound, `INSERT INTO puzzle_tries VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, playerID, p.Number, solved, s.now())
		if err != nil || solved {
			return unlessMissing(err)
		}
		return s.addRepeats(t, playerID, 0, learning.PuzzleRepeat(p.Number))
	})
}

// FinishedLessons returns when a player has last finished each lesson and drill, by its name.
func (s *Store) FinishedLessons(ctx context.Context, playerID int64) (map[string]play.Time, error) {
	finished := map[string]play.Time{}
	_, err := db.All(s.db.Read(ctx, "list finished lessons"), func(r db.Row) (name string, err error) {
		var at play.Time
		err = r.Scan(&name, &at)
		finished[name] = at
		return name, err
	}, `SELECT name, finished_at FROM finished_lessons WHERE player_id = $1`, playerID)
	return finished, err
}

const keepLaterFinish = ` ON CONFLICT (player_id, name) DO UPDATE SET finished_at = excluded.finished_at WHERE excluded.finished_at > finished_lessons.finished_at`

// FinishLesson notes that a player has finished a lesson or a drill.
func (s *Store) FinishLesson(ctx context.Context, playerID int64, name string) error {
	return s.learn(ctx, "finish a lesson", playerID, func(t *db.Tx, playerID int64) error {
		return t.Exec(`INSERT INTO finished_lessons VALUES ($1, $2, $3)`+keepLaterFinish, playerID, name, s.now())
	})
}

// Learner loads all that a player has learnt, with the results of at most so many games. The id 0 has nothing.
func (s *Store) Learner(ctx context.Context, playerID int64, games int) (*learning.Learner, error) {
	l := &learning.Learner{}
	var errs [4]error
	l.Tries, errs[0] = s.PuzzleTries(ctx, playerID)
	l.Finished, errs[1] = s.FinishedLessons(ctx, playerID)
	l.Repeats, errs[2] = s.Repeats(ctx, playerID)
	l.Results, errs[3] = s.Results(ctx, playerID, games)
	return l, errors.Join(errs[:]...)
}

const deleteTries = `DELETE FROM puzzle_tries WHERE player_id = $1 AND puzzle IN (SELECT puzzle FROM puzzle_tries WHERE player_id = $1 ORDER BY puzzle LIMIT $2)`

// moveLearning is a step of a merge. Of two tries at a puzzle, the earlier stands.
func moveLearning(t *db.Tx, from, to int64) (more bool, err error) {
	err = t.Exec(`
		INSERT INTO puzzle_tries SELECT CAST($1 AS BIGINT), puzzle, solved, tried_at FROM puzzle_tries WHERE player_id = $2 ORDER BY puzzle LIMIT $3
		ON CONFLICT (player_id, puzzle) DO UPDATE SET solved = excluded.solved, tried_at = excluded.tried_at WHERE excluded.tried_at < puzzle_tries.tried_at`,
		to, from, rowsPerStep)
	if err == nil {
		more, err = changeSome(t, deleteTries, from)
	}
	if more || err != nil {
		return more, err
	}
	for _, query := range []string{
		`INSERT INTO finished_lessons SELECT CAST($1 AS BIGINT), name, finished_at FROM finished_lessons WHERE player_id = $2` + keepLaterFinish,
		`UPDATE repeats SET player_id = $1 WHERE player_id = $2 AND name NOT IN (SELECT name FROM repeats WHERE player_id = $1)`,
	} {
		if err := t.Exec(query, to, from); err != nil {
			return false, err
		}
	}
	return false, trimRepeats(t, to)
}
