package store

import (
	"context"
	"iter"
	"slices"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// A Filter picks some of a player's games, and never an untouched one.
type Filter struct {
	Player      *Player
	Rules, Size string // as the engine writes them; empty takes any
}

const filtered = `player_id = $1 AND ($2 = '' OR rules = $2) AND ($3 = '' OR size = $3) AND NOT untouched`

func (f Filter) args(more ...any) []any { return append([]any{f.Player.ID, f.Rules, f.Size}, more...) }

func (f Filter) takes(g *play.Game) bool {
	end := g.Leg.End()
	return (f.Rules == "" || f.Rules == end.Rules.String()) && (f.Size == "" || f.Size == end.Board.Size().String())
}

// Games returns up to limit games, the last played first, after skipping some.
func (s *Store) Games(ctx context.Context, f Filter, skip, limit int) ([]play.Game, error) {
	return db.All(s.db.Read(ctx, "list games"), s.scanGame,
		`SELECT `+gameColumns+` FROM games WHERE `+filtered+` ORDER BY played_at DESC, id DESC LIMIT $4 OFFSET $5`, f.args(limit, skip)...)
}

// AllGames yields all of a player's games but the untouched, oldest first, and stops after an error.
func (s *Store) AllGames(ctx context.Context, playerID int64) iter.Seq2[*play.Copy, error] {
	return func(yield func(*play.Copy, error) bool) {
		read := s.db.Read(ctx, "list all games")
		for after := int64(0); ; {
			games, err := db.All(read, s.copyScanner(read),
				`SELECT `+gameColumns+`, first_key FROM games WHERE player_id = $1 AND id > $2 AND NOT untouched ORDER BY id LIMIT 100`, playerID, after)
			if err != nil {
				yield(nil, err)
			}
			for _, g := range games {
				if !yield(g, nil) {
					return
				}
			}
			if len(games) == 0 {
				return
			}
			after = games[len(games)-1].ID
		}
	}
}

// A Best is a player's best score with one rule set and size, or 0 if no such game counts.
type Best struct {
	Rules game.Rules
	Size  game.Size
	Score int64
}

// Bests returns a best for each rule set and size that a player has played, the most played first.
func (s *Store) Bests(ctx context.Context, p *Player) ([]Best, error) {
	current := p.Game.SameSetup()
	bests, err := db.All(s.db.Read(ctx, "find bests"), func(r db.Row) (best Best, err error) {
		var rules, size string
		if err := r.Scan(&rules, &size, &best.Score); err != nil {
			return best, err
		}
		setup, err := parseSetup(rules, size)
		s.faults.Report("find bests", err)
		if setup == current {
			best.Score = p.Best() // the current game's stored score may be out of date
		}
		best.Rules, best.Size = setup.Rules, setup.Size
		return best, nil
	}, `SELECT rules, size, max(CASE WHEN counts THEN score ELSE 0 END) FROM games
		WHERE player_id = $1 AND NOT untouched GROUP BY rules, size ORDER BY count(*) DESC, rules, size`, p.ID)
	return slices.DeleteFunc(bests, func(best Best) bool { return !best.Size.Valid() }), err
}

// A Tally is a number of games that have a tile as their largest.
type Tally struct {
	Top   game.Tile
	Games int64
}

// Tallies counts the games that count for bests and have a score or an end. One tile may have two tallies, to be added up.
func (s *Store) Tallies(ctx context.Context, f Filter) ([]Tally, error) {
	const largestTile = 62    // whose value fits an int64. Anything more is damage
	current := &f.Player.Game // its stored columns may be out of date
	tallies, err := db.All(s.db.Read(ctx, "count largest tiles"), func(r db.Row) (t Tally, err error) {
		err = r.Scan(&t.Top, &t.Games)
		return t, err
	}, `SELECT top, count(*) FROM games WHERE `+filtered+` AND counts AND (finished OR score > 0) AND id <> $4
		AND top BETWEEN 1 AND $5 GROUP BY top`, f.args(current.ID, largestTile)...)
	if end := current.Leg.End(); f.takes(current) && current.CountsFor().Bests && end.Moves > 0 && (current.OutOfMoves() || end.Score > 0) {
		tallies = append(tallies, Tally{end.Board.Top(), 1})
	}
	return tallies, err
}

// A FinalScore is the score with which a game ended, and when.
type FinalScore struct {
	Score   int64
	EndedAt play.Time
}

// FinalScores returns the scores of the latest finished games that count for bests, oldest first.
func (s *Store) FinalScores(ctx context.Context, f Filter, limit int) ([]FinalScore, error) {
	return db.All(s.db.Read(ctx, "list scores"), func(r db.Row) (final FinalScore, err error) {
		err = r.Scan(&final.Score, &final.EndedAt)
		return final, err
	}, `SELECT score, played_at FROM (
			SELECT id, score, played_at FROM games WHERE `+filtered+` AND counts AND finished ORDER BY id DESC LIMIT $4
		) AS latest ORDER BY played_at, id`, f.args(limit)...)
}

// BestRun returns the game that a game's splits are compared with. Among the player's others that
// count, with its rules and size, that is the fastest win, or failing that the highest score.
func (s *Store) BestRun(ctx context.Context, g *play.Game) (play.Game, error) {
	setup := g.SameSetup()
	return db.One(s.db.Read(ctx, "find a player's best run"), s.scanGame, `SELECT `+gameColumns+` FROM games WHERE id = (
		SELECT id FROM games WHERE player_id = $1 AND rules = $2 AND size = $3 AND counts = TRUE AND id <> $4
		ORDER BY won_at = 0, won_after, score DESC LIMIT 1)`, g.PlayerID, setup.Rules.String(), setup.Size.String(), g.ID)
}
