package store

import (
	"errors"
	"fmt"

	"live2048/game"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/track"
)

const gameColumns = `games.id, games.key, games.player_id, games.version, games.seed, games.origin, games.assisted, games.program, games.ruling,
	games.started_at, games.played_at, games.kept_going, games.won_move, games.won_after, games.won_at,
	games.contest, games.opens_at, games.closes_at, coalesce((SELECT ends_at FROM contests WHERE contests.key = games.contest), 0),
	EXISTS (SELECT 1 FROM leaderboard_entries WHERE leaderboard_entries.game_id = games.id AND listed AND leaderboard LIKE 'speed/%'),
	NOT EXISTS (SELECT 1 FROM players AS holder WHERE holder.id = games.player_id AND games.id IN (holder.game_id, holder.waiting_game_id)),
	games.rules, games.size, games.leg`

// scanGameAnd reads gameColumns, and into more the columns that follow them.
// A game whose moves or seed cannot be read is returned as Damaged, so that lists and its player still load.
func (s *Store) scanGameAnd(r db.Row, more ...any) (play.Game, error) {
	var g play.Game
	var seed, leg []byte
	var rules, size string
	err := r.Scan(append([]any{
		&g.ID, &g.Key, &g.PlayerID, &g.Version, &seed, &g.Origin, &g.Assisted, &g.Program, &g.Ruling,
		&g.StartedAt, &g.PlayedAt, &g.KeptGoing, &g.Win.Move, &g.Win.After, &g.Win.At,
		&g.Contest, &g.OpensAt, &g.ClosesAt, &g.ContestEndsAt, &g.Ranked, &g.Left, &rules, &size, &leg,
	}, more...)...)
	if err != nil {
		return play.Game{}, err
	}
	copy(g.Seed[:], seed)
	if g.Leg, err = track.Decode(leg); err == nil && len(seed) != len(g.Seed) {
		err = errors.New("the seed has the wrong length")
	}
	if err != nil {
		s.faults.Report("read a game", damaged(&g, err))
		setup, err := parseSetup(rules, size)
		if err != nil {
			setup.Size = game.Size{Rows: 4, Cols: 4}
		}
		g.Damaged, g.Leg = true, track.Start(game.From(setup.Rules, game.NewBoard(setup.Size)))
	}
	return g, nil
}

func (s *Store) scanGame(r db.Row) (play.Game, error) { return s.scanGameAnd(r) }

func damaged(g *play.Game, cause error) error {
	return fmt.Errorf("%w: game %d: %w", fault.ErrDamaged, g.ID, cause)
}

func parseSetup(rulesName, sizeName string) (play.Setup, error) {
	rules, rulesErr := game.ParseRules(rulesName)
	size, sizeErr := game.ParseSize(sizeName)
	if err := errors.Join(rulesErr, sizeErr); err != nil {
		return play.Setup{}, fmt.Errorf("%w: %w", fault.ErrDamaged, err)
	}
	return play.Setup{Rules: rules, Size: size}, nil
}

// insertGame stores a new game under a key, and returns its id.
func insertGame(t *db.Tx, playerID int64, key string, g *play.Game) (int64, error) {
	end := g.Leg.End()
	return db.One(t, db.Value[int64], `
		INSERT INTO games (version, played_at, leg, key, player_id, seed, origin, started_at, kept_going, assisted,
			program, contest, opens_at, closes_at, rules, size, counts, finished, untouched, top, score)
		VALUES (0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20) RETURNING id`,
		g.PlayedAt, g.Leg.Bytes(), key, playerID, g.Seed[:], g.Origin, g.StartedAt, g.KeptGoing, g.Assisted,
		g.Program, g.Contest, g.OpensAt, g.ClosesAt, end.Rules.String(), end.Board.Size().String(),
		g.CountsFor().Bests, g.OutOfMoves(), g.Untouched(), int64(end.Board.Top()), end.Score)
}

// updateGame writes all of g as the version after g.Version. It fails with ErrStale if
// that version is no longer stored, so other writes call it first as their check.
func updateGame(t *db.Tx, g *play.Game) error {
	if g.Damaged { // keep the stored bytes, so that they can be repaired
		return t.ExecOr(ErrStale, `UPDATE games SET version = version + 1 WHERE id = $1 AND version = $2`, g.ID, g.Version)
	}
	end := g.Leg.End()
	return t.ExecOr(ErrStale, `
		UPDATE games SET version = version + 1, played_at = $1, leg = $2, kept_going = $3, assisted = $4, program = $5,
			won_move = $6, won_after = $7, won_at = $8, counts = $9, finished = $10, untouched = $11, top = $12, score = $13
		WHERE id = $14 AND version = $15`,
		g.PlayedAt, g.Leg.Bytes(), g.KeptGoing, g.Assisted, g.Program, g.Win.Move, g.Win.After, g.Win.At,
		g.CountsFor().Bests, g.OutOfMoves(), g.Untouched(), int64(end.Board.Top()), end.Score, g.ID, g.Version)
}

func insertLegs(t *db.Tx, gameID int64, legs ...track.Leg) error {
	return db.InsertAll(t, `legs (game_id, first_move, top, leg)`, legs, func(leg *track.Leg) []any {
		return []any{gameID, leg.First(), int64(leg.End().Board.Top()), leg.Bytes()}
	}, "")
}
