package story

import (
	"cmp"
	"slices"

	"live2048/game/habit"
	"live2048/game/reason"
)

// A Pattern is the slips of one kind, outside the turning points.
type Pattern struct {
	Kind  string // corner, row, chain, trap, merge or room
	Moves []int
	Worst Slip
	cost  float64
}

// patternKinds joins the facts that a player would call one kind of slip.
var patternKinds = map[reason.Kind]string{
	reason.Leaves: "corner", reason.Enters: "corner", reason.Forced: "corner",
	reason.Row: "row", reason.Chain: "chain", reason.Trap: "trap",
	reason.Goal: "merge", reason.Merge: "merge", reason.Pair: "merge",
	reason.Loses: "room", reason.Likelier: "room", reason.Room: "room", reason.Later: "room", reason.Risk: "room",
}

// Patterns returns the kinds of slip that cost most, the costliest first. A slip with no known reason is in none.
func (s *Story) Patterns() (patterns []Pattern) {
	const maxPatterns, leastWorst = 2, 0.08
	for _, slip := range s.Slips {
		kind := patternKinds[slip.Fact.Kind]
		if kind == "" || s.TurningPointAt(slip.Move) != nil {
			continue
		}
		i := slices.IndexFunc(patterns, func(p Pattern) bool { return p.Kind == kind })
		if i < 0 {
			i, patterns = len(patterns), append(patterns, Pattern{Kind: kind})
		}
		p := &patterns[i]
		if p.Moves, p.cost = append(p.Moves, slip.Move), p.cost+slip.Cost(); slip.Cost() > p.Worst.Cost() {
			p.Worst = slip
		}
	}
	patterns = slices.DeleteFunc(patterns, func(p Pattern) bool { return p.Worst.Cost() < leastWorst })
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return cmp.Compare(b.cost, a.cost) })
	return patterns[:min(len(patterns), maxPatterns)]
}

// TurningPointAt returns the one that a move is part of, or nil. Moves count from 1.
func (s *Story) TurningPointAt(move int) *TurningPoint {
	for i := range s.TurningPoints {
		if p := &s.TurningPoints[i]; p.From < move && move <= p.To {
			return p
		}
	}
	return nil
}

// A Focus is the habit to work on, and the falls of the chance that point to it.
type Focus struct {
	Habit     habit.Kind
	Times     int
	WorstMove int
	WorstCost float64
	cost      float64
}

// Habit returns the one that guards against an event, if any does.
func (e Event) Habit() habit.Kind { return eventHabits[e.Kind] }

var eventHabits = map[EventKind]habit.Kind{
	LeftCorner: habit.Corner, Displaced: habit.Corner, Buried: habit.Row, RowOpened: habit.Row,
	ChainBroke: habit.Chain, Trapped: habit.Chain, Split: habit.Chain,
}

// Focus returns the habit that cost the most chance, or false if none cost any.
func (s *Story) Focus() (Focus, bool) {
	all := []Focus{{Habit: habit.Corner}, {Habit: habit.Row}, {Habit: habit.Chain}, {Habit: habit.Safety}}
	charge := func(kind habit.Kind, move int, cost float64) {
		if i := slices.IndexFunc(all, func(f Focus) bool { return f.Habit == kind }); i >= 0 {
			f := &all[i]
			if f.Times, f.cost = f.Times+1, f.cost+cost; cost > f.WorstCost {
				f.WorstMove, f.WorstCost = move, cost
			}
		}
	}
	for _, p := range s.TurningPoints {
		charge(p.Event.Habit(), p.To, s.Fall(&p))
	}
	for _, slip := range s.Slips {
		if p := s.TurningPointAt(slip.Move); p == nil || p.Event.Habit() == "" {
			charge(slip.Habit, slip.Move, slip.Cost())
		}
	}
	most := slices.MaxFunc(all, func(a, b Focus) int { return cmp.Compare(a.cost, b.cost) })
	return most, most.Times > 0
}
