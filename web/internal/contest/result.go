package contest

import (
	"cmp"
	"slices"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

const (
	// StallTime is how long a race to a tile goes on without a move, once a player is out of moves.
	StallTime = 2 * time.Minute
	// stallWarning is how long nobody has moved when the players are shown that deadline.
	stallWarning = 10 * time.Second
)

// An Ending tells why a race was decided.
type Ending string

// The endings, as they are stored. A migration gives some old races the ending "early".
const (
	GoalMade   Ending = "goal"
	TimeUp     Ending = "time"
	OutOfMoves Ending = "moves"    // nobody can move
	Walkover   Ending = "walkover" // all but one have left
	Stalled    Ending = "stalled"  // see StallTime
	ByHost     Ending = "host"     // the host of an event has ended the round
	Removal    Ending = "removal"  // after a removal too few are left, or the host would win
	PlayedOut  Ending = "ghost"    // no player can move, so the ghost makes the rest of its moves at once
)

// A Standing is an entrant's place and score.
type Standing struct {
	Place int // from 1. Tied entrants have the same
	Score int64
}

// Deadline returns when a running race ends unless someone moves or leaves, and why.
// It can reveal when a ghost will win, so show it only while the race is Stalling.
func (r *Race) Deadline() (play.Time, Ending) {
	if at, wins := r.ghostWins(); wins { // the ghost keeps moving until then
		return at, GoalMade
	}
	if r.Goal.Tile != game.Empty && r.count((*Entrant).isFinishedPlayer) > 0 {
		if at := r.lastAction().Add(StallTime); at < r.EndsAt {
			return at, Stalled
		}
	}
	return r.EndsAt, TimeUp
}

// Stalling reports whether the race has gone without a move for long enough to show its Deadline.
func (r *Race) Stalling(now play.Time) bool {
	if r.Phase() != Running {
		return false
	}
	_, why := r.Deadline()
	return why == Stalled && now.Sub(r.lastAction()) >= stallWarning
}

// lastAction returns when anyone last moved or left.
func (r *Race) lastAction() play.Time {
	last := r.StartsAt
	for _, e := range r.Entrants {
		last = max(last, e.LeftAt)
		if e.Game != nil {
			last = max(last, e.Game.PlayedAt)
		}
	}
	return last
}

func (r *Race) count(matches func(*Entrant) bool) (n int) {
	for i := range r.Entrants {
		if matches(&r.Entrants[i]) {
			n++
		}
	}
	return n
}

// Decide ends a running race if it is over: it fixes the result, and closes
// every game. The result is the same however long after the deadline this is called.
func (r *Race) Decide(now play.Time) {
	if r.Phase() != Running {
		return
	}
	r.MoveGhost(now)
	deadline, why := r.Deadline()
	switch staying := r.count((*Entrant).stays); {
	case r.count(r.madeGoal) > 0:
		why = GoalMade
	case now >= deadline:
	case staying < MinEntrants && r.count(func(e *Entrant) bool { return e.Removed }) > 0:
		why = Removal
	case staying < MinEntrants:
		why = Walkover
	case r.count((*Entrant).outOfMoves) == staying:
		why = OutOfMoves
	case r.count((*Entrant).isActivePlayer) == 0:
		why = PlayedOut
	default:
		return
	}
	r.end(min(now, deadline), why)
}

func (r *Race) end(at play.Time, why Ending) {
	r.Ending, r.EndsAt = why, at
	r.MoveGhost(at)
	if r.hostWinsByRemoval() {
		r.Ending = Removal
	}
	standings := r.rank()
	for i := range r.Entrants {
		e := &r.Entrants[i]
		e.Result, e.Left = standings[i], !e.stays()
		if e.closeGame(r.EndsAt); e.Game != nil {
			e.Game.ContestEndsAt = r.EndsAt
		}
	}
}

// hostWinsByRemoval reports whether a racing host leads, after removing someone who had scored.
func (r *Race) hostWinsByRemoval() bool {
	host := r.Lane(r.Host())
	return host >= 0 && r.count(func(e *Entrant) bool { return e.Removed && e.score() > 0 }) > 0 && r.rank()[host].Place == 1
}

// IsVoid reports whether the race has ended so that nobody wins or gets points: by a Removal, or in its countdown by the host.
func (r *Race) IsVoid() bool {
	return r.Ending == Removal || r.Ending == ByHost && r.EndsAt < r.StartsAt
}

func (r *Race) madeGoal(e *Entrant) bool { return e.stays() && e.Game != nil && r.Goal.MadeIn(e.Game) }

// Standings returns the standing in each lane. Once the race is decided, that is its result.
func (r *Race) Standings() []Standing {
	if r.Phase() != Decided {
		return r.rank()
	}
	standings := make([]Standing, len(r.Entrants))
	for lane := range r.Entrants {
		standings[lane] = r.Entrants[lane].Result
	}
	return standings
}

// A merit orders entrants: staying beats leaving, then the first to make the goal wins, then the score.
type merit struct {
	group int
	value int64
}

func (m merit) compare(other merit) int {
	return cmp.Or(cmp.Compare(other.group, m.group), cmp.Compare(other.value, m.value))
}

func (r *Race) rank() []Standing {
	merits, standings := make([]merit, len(r.Entrants)), make([]Standing, len(r.Entrants))
	for lane := range r.Entrants {
		e := &r.Entrants[lane]
		if standings[lane].Score = e.score(); r.madeGoal(e) {
			merits[lane] = merit{group: 2, value: -int64(e.Game.PlayedAt)}
		} else if e.stays() || e.Removed && r.Ending == Removal {
			merits[lane] = merit{group: 1, value: e.score()}
		}
	}
	bestFirst := slices.SortedFunc(slices.Values(merits), merit.compare)
	for lane, m := range merits {
		ahead, _ := slices.BinarySearchFunc(bestFirst, m, merit.compare)
		standings[lane].Place = 1 + ahead
	}
	return standings
}

// Order returns the lanes of some standings, the best first.
func Order(standings []Standing) []int {
	lanes := make([]int, len(standings))
	for lane := range lanes {
		lanes[lane] = lane
	}
	slices.SortStableFunc(lanes, func(a, b int) int { return standings[a].Place - standings[b].Place })
	return lanes
}

// Won reports whether the entrant came first in a decided race, and stayed. In a void race that is no win.
func (e *Entrant) Won() bool { return e.Result.Place == 1 && !e.Left }

// Clone returns a copy that shares no entrant, member or game with the race.
func (r *Race) Clone() Race {
	clone := *r
	clone.Entrants, clone.Members = slices.Clone(r.Entrants), slices.Clone(r.Members)
	for i, e := range clone.Entrants {
		if e.Game != nil {
			clone.Entrants[i].Game = new(*e.Game)
		}
	}
	return clone
}
