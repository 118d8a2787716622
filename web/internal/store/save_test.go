package store_test

import (
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
	"live2048/web/internal/store/storetest"
)

func TestAnOrdinaryMoveInAContestWritesOnlyWhatHasChanged(t *testing.T) {
	s, ctx := storetest.Open(t, pgtest.File(t)), t.Context()
	// SQLite runs such a trigger whenever an UPDATE names the column, whatever the value.
	s.Exec(`CREATE TABLE written (name TEXT)`)
	for _, column := range []string{"score", "finished"} {
		s.Exec(`CREATE TRIGGER ` + column + ` AFTER UPDATE OF ` + column + ` ON games BEGIN INSERT INTO written VALUES ('` + column + `'); END`)
	}
	writes := func(column string) int {
		return must(db.One(s.DB.Read(ctx, "count"), db.Value[int], `SELECT count(*) FROM written WHERE name = $1`, column))
	}

	daily, ada := must(s.TodaysDaily(ctx)), s.ListedPlayer("Ada").PlayerID
	attempt := s.Switch(ada, new(daily.Deal(s.Now())))
	racing := s.RunningRace(roomy, contest.Goal{Length: time.Hour}, "Bo", "Cy").Entrants[0].Game
	for _, g := range []*play.Game{attempt, racing} {
		g = s.Play(g, 1)
		s.Exec(`DELETE FROM written`)
		var scoring, newTops int
		for range 20 {
			before := g.State()
			g = s.Play(g, 1)
			if g.State().Board.Top() != before.Board.Top() {
				newTops++
				scoring++
			} else if g.State().Score != before.Score {
				scoring++
			}
			if stored := must(db.One(s.DB.Read(ctx, "read"), db.Value[int64], `SELECT score FROM games WHERE id = $1`, g.ID)); stored != g.State().Score {
				t.Fatalf("%s: the stored score is %d, want %d", g.Origin, stored, g.State().Score)
			}
		}
		if whole, scores := writes("finished"), writes("score"); whole != newTops || scores != scoring {
			t.Errorf("%s: 20 moves wrote %d whole rows and %d scores, want %d and %d", g.Origin, whole, scores, newTops, scoring)
		}
	}
	end := s.Load(ada).Game.State()
	if got := must(s.Leaders(ctx, ranking.OfDaily(daily.Key)))[0]; got.Value != end.Score || got.Top != end.Board.Top() {
		t.Errorf("the day's results have %+v, want the score %d and the tile %d", got, end.Score, end.Board.Top())
	}
}
