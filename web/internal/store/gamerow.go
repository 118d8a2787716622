package store

import (
	"fmt"
	"strings"

	"live2048/web/internal/track"
)

const gameColumns = `games.id, games.key, games.player_id, version, games.seed, games.origin, started_at, played_at,
	kept_going, assisted, games.program, won_move, won_after, won_at, games.contest, opens_at, closes_at, leg`

// scanGame reads gameColumns, and into more the columns that follow them.
func scanGame(r row, more ...any) (Game, error) {
	var g Game
	var seed, leg []byte
	err := r.Scan(append([]any{
		&g.ID, &g.Key, &g.PlayerID, &g.Version, &seed, &g.Origin, &g.StartedAt, &g.PlayedAt,
		&g.KeptGoing, &g.Assisted, &g.Program, &g.Win.Move, &g.Win.After, &g.Win.At, &g.Contest, &g.OpensAt, &g.ClosesAt, &leg,
	}, more...)...)
	if err != nil {
		return Game{}, notFound(err)
	}
	copy(g.Seed[:], seed)
	if g.Leg, err = track.Decode(leg); err != nil {
		return Game{}, fmt.Errorf("game %d: %w", g.ID, err)
	}
	return g, nil
}

func scanOnlyGame(r row) (Game, error) { return scanGame(r) }

// insertGame stores a new game and returns its id.
func (t *tx) insertGame(playerID int64, g *Game) (int64, error) {
	end := g.Leg.End()
	return t.number(`
		INSERT INTO games (version, played_at, leg, key, player_id, seed, origin, started_at, kept_going, assisted,
			program, contest, opens_at, closes_at, rules, size, counts, finished, top, score)
		VALUES (0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19) RETURNING id`,
		g.PlayedAt, g.Leg.Bytes(), g.Key, playerID, g.Seed[:], g.Origin, g.StartedAt, g.KeptGoing, g.Assisted,
		g.Program, g.Contest, g.OpensAt, g.ClosesAt, end.Rules.String(), end.Board.Size().String(),
		g.Counts(), g.Finished(), int64(end.Board.Top()), end.Score)
}

// updateGame writes all of g as the version after g.Version. Every change to a
// player starts with it, as the check that the change is not stale.
func (t *tx) updateGame(g *Game) error {
	end := g.Leg.End()
	return t.execOr(ErrStale, `
		UPDATE games SET version = version + 1, played_at = $1, leg = $2, kept_going = $3, assisted = $4, program = $5,
			won_move = $6, won_after = $7, won_at = $8, counts = $9, finished = $10, top = $11, score = $12
		WHERE id = $13 AND version = $14`,
		g.PlayedAt, g.Leg.Bytes(), g.KeptGoing, g.Assisted, g.Program, g.Win.Move, g.Win.After, g.Win.At,
		g.Counts(), g.Finished(), int64(end.Board.Top()), end.Score, g.ID, g.Version)
}

// insertLegs stores many legs at a time, as an import has thousands and each statement is a round trip.
func (t *tx) insertLegs(gameID int64, legs ...track.Leg) error {
	const many = 32
	for len(legs) > 0 {
		n := many
		if len(legs) < many {
			n = 1 // so that only two statements stay compiled
		}
		rows, args := make([]string, n), []any{gameID}
		for i := range rows {
			rows[i] = fmt.Sprintf("($1, $%d, $%d, $%d)", len(args)+1, len(args)+2, len(args)+3)
			args = append(args, legs[i].First(), int64(legs[i].End().Board.Top()), legs[i].Bytes())
		}
		if err := t.exec(`INSERT INTO legs (game_id, first_move, top, leg) VALUES `+strings.Join(rows, ", "), args...); err != nil {
			return err
		}
		legs = legs[n:]
	}
	return nil
}
