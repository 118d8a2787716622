package contest

import (
	"slices"
	"strconv"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

// A Goal is what wins a contest: a tile, if there is one, and otherwise the
// highest score when the time is up.
type Goal struct {
	Tile   game.Tile
	Length time.Duration
}

const (
	// DefaultGoal names the goal of a race for which none is chosen.
	DefaultGoal = "512"
	// TimedGoal takes its place where the board cannot make that tile, and for a
	// class, where one quick pupil must not end everyone's game.
	TimedGoal = "3m"
)

// WithinReach returns the terms, with the TimedGoal if the board cannot make their tile.
func (t Terms) WithinReach() Terms {
	if !t.Size.HasRoomFor(t.Goal.Tile) {
		t.Goal, _ = ParseGoal(TimedGoal)
	}
	return t
}

// Goals returns the goals that a race's host can pick.
func Goals() []Goal {
	const longest = 30 * time.Minute // so that a race to a tile ends even if everyone has walked away
	return []Goal{
		{7, longest}, {8, longest}, {9, longest}, {10, longest}, {11, longest},
		{0, time.Minute}, {0, 3 * time.Minute}, {0, 5 * time.Minute}, {0, 10 * time.Minute},
	}
}

// ParseGoal returns the one among Goals whose String is name.
func ParseGoal(name string) (Goal, bool) {
	goals := Goals()
	if i := slices.IndexFunc(goals, func(g Goal) bool { return g.String() == name }); i >= 0 {
		return goals[i], true
	}
	return Goal{}, false
}

// String returns the goal as a form names it: "512" or "3m".
func (g Goal) String() string {
	if g.Tile != game.Empty {
		return strconv.FormatInt(g.Tile.Value(), 10)
	}
	return strconv.Itoa(int(g.Length/time.Minute)) + "m"
}

// MadeIn reports whether a game holds the goal's tile.
func (g Goal) MadeIn(played *play.Game) bool { return g.madeOn(played.Leg.End().Board) }

func (g Goal) madeOn(b game.Board) bool { return g.Tile != game.Empty && b.Top() >= g.Tile }
