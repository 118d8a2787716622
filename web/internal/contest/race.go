package contest

import (
	"errors"
	"slices"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/play"
)

const (
	// MinEntrants is the least number of entrants in a race.
	MinEntrants = 2
	// UsualPlaces is the number of players that a race takes unless its host says otherwise.
	UsualPlaces = 8
	// MaxPlaces is the most that it can take. A ghost needs no place.
	MaxPlaces = 200
	// MaxOpenRaces is the number of undecided races that one player may be in.
	MaxOpenRaces = 250
)

// The refusals of a race.
var (
	ErrStarted     = errors.New("the race has started")
	ErrDoorClosed  = errors.New("the host has closed the door")
	ErrRemoved     = errors.New("the host has removed the player")
	ErrTooFew      = errors.New("the race has too few players")
	ErrNotHost     = errors.New("only the host can start the race for now")
	ErrHostOnly    = errors.New("only the host can do that")
	ErrTooMany     = errors.New("the player is in too many races")
	ErrUndecided   = errors.New("the race is not over")
	ErrDecided     = errors.New("the race is over")
	ErrNotStarted  = errors.New("the race has not started")
	ErrFewerPlaces = errors.New("more places than that are taken")
)

// A FullError refuses a player because a race's places are taken.
type FullError struct{ Places int }

func (FullError) Error() string { return "the race is full" }

// A Phase is the stage that a race is in.
type Phase string

// The phases in order, as pages and the JSON interface name them.
const (
	Waiting Phase = "waiting"
	Running Phase = "running" // from the countdown on
	Decided Phase = "decided"
)

// A Race is a contest whose entrants start together.
type Race struct {
	Contest
	// Entrants are in the order of joining. An entrant's index is their lane, which is fixed from the start on.
	Entrants []Entrant
	// Members are those of the whole series, by number.
	Members []Member
	// Ending is empty until the race is decided.
	Ending Ending

	CreatedAt  play.Time // 0 until it is stored
	Places     int       // for players
	Code       string    // what people type to reach the latest round. It may be empty
	DoorClosed bool
	// EventHost, if not 0, is host in every round, whether or not they play. That makes the race an event.
	EventHost int64

	// A race and its rematches are a series, which has the key of the first.
	Series string
	Round  int // from 1
	// Rematch is the key of the race that follows, if someone has asked for one.
	Rematch string
	// Challenge is the key of the challenge whose ghost is raced, if any.
	Challenge string
}

// An Entrant is a player or a ghost in a race.
type Entrant struct {
	// Ticket identifies the entrant, even while lanes may still change. It rises in the order of joining.
	Ticket    int64
	PlayerID  int64  // 0 for a ghost, and once the player is deleted
	Member    int    // their number in the series, or 0 for a ghost
	Duplicate bool   // the player is in the race twice, and the other entrant counts; see Merge
	Ghost     *Ghost // nil for a player
	Maker     string // the name on a challenge's ghost
	JoinedAt  play.Time
	Left      bool // after the start
	Removed   bool // they have not left by their own will
	// Stood is set if their game was deleted when it was out of moves. Its score is in Result, and LeftAt is the time of its last move.
	Stood  bool
	LeftAt play.Time
	Game   *play.Game // nil before the start, and once it is deleted
	Result Standing   // no place until the race is decided
}

// NewRace returns a race that nobody has joined yet.
func NewRace(key string, seed game.Seed, terms Terms) Race {
	return Race{Contest: Contest{Key: key, Origin: play.Race, Seed: seed, Terms: terms}, Places: UsualPlaces, Series: key, Round: 1}
}

// A Plan is what a host asks for.
type Plan struct {
	Terms
	Places      int
	HostWatches bool
	Rival       rival.Level // empty for none
	AtOnce      bool        // it starts as soon as it is made
}

// UsualPlan returns what a host gets who asks for nothing else. One who only watches has a class.
func UsualPlan(setup play.Setup, hostWatches bool) Plan {
	goal, places := DefaultGoal, UsualPlaces
	if hostWatches {
		goal, places = TimedGoal, MaxPlaces
	}
	plan := Plan{Terms: Terms{Rules: setup.Rules, Size: setup.Size}, Places: places, HostWatches: hostWatches}
	plan.Goal, _ = ParseGoal(goal)
	return plan
}

// A Draw is the seed of a new race, with the coach's game on that seed if the coach takes part.
type Draw struct {
	Seed  game.Seed
	Ghost *Ghost // or nil
}

// Race returns the planned race, which nobody has joined yet. One that a host only watches, or that is large, is an event.
func (p Plan) Race(key string, seed game.Seed, hostID int64) Race {
	race := NewRace(key, seed, p.Terms)
	if race.Places = p.Places; p.HostWatches || p.Places > UsualPlaces {
		race.EventHost = hostID
	}
	return race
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
	return slices.IndexFunc(r.Entrants, func(e Entrant) bool { return e.PlayerID == playerID && playerID != 0 && !e.Duplicate })
}

// LaneOfTicket returns the index of the entrant who has a ticket, or -1.
func (r *Race) LaneOfTicket(ticket int64) int {
	return slices.IndexFunc(r.Entrants, func(e Entrant) bool { return e.Ticket == ticket })
}

// Players returns the number of entrants who are no ghosts.
func (r *Race) Players() int { return r.count(func(e *Entrant) bool { return e.Ghost == nil }) }

// MayEnterAnother returns the reason why a player who is in some undecided races may not enter one more, or nil.
func MayEnterAnother(open int) error {
	if open >= MaxOpenRaces {
		return ErrTooMany
	}
	return nil
}

// enter uses the time as the ticket, so that the ticket of someone who has just left is not given out again.
func (r *Race) enter(e Entrant, now play.Time) {
	if e.Ticket, e.JoinedAt = max(int64(now), 1), now; len(r.Entrants) > 0 {
		e.Ticket = max(e.Ticket, r.Entrants[len(r.Entrants)-1].Ticket+1)
	}
	r.Entrants = append(r.Entrants, e)
}

// Leave takes a player out of the race. One who has played to their last move
// keeps their place, and one who gives up a challenge keeps their score.
func (r *Race) Leave(playerID int64, now play.Time) {
	r.Decide(now)
	switch lane := r.Lane(playerID); {
	case lane < 0 || r.Entrants[lane].outOfMoves():
	case r.Challenge != "" && r.Phase() == Running:
		r.end(now, PlayedOut)
	default:
		r.forfeit(lane, now)
	}
}

// LoseGame is for a player who deletes their game. If that was out of moves, its score stands. Otherwise they forfeit.
func (r *Race) LoseGame(playerID int64, now play.Time) {
	r.Decide(now)
	lane := r.Lane(playerID)
	if lane < 0 || r.Phase() != Running || !r.Entrants[lane].outOfMoves() {
		r.forfeit(lane, now)
	} else if e := &r.Entrants[lane]; !e.Stood {
		e.Stood, e.Result.Score, e.LeftAt = true, e.score(), e.Game.PlayedAt
	}
}

// forfeit takes an entrant out of the race. Before the start that frees their
// lane and their place. After it, their game ends, and they are placed behind all who stay.
// A race that is decided, or is due to be, is not changed by it.
func (r *Race) forfeit(lane int, now play.Time) {
	r.Decide(now)
	switch {
	case lane < 0 || r.Phase() == Decided || r.Entrants[lane].Left:
	case r.Phase() == Waiting:
		if m := r.MemberAt(r.Entrants[lane].Member); m != nil {
			m.Seated = false
		}
		r.Entrants = slices.Delete(r.Entrants, lane, lane+1)
	default:
		e := &r.Entrants[lane]
		e.Left, e.LeftAt = true, now
		if e.Removed { // whether they had scored must outlast the game
			e.Result.Score = e.score()
		}
		e.closeGame(now)
		r.Decide(now)
	}
}

func (e *Entrant) stays() bool      { return !e.Left && (e.Game != nil || e.Stood) }
func (e *Entrant) outOfMoves() bool { return e.stays() && (e.Stood || e.Game.OutOfMoves()) }

func (e *Entrant) score() int64 {
	if e.Game == nil {
		return e.Result.Score
	}
	return e.Game.Leg.End().Score
}

func (e *Entrant) isFinishedPlayer() bool { return e.Ghost == nil && e.outOfMoves() }
func (e *Entrant) isActivePlayer() bool   { return e.Ghost == nil && e.stays() && !e.outOfMoves() }

func (e *Entrant) closeGame(at play.Time) {
	if e.Game != nil {
		e.Game.ClosesAt = min(e.Game.ClosesAt, at)
	}
}
