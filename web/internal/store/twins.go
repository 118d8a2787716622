package store

import (
	"errors"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ErrKnown means that a player has a game already.
var ErrKnown = errors.New("the player has that game")

// checkNew fails with ErrKnown if one of a player's games ends with the same position, moves and times.
func checkNew(from db.Source, playerID int64, g *play.Game) error {
	const mostAlike = 500 // only a very small board has more games with one score
	end := g.Leg.End()
	known, err := db.One(from, db.Value[bool], `SELECT EXISTS (
		SELECT 1 FROM (
			SELECT leg, untouched FROM games WHERE player_id = $1 AND rules = $2 AND size = $3 AND counts IN (FALSE, TRUE) AND score = $4 LIMIT $6
		) AS alike WHERE leg = $5 AND NOT untouched
		UNION ALL SELECT 1 FROM games WHERE id = (SELECT game_id FROM players WHERE id = $1) AND leg = $5)`, // the current game's score may lag
		playerID, end.Rules.String(), end.Board.Size().String(), end.Score, g.Leg.Bytes(), mostAlike)
	if err == nil && known {
		return ErrKnown
	}
	return err
}
