package store

import (
	"context"

	"live2048/game"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// Save stores after, which is before with one move more or less, or of another
// kind, and advances its Version.
func (s *Store) Save(ctx context.Context, before, after *play.Game) error {
	err := context.Cause(ctx)
	switch {
	case err != nil:
	case !isOrdinaryMove(before, after):
		err = s.saveWhole(ctx, before, after)
	case after.InContest() && after.Leg.End().Score != before.Leg.End().Score:
		err = s.saveMoveAndScore(ctx, after)
	default: // most moves come this way: one row, and no index
		err = s.db.SaveMove(db.Move{GameID: after.ID, Version: after.Version, PlayedAt: int64(after.PlayedAt), Leg: after.Leg.Bytes()})
	}
	if err == nil {
		after.Version++
	}
	if after.OutOfMoves() {
		signal(s.ended)
	}
	return err
}

// isOrdinaryMove reports whether the step from before to after is a move that changes only the
// open leg and the score. Outside contests it may also change a largest tile below 128.
func isOrdinaryMove(before, after *play.Game) bool {
	const tile128 = 7
	from, to := before.Leg.End(), after.Leg.End()
	return from.Moves > 0 && to.Moves == from.Moves+1 && after.Leg.First() == before.Leg.First() &&
		(to.Board.Top() == from.Board.Top() || (to.Board.Top() < tile128 && !after.InContest())) &&
		!after.OutOfMoves() && after.Kind == before.Kind
}

// saveMoveAndScore stores an ordinary move in a contest, where others see the score at once.
func (s *Store) saveMoveAndScore(ctx context.Context, g *play.Game) error {
	return s.db.Write(ctx, "save a move and its score", func(t *db.Tx) error {
		err := t.ExecOr(ErrStale, `UPDATE games SET version = version + 1, played_at = $1, leg = $2, score = $3 WHERE id = $4 AND version = $5`,
			g.PlayedAt, g.Leg.Bytes(), g.Leg.End().Score, g.ID, g.Version)
		if err != nil {
			return err
		}
		return s.enter(t, g)
	})
}

func (s *Store) saveWhole(ctx context.Context, before, after *play.Game) (err error) {
	if after.Leg.First() > before.Leg.First() {
		if err := countRow(ctx, len(before.Leg.Bytes())); err != nil {
			return err
		}
	}
	var runnersUp []ranking.Entry
	ceasesToRank := after.CountsFor() != before.CountsFor() && ranking.Summarise(before).Entries(s.now()) != nil
	if ceasesToRank {
		if runnersUp, err = s.runnersUp(ctx, before); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, "save a game", func(t *db.Tx) error {
		if err := updateGame(t, after); err != nil {
			return err
		}
		switch err := saveLegs(t, before, after); {
		case err != nil:
			return err
		case after.Origin == play.Race:
			return s.decideAfterMove(t, before, after)
		case ceasesToRank:
			return s.replaceEntries(t, after, runnersUp)
		}
		return s.enterMove(t, before, after)
	})
}

func saveLegs(t *db.Tx, before, after *play.Game) error {
	switch {
	case before.Untouched() && !after.Untouched():
		return keepPlayer(t, after.PlayerID)
	case after.Leg.First() > before.Leg.First():
		return insertLegs(t, after.ID, before.Leg)
	case after.Leg.First() < before.Leg.First():
		return t.Exec(`DELETE FROM legs WHERE game_id = $1 AND first_move >= $2`, after.ID, after.Leg.First())
	}
	return nil
}

// decideAfterMove loads the race only for a move that can end it, so that servers seldom wait for each other.
func (s *Store) decideAfterMove(t *db.Tx, before, after *play.Game) error {
	if after.Leg.End().Board.Top() != before.Leg.End().Board.Top() {
		tile, err := db.One(t, db.Value[game.Tile], `SELECT goal FROM contests WHERE key = $1`, after.Contest)
		if err != nil {
			return err
		}
		if (contest.Goal{Tile: tile}).MadeIn(after) {
			return s.changeRace(t, after.Contest, decide)
		}
	}
	if !after.OutOfMoves() {
		return nil
	}
	// The race may stall from now on. Locking its row first, the later of two last players sees the other finished.
	err := t.Exec(`UPDATE contests SET due_at = CASE WHEN due_at < $1 THEN due_at ELSE $1 END WHERE key = $2`, after.PlayedAt.Add(contest.StallTime), after.Contest)
	if err != nil {
		return err
	}
	othersPlay, err := db.One(t, db.Value[bool], `SELECT EXISTS (
		SELECT 1 FROM entrants JOIN games ON games.id = entrants.game_id WHERE entrants.contest = $1 AND NOT quit AND NOT finished)`, after.Contest)
	if err != nil || othersPlay {
		return err
	}
	return s.changeRace(t, after.Contest, decide)
}
