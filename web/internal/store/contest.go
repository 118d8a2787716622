package store

import (
	"context"
	"errors"
	"time"

	"live2048/game"
)

// A Contest gives all who enter it the same start and the same luck.
type Contest struct {
	Key    string
	Origin Origin // Daily or Race
	Seed   game.Seed
	Rules  game.Rules
	Size   game.Size
	Goal   game.Tile // that wins at once, if any
	Length time.Duration

	StartsAt, EndsAt Time // 0 while a race waits for its players
	Rematch          string
}

// NewGame returns an entrant's game, which is not stored yet.
func (c *Contest) NewGame() Game {
	g := NewGame(game.New(c.Rules, c.Size, c.Seed), c.Seed, c.Origin)
	g.Contest, g.OpensAt, g.ClosesAt = c.Key, c.StartsAt, c.EndsAt
	g.KeptGoing = c.Origin == Race // a race does not stop at 2048
	return g
}

const contestQuery = `SELECT key, origin, seed, rules, size, goal, length, starts_at, ends_at, rematch FROM contests WHERE key = $1`

func scanContest(r row) (c Contest, err error) {
	var seed []byte
	var rules, size string
	var length int64
	if err := r.Scan(&c.Key, &c.Origin, &seed, &rules, &size, &c.Goal, &length, &c.StartsAt, &c.EndsAt, &c.Rematch); err != nil {
		return c, notFound(err)
	}
	copy(c.Seed[:], seed)
	c.Length = time.Duration(length) * time.Millisecond
	c.Rules, c.Size, err = parseKind(rules, size)
	return c, err
}

func parseKind(rulesName, sizeName string) (game.Rules, game.Size, error) {
	rules, rulesErr := game.ParseRules(rulesName)
	size, sizeErr := game.ParseSize(sizeName)
	return rules, size, errors.Join(rulesErr, sizeErr)
}

// insertContest gives a contest a fresh seed and stores it, unless its key is taken.
func (t *tx) insertContest(c *Contest) error {
	seed := game.NewSeed()
	return t.exec(`
		INSERT INTO contests (key, origin, seed, rules, size, goal, length, created_at, starts_at, ends_at, rematch)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, '') ON CONFLICT (key) DO NOTHING`,
		c.Key, c.Origin, seed[:], c.Rules.String(), c.Size.String(), int64(c.Goal), c.Length.Milliseconds(), Now(), c.StartsAt, c.EndsAt)
}

// TodaysChallenge returns the daily challenge. Its seed is drawn when the first player asks.
func (s *Store) TodaysChallenge(ctx context.Context) (Contest, error) {
	const day = 24 * time.Hour
	start := TimeOf(time.Now().Truncate(day))
	today := Contest{
		Key: DayOf(start), Origin: Daily, Rules: game.Standard, Size: game.Size{Rows: 4, Cols: 4},
		Length: day, StartsAt: start, EndsAt: start.Add(day),
	}
	stored, err := scanContest(s.readers.row(ctx, contestQuery, today.Key))
	if !errors.Is(err, ErrNotFound) {
		return stored, err
	}
	if err := s.writer.do(func(t *tx) error { return t.insertContest(&today) }); err != nil {
		return Contest{}, err
	}
	return scanContest(s.readers.row(ctx, contestQuery, today.Key))
}

// ErrAttempted means that a player has had their attempt at a contest, and deleted it.
var ErrAttempted error = refusal("the one attempt is used up")

// Attempt returns a player's game in a contest, or fails with ErrNotFound or ErrAttempted.
func (s *Store) Attempt(ctx context.Context, contest string, playerID int64) (Game, error) {
	id, err := scanOne[int64](s.readers.row(ctx,
		`SELECT coalesce(game_id, 0) FROM entries WHERE contest = $1 AND player_id = $2`, contest, playerID))
	switch {
	case err != nil:
		return Game{}, notFound(err)
	case id == 0:
		return Game{}, ErrAttempted
	}
	return s.GameByID(ctx, id)
}

// StartAttempt makes next, a game of the daily challenge, the player's game, and puts current aside.
func (s *Store) StartAttempt(current, next *Game) error {
	return s.writer.do(func(t *tx) error {
		if err := t.putAside(current); err != nil {
			return err
		}
		id, err := t.insertGame(current.PlayerID, next)
		if err != nil {
			return err
		}
		err = t.exec(`INSERT INTO entries (contest, player_id, place, joined_at, game_id, quit) VALUES ($1, $2, 0, $3, $4, FALSE)`,
			next.Contest, current.PlayerID, Now(), id)
		if err != nil {
			return err
		}
		return t.seatAt(current.PlayerID, id)
	})
}

// putAside is leave for a player who goes to a contest: an ordinary game waits for them.
func (t *tx) putAside(current *Game) error {
	if err := t.updateGame(current); err != nil || current.Contest != "" {
		return err
	}
	return t.exec(`UPDATE players SET aside_id = $1 WHERE id = $2`, current.ID, current.PlayerID)
}
