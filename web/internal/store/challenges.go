package store

import (
	"context"
	"errors"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

const challengeOfGame = `SELECT key FROM challenges WHERE game_id = $1`

// ChallengeKey returns the key of a game's challenge.
func (s *Store) ChallengeKey(ctx context.Context, g *play.Game) (string, error) {
	return db.One(s.db.Read(ctx, "find a game's challenge"), db.Value[string], challengeOfGame, g.ID)
}

// CreateChallenge stores a game's ghost as its challenge, unless it has one, and returns the challenge's key.
// A challenge never changes, even if the game is undone and ends in another way.
func (s *Store) CreateChallenge(ctx context.Context, g *play.Game, ghost *contest.Ghost, makerName string) (key string, err error) {
	err = s.writeMore(ctx, "make a challenge", func(t *db.Tx) (err error) {
		if _, err := db.One(t, db.Value[int], t.Locking(`SELECT 1 FROM games WHERE id = $1 AND player_id = $2`), g.ID, g.PlayerID); err != nil {
			return err
		}
		key, err = db.One(t, db.Value[string], challengeOfGame, g.ID)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		key = newKey()
		return t.Exec(`INSERT INTO challenges (key, game_id, maker_name, assisted, program, tape) VALUES ($1, $2, $3, $4, $5, $6)`,
			key, g.ID, makerName, g.Assisted, g.Program, []byte(ghost.Tape))
	})
	return key, err
}

// Challenge loads a challenge, for as long as its game is kept.
func (s *Store) Challenge(ctx context.Context, key string) (contest.Challenge, error) {
	return loadChallenge(s.db.Read(ctx, "load a challenge"), key)
}

func loadChallenge(from db.Source, key string) (contest.Challenge, error) {
	var seed, tape []byte
	var kind play.Kind
	c, err := db.One(from, func(r db.Row) (c contest.Challenge, err error) {
		err = r.Scan(&c.Key, &c.MakerID, &c.Name, &seed, &kind.Assisted, &kind.Program, &tape)
		return c, err
	}, `SELECT challenges.key, players.id, maker_name, seed, challenges.assisted, challenges.program, tape
		FROM challenges JOIN games ON games.id = challenges.game_id JOIN players ON players.id = games.player_id
		WHERE challenges.key = $1 AND `+activeOrMerged, key)
	if err == nil {
		copy(c.Seed[:], seed)
		c.Ghost, err = readGhost("", kind, tape)
	}
	return c, err
}

// NameChallenge changes the maker's name on a challenge.
func (s *Store) NameChallenge(ctx context.Context, key string, makerID int64, name string) error {
	return s.db.Write(ctx, "name a challenge", func(t *db.Tx) error {
		return t.ExecOr(ErrNotFound, `
			UPDATE challenges SET maker_name = $1 WHERE key = $2 AND (SELECT player_id FROM games WHERE id = challenges.game_id) = $3`, name, key, makerID)
	})
}

// TryChallenge starts a race between a player and a challenge's ghost, and returns its key.
func (s *Store) TryChallenge(ctx context.Context, challenge *contest.Challenge, playerID int64, name string) (string, error) {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return "", err
	}
	race := challenge.NewTry(newKey(), s.now())
	return race.Key, s.writeMore(ctx, "try a challenge", func(t *db.Tx) error {
		err := s.insertContest(t, &race)
		if err == nil {
			err = saveEntrants(t, &contest.Race{}, &race)
		}
		if err == nil {
			err = s.join(t, race.Key, contest.Newcomer{PlayerID: playerID, Name: name}, (*contest.Race).Join)
		}
		if err != nil {
			return err
		}
		return s.start(t, race.Key, playerID)
	})
}

// A Try is one player's race against a challenge's ghost.
type Try struct {
	RaceKey string
	At      play.Time
	Name    string
	Entrant contest.Entrant // without a game
}

// Tries returns the latest tries at a challenge. A playerID of 0 means everyone's.
func (s *Store) Tries(ctx context.Context, key string, playerID int64, most int) ([]Try, error) {
	return db.All(s.db.Read(ctx, "list a challenge's tries"), func(r db.Row) (try Try, err error) {
		e := &try.Entrant
		err = r.Scan(&try.RaceKey, &try.At, &e.PlayerID, &try.Name, &e.Left, &e.Result.Place, &e.Result.Score)
		return try, err
	}, `SELECT key, created_at, entrants.player_id, racer_name, quit, final_place, final_score
		FROM contests JOIN entrants ON contest = key JOIN members ON members.series = key AND number = member
		WHERE challenge = $1 AND challenge <> '' AND entrants.player_id IS NOT NULL AND CAST($2 AS BIGINT) IN (0, entrants.player_id)
	 ORDER BY created_at DESC LIMIT $3`,
		key, playerID, most)
}

// makeTriesDue brings forward the next check of the running tries at a game's challenge, whose ghost is about to be deleted.
// A gameID of 0 means all the player's games.
func (s *Store) makeTriesDue(t *db.Tx, playerID, gameID int64) error {
	return t.Exec(`
		UPDATE contests SET due_at = $1 WHERE origin = 'race' AND starts_at > 0 AND ending = '' AND challenge <> '' AND EXISTS (
			SELECT 1 FROM challenges JOIN games ON games.id = challenges.game_id WHERE challenges.key = challenge AND player_id = $2 AND CAST($3 AS BIGINT) IN (0, games.id))`,
		s.now(), playerID, gameID)
}
