package store

import (
	"context"

	"live2048/web/internal/contest"
	"live2048/web/internal/store/db"
)

// Totals returns the standings of a race's series, after that round or, while it is undecided, before it.
func (s *Store) Totals(ctx context.Context, race *contest.Race) ([]contest.Total, error) {
	round := race.Round
	if race.Phase() != contest.Decided {
		round--
	}
	totals, err := loadTotals(s.db.Read(ctx, "load the totals"), race.Series, round)
	contest.Rank(totals)
	return totals, err
}

func loadTotals(from db.Source, series string, round int) ([]contest.Total, error) {
	return db.All(from, func(r db.Row) (t contest.Total, err error) {
		err = r.Scan(&t.Member, &t.Level, &t.Points, &t.Wins)
		return t, err
	}, `SELECT member, coach_level, points, wins FROM totals WHERE contest = (SELECT key FROM contests WHERE series = $1 AND round = $2 LIMIT 1)`, series, round)
}

// saveTotals is part of the write that decides a round.
func saveTotals(t *db.Tx, race *contest.Race) error {
	before, err := loadTotals(t, race.Series, race.Round-1)
	if err != nil {
		return err
	}
	return db.InsertAll(t, "totals", race.AddTo(before), func(total *contest.Total) []any {
		return []any{race.Key, total.Member, total.Level, total.Points, total.Wins}
	}, "")
}
