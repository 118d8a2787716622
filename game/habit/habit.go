// Package habit counts what a whole game shows of its player's ways. Few single
// moves cost any chance, yet untidy ones add up. game/docs/reasons.md defines
// the habits. It serves package web alone, and may change with it.
package habit

import (
	"live2048/game"
	"live2048/game/coach"
	"live2048/game/internal/layout"
)

// A Kind names a habit.
type Kind string

// The habits, from the one to learn first.
const (
	Corner Kind = "corner" // after a slide, the largest tile is in a corner
	Row    Kind = "row"    // if it is, its home row is full
	Chain  Kind = "chain"  // the two largest tiles are side by side
	Safety Kind = "safety" // of moves that can lose at once and moves that cannot, one of the latter is made
)

// A Habit is how often something held, of the moves at which it could.
type Habit struct {
	Kind     Kind
	Held, Of int
	Breaks   int // how often it held, and then did not
}

// bars holds the share below which a habit needs work. The typical game of a careful player is above them.
var bars = map[Kind]float64{Corner: 0.9, Row: 0.8, Chain: 0.85, Safety: 0.9}

// Share is from 0 to 1.
func (h Habit) Share() float64 { return float64(h.Held) / float64(h.Of) }

// Weakest returns the first habit that needs work.
func Weakest(habits []Habit) (kind Kind, ok bool) {
	for _, h := range habits {
		if h.Share() < bars[h.Kind] {
			return h.Kind, true
		}
	}
	return "", false
}

// A Tally counts a game's habits move by move. Its zero value is ready for the first.
type Tally struct{ corner, row, chain, safety count }

type count struct {
	Habit
	holds bool
}

func (c *count) add(holds bool) {
	if c.Of++; holds {
		c.Held++
	} else if c.holds {
		c.Breaks++
	}
	c.holds = holds
}

// Add counts an open move. Only the classic board has habits, as the bars are measured there.
func (t *Tally) Add(rules game.Rules, b game.Board, d game.Direction) {
	if b.Size() != (game.Size{Rows: 4, Cols: 4}) || b.Top() < layout.Tile64 { // small tiles need no order
		return
	}
	after := b.Slide(d).Board
	corner, inCorner := layout.Corner(after)
	if t.corner.add(inCorner); inCorner {
		_, full := layout.HomeRow(after, corner)
		t.row.add(full)
	}
	if ranked := layout.Ranked(after); len(ranked) > 1 {
		t.chain.add(layout.Touching(after, after.At(ranked[0]), after.At(ranked[1])) != 0)
	}

	var safe, unsafe bool
	for _, other := range game.Directions() {
		if slide := b.Slide(other); slide.Moved {
			canLose := coach.Risk(rules, slide.Board, 1) > 0
			safe, unsafe = safe || !canLose, unsafe || canLose
		}
	}
	if safe && unsafe {
		t.safety.add(coach.Risk(rules, after, 1) == 0)
	}
}

// Habits returns those of which the game shows enough, in their order.
func (t *Tally) Habits() (habits []Habit) {
	const enough = 20
	t.corner.Kind, t.row.Kind, t.chain.Kind, t.safety.Kind = Corner, Row, Chain, Safety
	for _, c := range []count{t.corner, t.row, t.chain, t.safety} {
		if c.Of >= enough || (c.Kind == Safety && c.Of > 0 && t.corner.Of >= enough) {
			habits = append(habits, c.Habit)
		}
	}
	return habits
}

// Broken returns the habit that a move goes against, if any. That is Corner whenever it leaves
// the largest tile outside the corners, and otherwise one that a better move keeps.
func Broken(rules game.Rules, b game.Board, played, better game.Direction) Kind {
	var p, q Tally
	p.Add(rules, b, played)
	q.Add(rules, b, better)
	switch {
	case p.corner.Of > p.corner.Held:
		return Corner
	case q.safety.holds && !p.safety.holds:
		return Safety
	case q.row.holds && !p.row.holds:
		return Row
	case q.chain.holds && !p.chain.holds:
		return Chain
	default:
		return ""
	}
}
