package store

import (
	"context"
	"errors"
	"fmt"

	"live2048/game/coach/rival"
	"live2048/web/internal/contest"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// InviteCoach enters the coach's ghost in a waiting race, if the player is its host.
func (s *Store) InviteCoach(ctx context.Context, key string, playerID int64, ghost *contest.Ghost) error {
	return s.writeMore(ctx, "invite the coach", func(t *db.Tx) error { return s.invite(t, key, playerID, ghost) })
}

// invite does nothing for a nil ghost.
func (s *Store) invite(t *db.Tx, key string, playerID int64, ghost *contest.Ghost) error {
	if ghost == nil {
		return nil
	}
	if err := s.changeRace(t, key, func(race *contest.Race, now play.Time) error { return race.Invite(playerID, ghost, now) }); err != nil {
		return err
	}
	return t.Exec(`
		INSERT INTO coach_ghosts (contest, tape) VALUES ($1, $2)
		ON CONFLICT (contest) DO UPDATE SET tape = excluded.tape`, key, []byte(ghost.Tape))
}

// loadGhost gives a race's ghost its tape, unless that is deleted or damaged.
func (s *Store) loadGhost(from db.Source, race *contest.Race) (err error) {
	switch e := race.Ghost(); {
	case e == nil:
	case race.Challenge != "":
		var challenge contest.Challenge
		if challenge, err = loadChallenge(from, race.Challenge); err == nil {
			e.Maker, e.Ghost = challenge.Name, challenge.Ghost
		}
	default:
		var tape []byte
		if tape, err = db.One(from, db.Value[[]byte], `SELECT tape FROM coach_ghosts WHERE contest = $1`, race.Key); err == nil {
			e.Ghost, err = readGhost(e.Ghost.Level, play.Kind{}, tape)
		}
	}
	if errors.Is(err, fault.ErrDamaged) {
		s.faults.Report("read a ghost", err)
		return nil
	}
	return unlessMissing(err)
}

func readGhost(level rival.Level, kind play.Kind, tape []byte) (*contest.Ghost, error) {
	ghost, err := contest.NewGhost(level, kind, tape)
	if err != nil {
		err = fmt.Errorf("%w: a ghost: %w", fault.ErrDamaged, err)
	}
	return ghost, err
}
