package learning

import (
	"slices"
	"strconv"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
)

const (
	// MaxRepeats is the most that a player has.
	MaxRepeats = 100
	// TimesToSolve is how often a repeat must be solved to be learnt.
	TimesToSolve = len(gaps)
	// early is taken off each gap, so that someone who comes at about the same hour each day finds it due.
	early = 4 * time.Hour
)

// gaps holds the wait before a repeat that has been solved so many times.
var gaps = [...]time.Duration{day, 3 * day, 7 * day}

// A Repeat is a failed puzzle or a mistake in a game, which comes back until it is learnt.
type Repeat struct {
	Name    string // unique among its player's, and fit for a path
	Puzzle  int    // its number, or 0 for a mistake
	Mistake study.Mistake

	DueAt         play.Time // 0 once it is learnt
	Tries, Solved int
}

// PuzzleRepeat returns the repeat of a puzzle.
func PuzzleRepeat(number int) Repeat {
	return Repeat{Name: "puzzle-" + strconv.Itoa(number), Puzzle: number}
}

// MistakeRepeat returns the repeat of a game's move.
func MistakeRepeat(gameKey string, move int, m study.Mistake) Repeat {
	return Repeat{Name: gameKey + "-" + strconv.Itoa(move), Mistake: m}
}

// FirstDue returns when a repeat is due that has just been added, or failed.
func FirstDue(now play.Time) play.Time { return now.Add(gaps[0] - early) }

// IsDue reports whether it is time to try the repeat.
func (r *Repeat) IsDue(now play.Time) bool { return r.DueAt != 0 && r.DueAt <= now }

// Answer notes the result of a try. Only the first after the repeat has become due counts.
func (r *Repeat) Answer(solved bool, now play.Time) {
	if !r.IsDue(now) {
		return
	}
	r.Tries, r.DueAt = r.Tries+1, FirstDue(now)
	if !solved {
		return
	}
	if r.Solved, r.DueAt = r.Solved+1, 0; r.Solved < TimesToSolve {
		r.DueAt = now.Add(gaps[r.Solved] - early)
	}
}

// Way returns the orientation in which to show the next try. It is never the first one's, nor the last try's.
func (r *Repeat) Way() int { return 1 + (int(r.Name[len(r.Name)-1])+3*r.Tries)%(game.Orientations-1) }

// Repeats are a player's, those that are due soonest first.
type Repeats []Repeat

// Named returns the one with a name, or nil.
func (all Repeats) Named(name string) *Repeat {
	if i := slices.IndexFunc(all, func(r Repeat) bool { return r.Name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Open returns those that are not learnt.
func (all Repeats) Open() Repeats {
	return slices.DeleteFunc(slices.Clone(all), func(r Repeat) bool { return r.DueAt == 0 })
}

// Due returns those to try now.
func (all Repeats) Due(now play.Time) Repeats {
	return slices.DeleteFunc(slices.Clone(all), func(r Repeat) bool { return !r.IsDue(now) })
}
