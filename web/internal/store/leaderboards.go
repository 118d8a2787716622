package store

import (
	"context"
	"errors"
	"slices"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// A Rank is a player's row on a leaderboard.
type Rank struct {
	ranking.Entry
	Number   int64 // from 1; equal values have the same
	PlayerID int64
	Profile

	GameKey           string
	Top               game.Tile // the game's largest tile
	Finished, Current bool
	Check             ranking.Check
}

// Awaits reports whether the row is kept from others until its game has been checked.
func (r *Rank) Awaits() bool { return r.Number <= ranking.Shown && !r.Check.Vouches(r.Entry) }

// ranksOf selects the ranks of some entries, which must be named "entry". The tile is 0 if the stored one is damaged.
const ranksOf = `SELECT leaderboard, value, made_at, entry.game_id, entry.player_id, ` + profileColumns + `,
		key, CASE WHEN top BETWEEN 1 AND 62 THEN top ELSE 0 END, finished, players.game_id = games.id,
		trusted OR ruling = 'allowed', coalesce(checks.played_at, 0), coalesce(checks.score, 0)
	FROM entry JOIN players ON players.id = entry.player_id JOIN games ON games.id = entry.game_id LEFT JOIN checks ON checks.game_id = games.id`

func scanRank(row db.Row) (r Rank, err error) {
	err = row.Scan(&r.Leaderboard, &r.Value, &r.MadeAt, &r.GameID, &r.PlayerID, &r.Name, &r.PublicLink, &r.Namesake,
		&r.GameKey, &r.Top, &r.Finished, &r.Current, &r.Check.Trusted, &r.Check.PlayedAt, &r.Check.Score)
	return r, err
}

// NearTop returns a leaderboard's best entries, whether or not they have been checked. They have no numbers.
func (s *Store) NearTop(ctx context.Context, on ranking.Leaderboard) ([]Rank, error) {
	return db.All(s.db.Read(ctx, "list a leaderboard"), scanRank, `
		WITH entry AS (SELECT * FROM leaderboard_entries WHERE leaderboard = $1 AND listed = TRUE ORDER BY value DESC, made_at LIMIT $2) `+
		ranksOf+` ORDER BY value DESC, made_at`, on, ranking.Checked)
}

// Leaders returns the top of a leaderboard as everyone may see it.
func (s *Store) Leaders(ctx context.Context, on ranking.Leaderboard) ([]Rank, error) {
	leaders, err := s.NearTop(ctx, on)
	unchecked := func(r Rank) bool { return !r.Check.Vouches(r.Entry) }
	if i := slices.IndexFunc(leaders, unchecked); i >= 0 { // a deletion, an operator or another server may have brought it up
		s.noteChanged(leaders[i].Entry)
	}
	leaders = slices.DeleteFunc(leaders, unchecked)
	for i := range leaders {
		leaders[i].Number = int64(i + 1)
		if i > 0 && leaders[i].Value == leaders[i-1].Value {
			leaders[i].Number = leaders[i-1].Number
		}
	}
	return leaders[:min(len(leaders), ranking.Shown)], err
}

// RankOf returns where a player stands on a leaderboard, or would if they were
// listed. It fails with ErrNotFound if they have no entry there.
func (s *Store) RankOf(ctx context.Context, on ranking.Leaderboard, p *Player) (Rank, error) {
	if p.StaleEntries {
		if err := s.refreshEntries(ctx, p.ID); err != nil {
			return Rank{}, err
		}
		p.StaleEntries = false
	}
	from := s.db.Read(ctx, "find a player's rank")
	rank, err := db.One(from, scanRank, `WITH entry AS (SELECT * FROM leaderboard_entries WHERE leaderboard = $1 AND player_id = $2) `+ranksOf, on, p.ID)
	// Nothing is stored of an unlisted player's game while they play it.
	for _, entry := range ranking.Summarise(&p.Game).Entries(s.now()) {
		if entry.Leaderboard == on && !p.Listed() && (errors.Is(err, ErrNotFound) || (err == nil && entry.Value > rank.Value)) {
			rank, err = Rank{Entry: entry, PlayerID: p.ID, Profile: p.Profile, GameKey: p.Game.Key, Top: p.Game.State().Board.Top(), Current: true}, nil
		}
	}
	if err == nil {
		rank.Number, err = placeOf(from, rank.Entry, true)
	}
	return rank, err
}

// placeOf returns where an entry stands among those of listed players, or of the others.
func placeOf(from db.Source, e ranking.Entry, listed bool) (int64, error) {
	bucket, highest := ranking.Bucket(e.Value)
	return db.One(from, db.Value[int64], `SELECT 1 +
		(SELECT CAST(coalesce(sum(entries), 0) AS BIGINT) FROM leaderboard_counts WHERE leaderboard = $1 AND listed = $2 AND bucket > $3) +
		(SELECT count(*) FROM leaderboard_entries WHERE leaderboard = $1 AND listed = $2 AND value > $4 AND value <= $5)`,
		e.Leaderboard, listed, bucket, e.Value, highest)
}

// RanksOf returns a listed player's present ranks, without those that await their check. Where a game
// is their best in several periods, only the longest is given.
func (s *Store) RanksOf(ctx context.Context, playerID int64) ([]Rank, error) {
	const mostDailies, mostOthers = 7, 300
	from := s.db.Read(ctx, "list a player's ranks")
	const own = `SELECT * FROM leaderboard_entries WHERE player_id = $1 AND listed AND leaderboard `
	ranks, err := db.All(from, scanRank, `WITH entry AS (
		SELECT * FROM (`+own+`LIKE 'daily/%' ORDER BY made_at DESC LIMIT $2) AS dailies UNION ALL
		SELECT * FROM (`+own+`NOT LIKE 'daily/%' ORDER BY coalesce(expires_at, 0), made_at DESC LIMIT $3) AS others) `+
		ranksOf+` ORDER BY expires_at IS NOT NULL, expires_at DESC, made_at DESC, leaderboard`, playerID, mostDailies, mostOthers)
	type achievement struct {
		ranking.Subject
		gameID int64
	}
	given := map[achievement]bool{}
	ranks = slices.DeleteFunc(ranks, func(r Rank) bool {
		_, isPresent := r.Leaderboard.PeriodAt(s.now())
		a := achievement{r.Leaderboard.Subject(), r.GameID}
		drop := !isPresent || given[a]
		given[a] = given[a] || isPresent
		return drop
	})
	for i := 0; i < len(ranks) && err == nil; i++ {
		ranks[i].Number, err = placeOf(from, ranks[i].Entry, true)
	}
	return slices.DeleteFunc(ranks, func(r Rank) bool { return r.Awaits() }), err
}

// A Field counts the other attempts at a day's challenge, and those of them with a higher score.
type Field struct{ Others, Ahead int64 }

// FieldOf compares an attempt with the others that have points and count for the day's results. Their players need not be listed.
func (s *Store) FieldOf(ctx context.Context, attempt *play.Game) (Field, error) {
	from, own := s.db.Read(ctx, "count the day's scores"), ranking.Entry{Leaderboard: ranking.OfDaily(attempt.Contest), Value: attempt.State().Score}
	others, err := db.One(from, db.Value[int64], `SELECT CAST(coalesce(sum(entries), 0) AS BIGINT) -
		(SELECT count(*) FROM leaderboard_entries WHERE game_id = $2) FROM leaderboard_counts WHERE leaderboard = $1`, own.Leaderboard, attempt.ID)
	amongListed, listedErr := placeOf(from, own, true)
	amongRest, restErr := placeOf(from, own, false)
	return Field{others, amongListed - 1 + amongRest - 1}, errors.Join(err, listedErr, restErr)
}
