package store_test

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"
	"time"

	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
)

func TestPublicListsFollowTheProfile(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	a, b := s.ListedPlayer("Ada"), s.ListedPlayer("Bo")
	board := ranking.Of(ranking.ByScore, "standard", "2x3", ranking.AllTime, s.Now())
	check(t, s.SetCandidates(ctx, []int64{a.PlayerID, b.PlayerID}, nil, s.Now().Add(time.Hour)))
	count := func() [2]int { return [2]int{len(must(s.Leaders(ctx, board))), len(must(s.Candidates(ctx)))} }

	leaders := must(s.Leaders(ctx, board))
	if count() != [2]int{2, 2} || leaders[0].Value != max(a.State().Score, b.State().Score) {
		t.Errorf("the leaders are %v", leaders)
	}
	rank := must(s.RankOf(ctx, board, s.Load(a.PlayerID))).Number
	check(t, s.SetProfile(ctx, a.PlayerID, "Ada", false))
	if count() != [2]int{1, 1} || must(s.RankOf(ctx, board, s.Load(a.PlayerID))).Number != rank {
		t.Errorf("after one has opted out, the lists hold %v", count())
	}
	found := must(s.FindPlayers(ctx, "Bo", "", 0))
	if len(found) != 1 || s.RemoveName(ctx, found[0].ID) != nil || count() != [2]int{} {
		t.Errorf("after a name is removed, the lists hold %v", count())
	}
	check(t, s.SetProfile(ctx, a.PlayerID, "Ada", true))
	if count() != [2]int{1, 1} {
		t.Errorf("after opting in again, the lists hold %v", count())
	}
}

func TestExpiredEntriesGoAndTheOthersStay(t *testing.T) {
	const day = 24 * time.Hour
	s, ctx := newStore(t), t.Context()
	var games []*play.Game
	for i, name := range []string{"Old", "Recent", "New"} {
		s.SetClock(storetest.Start.Add([]time.Duration{0, 6 * day, 8 * day}[i]))
		games = append(games, s.ListedPlayer(name))
	}
	// periods returns, for each game, the periods on whose leaderboards it stands.
	periods := func() string {
		all := make([][]ranking.Period, len(games))
		for i, g := range games {
			for _, period := range ranking.Periods() {
				leaders := must(s.Leaders(ctx, ranking.Of(ranking.ByScore, "standard", "2x3", period, g.PlayedAt)))
				if slices.ContainsFunc(leaders, func(r store.Rank) bool { return r.GameKey == g.Key }) {
					all[i] = append(all[i], period)
				}
			}
		}
		return fmt.Sprint(all)
	}

	if got, want := periods(), "[[today week all] [today week all] [today week all]]"; got != want {
		t.Fatalf("before the clean-up: got %s, want %s", got, want)
	}
	check(t, s.DeleteExpired(ctx, 0))
	if got, want := periods(), "[[all] [week all] [today week all]]"; got != want {
		t.Errorf("after it: got %s, want %s", got, want)
	}
}

func TestLapsedCandidatesGoAndTheOthersStay(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	lapsed, renewed := s.ListedPlayer("Ada"), s.ListedPlayer("Bo")
	check(t, s.SetCandidates(ctx, []int64{lapsed.PlayerID, renewed.PlayerID}, nil, s.Now().Add(time.Second)))
	check(t, s.SetCandidates(ctx, []int64{renewed.PlayerID}, nil, s.Now().Add(time.Hour)))
	s.SetClock(s.Now().Add(time.Minute))
	check(t, s.DeleteExpired(ctx, 0))
	s.SetClock(storetest.Start) // a row that was only hidden would show again
	if left := must(s.Candidates(ctx)); len(left) != 1 || left[0].Name != "Bo" {
		t.Errorf("%d candidates are left, want only Bo", len(left))
	}
}

// fillLeaderboard gives a leaderboard so many players, with ids from 1000 and scores from 10,000 to 90,000.
func fillLeaderboard(s *storetest.Store, on ranking.Leaderboard, g *play.Game, players int) {
	const step = 5000
	for first, end := 1000, 1000+players; first < end; first += step {
		s.Exec(`WITH RECURSIVE numbers (n) AS (SELECT CAST($1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < $2)
			INSERT INTO players (id, link, program, game_id) SELECT n, CAST(n AS TEXT), FALSE, $3 FROM numbers`, first, min(first+step, end), g.ID)
		s.Exec(`INSERT INTO leaderboard_entries (leaderboard, player_id, made_at, game_id, value, bucket)
			SELECT $1, id, id, game_id, 10000 + id * 7919 % 20000 * 4, (10000 + id * 7919 % 20000 * 4) / 100 * 100 FROM players WHERE id >= $2`, on, first)
	}
}

func TestServersDoNotWaitForEachOtherToCountARank(t *testing.T) {
	database := pgtest.Postgres(t)
	s := storetest.Open(t, database)
	g := s.ListedPlayer("Ada")
	board := ranking.Of(ranking.ByScore, "standard", "2x3", ranking.AllTime, s.Now())
	fillLeaderboard(s, board, g, 10)
	other := must(sql.Open("pgx", database))
	defer other.Close()
	held := must(other.BeginTx(t.Context(), nil))
	must(held.Exec(`SELECT 1 FROM leaderboard_counts FOR UPDATE`))
	s.Exec(`DELETE FROM leaderboard_entries WHERE player_id > 1006`)
	check(t, held.Commit())
	if rank := must(s.RankOf(t.Context(), board, s.Load(g.PlayerID))); rank.Number != 8 {
		t.Errorf("the rank is %d, want 8", rank.Number)
	}
}

// BenchmarkRank times the queries of a leaderboard's page on each database, for the last of 200,000 players.
func BenchmarkRank(b *testing.B) {
	s := storetest.Open(b, pgtest.Database(b))
	g := s.ListedPlayer("Ada")
	board := ranking.Of(ranking.ByScore, "standard", "2x3", ranking.AllTime, s.Now())
	fillLeaderboard(s, board, g, 200_000)
	s.Exec(`ANALYZE`)
	for player := s.Load(g.PlayerID); b.Loop(); {
		if len(must(s.Leaders(b.Context(), board))) != ranking.Shown || must(s.RankOf(b.Context(), board, player)).Number != 200_001 {
			b.Fatal("the ranks are wrong")
		}
	}
}
