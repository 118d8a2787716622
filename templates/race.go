package templates

import (
	"cmp"
	"slices"
	"time"

	"live2048/game"
	"live2048/templates/i18n"
)

// A Goal is what wins a race: a tile, if there is one, and otherwise the
// highest score when the time is up.
type Goal struct {
	Value  string // in a form
	Tile   game.Tile
	Length time.Duration
}

func (g Goal) name(l *i18n.Language) string {
	if g.Tile != game.Empty {
		return l.Text("race.goal.tile", g.Tile.Value())
	}
	return l.Count("race.goal.time", int64(g.Length/time.Minute))
}

// A NewRace is the form that makes a race, as it was filled in.
type NewRace struct {
	Goals                   []Goal
	Name, Goal, Rules, Size string
	Refusal                 string
}

// A Phase is the stage that a race is in.
type Phase int

// The phases, in order.
const (
	Waiting Phase = iota
	Running
	Decided
)

// A Race is a race as one reader sees it.
type Race struct {
	Key              string
	Mode             Mode
	Goal             Goal
	Phase            Phase
	StartsAt, EndsAt time.Time
	StallEndsAt      time.Time // when it ends unless someone moves; zero while that is no concern
	Ending           string    // why it was decided, if that is known

	Rematch      string // its key, if someone has asked for one
	RematchPhase Phase

	Racers   []Racer
	Lanes    int  // the most racers that it takes
	Own      int  // the reader's lane, or -1
	Alone    bool // the reader is the only racer
	MayStart bool

	// These are for pages, not frames.
	Invitation    Share
	Name, Refusal string
}

// A Racer is an entrant.
type Racer struct {
	Lane, Place int
	Name        string
	Score       int64
	Board       *Board // nil before the start, and once the game is deleted

	Left, OutOfMoves, Won, Program, HasReplay bool
}

// RacePath returns the address of a race, which is also its invitation.
func RacePath(key string) string { return "/races/" + key }

func (r *Race) head(l *i18n.Language, script string) head {
	return head{title: l.Text("race.title") + " · live2048", description: l.Text("race.description", r.Goal.name(l)), script: script}
}

// lineUp returns the racers by lane or, once the race is decided, by place.
func (r *Race) lineUp() []Racer {
	if r.Phase != Decided {
		return r.Racers
	}
	return slices.SortedStableFunc(slices.Values(r.Racers), func(a, b Racer) int { return a.Place - b.Place })
}

func (r *Race) winners() []Racer {
	return slices.DeleteFunc(slices.Clone(r.Racers), func(racer Racer) bool { return !racer.Won })
}

// timeLeft returns what the race's clock shows.
func (r *Race) timeLeft(now time.Time) time.Duration {
	end := r.EndsAt
	if !r.StallEndsAt.IsZero() {
		end = r.StallEndsAt
	}
	return min(max(end.Sub(now), 0), r.Goal.Length)
}

func (r Racer) name(l *i18n.Language) string { return cmp.Or(r.Name, l.Text("race.player", r.Lane+1)) }

func (r Racer) slot() string { return decimal(r.Lane) }
