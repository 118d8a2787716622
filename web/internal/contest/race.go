package contest

import (
	"errors"
	"slices"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

const (
	// MinEntrants is the least number of players in a race.
	MinEntrants = 2
	// MaxEntrants is the most.
	MaxEntrants = 8
	// MaxOpenRaces is the number of undecided races that one player may be in.
	MaxOpenRaces = 250
	// Countdown is the time from the start of a race to its first move.
	Countdown = 5 * time.Second
	// HostPatience is how long enough entrants wait for their host, before any of them may start.
	HostPatience = time.Minute
)

// The refusals of a race.
var (
	ErrStarted   = errors.New("the race has started")
	ErrFull      = errors.New("the race is full")
	ErrTooFew    = errors.New("the race has too few players")
	ErrNotHost   = errors.New("only the host can start the race for now")
	ErrTooMany   = errors.New("the player is in too many races")
	ErrUndecided = errors.New("the race is not over")
)

// A Phase is the stage that a race is in.
type Phase int

// The phases, in order.
const (
	Waiting Phase = iota
	Running       // from the countdown on
	Decided
)

// A Race is a contest between a few players who start together.
type Race struct {
	Contest
	// Entrants are in the order of joining, and the first is the host. An
	// entrant's index is their lane, which is fixed from the start on.
	Entrants []Entrant
	// Ending is empty until the race is decided.
	Ending Ending
	// Rematch is the key of the race that follows, if someone has asked for one.
	Rematch string
}

// An Entrant is a player in a race.
type Entrant struct {
	PlayerID int64  // 0 once the player is deleted
	Name     string // for this race alone
	JoinedAt play.Time
	Left     bool // after the start
	LeftAt   play.Time
	Game     *play.Game // nil before the start, and once it is deleted
	Result   Standing   // zero until the race is decided
}

// NewRace returns a race that nobody has joined yet.
func NewRace(key string, seed game.Seed, terms Terms) Race {
	return Race{Contest: Contest{Key: key, Origin: play.Race, Seed: seed, Terms: terms}}
}

// Phase returns the stage that the race is in.
func (r *Race) Phase() Phase {
	switch {
	case r.StartsAt == 0:
		return Waiting
	case r.Ending == "":
		return Running
	default:
		return Decided
	}
}

// Lane returns a player's index among the entrants, or -1.
func (r *Race) Lane(playerID int64) int {
	return slices.IndexFunc(r.Entrants, func(e Entrant) bool { return e.PlayerID == playerID && playerID != 0 })
}

// MayEnterAnother tells why a player who is in some undecided races may not enter one more, if so.
func MayEnterAnother(open int) error {
	if open >= MaxOpenRaces {
		return ErrTooMany
	}
	return nil
}

// Join enters a player. One who has entered only changes their name, and that only before the start.
func (r *Race) Join(playerID int64, name string, now play.Time) error {
	switch lane, waiting := r.Lane(playerID), r.Phase() == Waiting; {
	case lane >= 0 && waiting:
		r.Entrants[lane].Name = name
	case lane >= 0:
	case !waiting:
		return ErrStarted
	case len(r.Entrants) >= MaxEntrants:
		return ErrFull
	default:
		r.Entrants = append(r.Entrants, Entrant{PlayerID: playerID, Name: name, JoinedAt: now})
	}
	return nil
}

// HostAbsent reports whether enough entrants have waited long enough for the start.
func (r *Race) HostAbsent(now play.Time) bool {
	return r.Phase() == Waiting && len(r.Entrants) >= MinEntrants && now.Sub(r.Entrants[MinEntrants-1].JoinedAt) >= HostPatience
}

// MayStart tells why the entrant in a lane may not start a waiting race, if so.
func (r *Race) MayStart(lane int, now play.Time) error {
	switch {
	case lane < 0 || (lane > 0 && !r.HostAbsent(now)):
		return ErrNotHost
	case len(r.Entrants) < MinEntrants:
		return ErrTooFew
	default:
		return nil
	}
}

// Start begins the countdown at a player's word, and deals every entrant their
// game. A race that has begun is left as it is.
func (r *Race) Start(playerID int64, now play.Time) error {
	if r.Phase() != Waiting {
		return nil
	}
	if err := r.MayStart(r.Lane(playerID), now); err != nil {
		return err
	}
	r.StartsAt = now.Add(Countdown)
	r.EndsAt = r.StartsAt.Add(r.Goal.Length)
	for i := range r.Entrants {
		r.Entrants[i].Game = new(r.Deal(now))
	}
	return nil
}

// Leave is Forfeit, except that an entrant who has played to their last move keeps their place.
func (r *Race) Leave(playerID int64, now play.Time) {
	if lane := r.Lane(playerID); lane < 0 || !r.Entrants[lane].outOfMoves() {
		r.Forfeit(playerID, now)
	}
}

// Forfeit takes a player out of the race. Before the start that frees their
// lane. After it, their game ends, and they are placed behind all who stay. A
// race that is decided, or is due to be, is not changed by it.
func (r *Race) Forfeit(playerID int64, now play.Time) {
	r.Decide(now)
	switch lane := r.Lane(playerID); {
	case lane < 0 || r.Phase() == Decided || r.Entrants[lane].Left:
	case r.Phase() == Waiting:
		r.Entrants = slices.Delete(r.Entrants, lane, lane+1)
	default:
		e := &r.Entrants[lane]
		e.Left, e.LeftAt = true, now
		e.closeGame(now)
		r.Decide(now)
	}
}

// NextRace returns a race with the same terms, to follow a decided one.
func (r *Race) NextRace(key string, seed game.Seed) (Race, error) {
	if r.Phase() != Decided {
		return Race{}, ErrUndecided
	}
	r.Rematch = key
	return NewRace(key, seed, r.Terms), nil
}

func (e *Entrant) stays() bool      { return !e.Left && e.Game != nil }
func (e *Entrant) outOfMoves() bool { return e.stays() && e.Game.OutOfMoves() }

func (e *Entrant) closeGame(at play.Time) {
	if e.Game != nil {
		e.Game.ClosesAt = min(e.Game.ClosesAt, at)
	}
}
