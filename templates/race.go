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
	Tile   game.Tile
	Length time.Duration
}

// DefaultGoal names the goal of a race for which none is chosen.
const DefaultGoal = "512"

// Goals returns the goals that a host can pick.
func Goals() []Goal {
	const longest = 30 * time.Minute // so that a race to a tile ends even if everyone has walked away
	return []Goal{
		{7, longest}, {8, longest}, {9, longest}, {10, longest}, {11, longest},
		{0, time.Minute}, {0, 3 * time.Minute}, {0, 5 * time.Minute}, {0, 10 * time.Minute},
	}
}

// String returns the goal as a form names it: "512" or "3m".
func (g Goal) String() string {
	if g.Tile != game.Empty {
		return tileValues[g.Tile]
	}
	return decimal(g.Length/time.Minute) + "m"
}

func (g Goal) name(l *i18n.Language) string {
	if g.Tile != game.Empty {
		return l.Text("race.goal.tile", g.Tile.Value())
	}
	return l.Count("race.goal.time", int64(g.Length/time.Minute))
}

// A NewRace is the form that makes a race, as it was filled in.
type NewRace struct {
	Name, Goal, Rules, Size string
	Refusal                 string
}

// A Race is a race as one reader sees it.
type Race struct {
	Key              string
	Mode             Mode
	Goal             Goal
	Phase            int // rises as the race goes on
	Waiting, Decided bool
	StartsAt, EndsAt time.Time
	Rematch          bool // someone has asked for one

	Racers           []Racer
	Places           int // the most racers that it takes
	Own              int // the reader's lane, or -1
	Enough, MayStart bool

	// These are for pages, not frames.
	Invitation    Share
	Name, Refusal string
}

// A Racer is an entrant.
type Racer struct {
	Lane, Place   int
	Name          string
	Board         *Board // nil before the start, and once the game is deleted
	Quit, Program bool
}

// RacePath returns the address of a race, which is also its invitation.
func RacePath(key string) string { return "/races/" + key }

func (r *Race) head(l *i18n.Language, script string) head {
	return head{title: l.Text("race.title") + " · live2048", description: l.Text("race.description", r.Goal.name(l)), script: script}
}

// lineUp returns the racers by lane or, once the race is decided, by place.
func (r *Race) lineUp() []Racer {
	if !r.Decided {
		return r.Racers
	}
	return slices.SortedStableFunc(slices.Values(r.Racers), func(a, b Racer) int { return a.Place - b.Place })
}

func (r *Race) winners() []Racer {
	return slices.DeleteFunc(slices.Clone(r.Racers), func(racer Racer) bool { return racer.Place > 1 || racer.isOut() })
}

func (r Racer) isOut() bool { return r.Quit || r.Board == nil }

func (r Racer) name(l *i18n.Language) string { return cmp.Or(r.Name, l.Text("race.player", r.Lane+1)) }

func (r Racer) slot() string { return decimal(r.Lane) }
