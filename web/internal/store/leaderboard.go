package store

import "context"

// A Standing is a player's row on a leaderboard.
type Standing struct {
	Rank     int64 // equal values share one
	PlayerID int64
	Name     string
	Value    int64 // points, or milliseconds below zero
	At       Time
	GameKey  string
}

// Leaders returns the top of a leaderboard.
func (s *Store) Leaders(ctx context.Context, board Board, limit int) ([]Standing, error) {
	leaders, err := collect(ctx, s.readers, func(r row) (st Standing, err error) {
		err = r.Scan(&st.PlayerID, &st.Name, &st.Value, &st.At, &st.GameKey)
		return st, err
	}, `SELECT best.player_id, name, value, made_at, key
		FROM (SELECT player_id, value, made_at, game_id FROM marks WHERE board = $1 ORDER BY value DESC, made_at LIMIT $2) AS best
		JOIN players ON players.id = best.player_id JOIN games ON games.id = best.game_id
		ORDER BY value DESC, made_at`, board, limit)
	for i := range leaders {
		leaders[i].Rank = int64(i + 1)
		if i > 0 && leaders[i].Value == leaders[i-1].Value {
			leaders[i].Rank = leaders[i-1].Rank
		}
	}
	return leaders, err
}

// StandingOf returns where a player stands on a leaderboard, or would if they
// were listed. It fails with ErrNotFound if they have no result there.
func (s *Store) StandingOf(ctx context.Context, board Board, seat *Seat) (Standing, error) {
	m, err := s.markOf(ctx, board, seat)
	if err != nil {
		return Standing{}, err
	}
	st := Standing{PlayerID: seat.Game.PlayerID, Name: seat.Name, Value: m.value, At: m.madeAt}
	err = s.readers.row(ctx, `SELECT key, 1 + (SELECT count(*) FROM marks WHERE board = $1 AND value > $2) FROM games WHERE id = $3`,
		board, m.value, m.gameID).Scan(&st.GameKey, &st.Rank)
	return st, notFound(err)
}

func (s *Store) markOf(ctx context.Context, board Board, seat *Seat) (m mark, err error) {
	if seat.Listed() {
		err = s.readers.row(ctx, `SELECT value, made_at, game_id FROM marks WHERE board = $1 AND player_id = $2`,
			board, seat.Game.PlayerID).Scan(&m.value, &m.madeAt, &m.gameID)
		return m, notFound(err)
	}
	merits, err := collect(ctx, s.readers, scanMerit, meritsQuery, seat.Game.PlayerID)
	m, ok := bestMarks(merits)[board]
	if err == nil && !ok {
		err = ErrNotFound
	}
	return m, err
}

// IsRanked reports whether a game stands on any leaderboard.
func (s *Store) IsRanked(ctx context.Context, g *Game) (bool, error) {
	return scanOne[bool](s.readers.row(ctx, `SELECT EXISTS (SELECT 1 FROM marks WHERE game_id = $1)`, g.ID))
}
