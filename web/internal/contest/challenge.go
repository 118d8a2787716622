package contest

import (
	"errors"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/record"
	"live2048/web/internal/play"
	"live2048/web/internal/track"
)

// MaxChallengeMoves is the length of the longest game that makes a challenge.
const MaxChallengeMoves = 50_000

// The reasons for which a game cannot be a challenge.
var (
	ErrUnfit   = errors.New("the game is not a finished one that the server has dealt")
	ErrTooLong = errors.New("the game is too long for a challenge")
)

// A Challenge is a player's finished game, whose ghost anyone with its key may race.
type Challenge struct {
	Key     string
	MakerID int64
	Name    string    // the maker's, for this challenge alone
	Seed    game.Seed // must never leave the server
	Ghost   *Ghost
}

// MayChallenge returns the reason why a game cannot be a challenge, or nil.
func MayChallenge(g *play.Game, now play.Time) error {
	switch dealt := g.Origin == play.Dealt || g.Origin == play.Daily || g.Origin == play.Race; {
	case !dealt || g.Untouched() || !g.Closed(now) || g.Sight(play.Public, now).Replay != play.Whole:
		return ErrUnfit
	case g.Leg.End().Moves > MaxChallengeMoves:
		return ErrTooLong
	default:
		return nil
	}
}

// GhostOf returns the ghost of a game. Its long pauses are cut short, as nobody would wait through them.
func GhostOf(whole *record.Record, kind play.Kind) (*Ghost, error) {
	const reaction = 500 * time.Millisecond // a game's own clock starts with its first move
	var chain track.Chain
	chain.Begin(whole.Rules, whole.Start)
	for i, step := range whole.Steps {
		if step.Took = min(step.Took, rival.LongestPause); i == 0 {
			step.Took = reaction
		}
		chain.Add(step)
	}
	if chain.Err != nil {
		return nil, chain.Err
	}
	return NewGhost("", kind, chain.Tape())
}

// Terms returns the terms of a try: the highest score, in twice the ghost's time or half an hour, whichever is longer.
func (c *Challenge) Terms() Terms {
	end := &c.Ghost.End
	length := max(30*time.Minute, (2*end.Elapsed + time.Minute - 1).Truncate(time.Minute))
	return Terms{Rules: end.Rules, Size: end.Board.Size(), Goal: Goal{Length: length}}
}

// NewTry returns a race against the challenge's ghost, for one player to join and start.
func (c *Challenge) NewTry(key string, now play.Time) Race {
	race := NewRace(key, c.Seed, c.Terms())
	race.Challenge, race.Places = c.Key, 1
	race.enter(Entrant{Maker: c.Name, Ghost: c.Ghost}, now)
	return race
}
