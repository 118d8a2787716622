// Package coach advises on moves and reviews games. It sees the board and the
// rule set's odds, never the seed.
//
// On 3x3, 3x4 and 4x4 it tells each move's chance of making a goal tile, if Quick
// plays on from there. Between moves with the same chance, and on other boards,
// an expectimax for points decides. game/docs/coach.md tells the method and where it is weaker.
package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/coach/internal/packed"
)

const (
	// nearTie is the largest loss of points that counts as none.
	nearTie = 0.0005
	// sameChance is the largest loss of chance that counts as none.
	sameChance = 0.001
	// The search for points chooses among the moves whose forecasts are too close to the highest
	// to be trusted over it. It sees much further than Quick, so the coach's strength rests
	// on that. Forecasts are rougher where Quick follows the network for points.
	leeway, lateLeeway = 0.02, 0.07
)

// A Coach owns the table of a search, so it is not safe for concurrent use.
// All coaches share the networks, which load when they are first needed.
type Coach struct {
	table table
}

// New returns a coach.
func New() *Coach { return &Coach{} }

// Advice compares the four moves of a position.
type Advice struct {
	Best    game.Direction // never a blocked move
	Options [4]Option      // by direction
	// Goal is the tile that the options' chances are of, or game.Empty if they have none.
	Goal game.Tile
}

// An Option is the coach's view of one move. That of a blocked move is zero.
type Option struct {
	Open bool // false if the move is blocked
	// Value is a rough figure for the points to come, this move's included.
	// With a goal, it is the best option's less this one's Loss.
	Value float64
	// Loss is the share given up of the best option's chance, or with no goal
	// of its value. It is from 0 to 1, and 0 for a move that is as good.
	Loss float64

	// Chance is that of making the goal, before the move's new tile falls. It is 1
	// only for a move that makes it. No option's is above the best's.
	Chance float64
	// Risk is set if there is no goal. It is the chance of being stuck after
	// RiskMoves moves or fewer, with the safest ones after this.
	Risk float64
}

// Goal returns the tile whose chance the coach tells on a board, or game.Empty.
func Goal(rules game.Rules, b game.Board) game.Tile {
	if p, ok := positionOf(b); ok && glance.Calibrated(rules) {
		return p.goal
	}
	return game.Empty
}

// Advise compares the moves on b, or returns game.ErrOver if there are none.
// The same rules and board always get the same advice.
func (c *Coach) Advise(rules game.Rules, b game.Board) (Advice, error) {
	if b.Stuck() {
		return Advice{}, game.ErrOver
	}
	if p, ok := positionOf(b); ok && glance.Calibrated(rules) {
		return c.adviseForGoal(rules, b, &p), nil
	}
	advice, _ := c.think(rules, b, hintPace(rules))
	for d, o := range advice.Options {
		if o.Open {
			advice.Options[d].Risk = Risk(rules, b.Slide(game.Direction(d)).Board, RiskMoves)
		}
	}
	return advice, nil
}

// hintPace is that of a position without a goal. Under the roomy rules, placing each tile takes several times as long.
func hintPace(rules game.Rules) pace {
	if rules == game.Roomy {
		return pace{enough: ampleWork / 8}
	}
	return pace{enough: ampleWork}
}

func (c *Coach) adviseForGoal(rules game.Rules, b game.Board, p *position) Advice {
	a := Advice{Options: p.chances(rules), Goal: p.goal}
	highest := slices.MaxFunc(a.Options[:], func(x, y Option) int { return cmp.Compare(x.Chance, y.Chance) }).Chance
	within, effort := leeway, pace{enough: scantWork} // the first goal is easy
	if p.Scorer != "" {
		within, effort = lateLeeway, pace{enough: ampleWork}
	}
	if _, hasSpecialist := specialists[b.Size()]; highest == 1 || !hasSpecialist {
		within = 0
	}
	candidates := slices.DeleteFunc(a.Order(), func(d game.Direction) bool { return a.Options[d].Chance < highest-within })
	if len(candidates) == 1 {
		effort = pace{}
	}
	points, _ := c.think(rules, b, effort)
	a.Best = slices.MaxFunc(candidates, func(x, y game.Direction) int { return cmp.Compare(points.Options[x].Value, points.Options[y].Value) })
	a.levelWithBest()

	const leastToLose = 0.05 // of a smaller chance, the shares would be noise
	best := a.Options[a.Best].Chance
	for _, d := range a.Order() {
		o := &a.Options[d]
		if best-o.Chance > sameChance {
			o.Loss = (best - o.Chance) / max(best, leastToLose)
		}
		o.Value = points.Options[a.Best].Value * (1 - o.Loss)
	}
	return a
}

// levelWithBest gives the best move and those whose forecasts are higher the mean of their
// chances. The forecast and the search disagree about their order, so neither is preferred.
func (a *Advice) levelWithBest() {
	order := a.Order()
	sum, count := a.Options[a.Best].Chance, 1
	for ; count < len(order) && a.Options[order[count]].Chance > sum/float64(count); count++ {
		sum += a.Options[order[count]].Chance
	}
	for _, d := range order[:count] {
		a.Options[d].Chance = sum / float64(count)
	}
}

// Order returns the open moves from the best to the worst.
func (a Advice) Order() []game.Direction {
	all := game.Directions()
	open := slices.DeleteFunc(all[:], func(d game.Direction) bool { return !a.Options[d].Open })
	slices.SortStableFunc(open, func(x, y game.Direction) int {
		return cmp.Or(cmp.Compare(a.Options[y].Chance, a.Options[x].Chance), cmp.Compare(a.Options[y].Value, a.Options[x].Value))
	})
	if i := slices.Index(open, a.Best); i > 0 {
		open = slices.Insert(slices.Delete(open, i, i+1), 0, a.Best)
	}
	return open
}

// think searches b by the best terrain for it. A stuck board gets zero advice.
func (c *Coach) think(rules game.Rules, b game.Board, p pace) (advice Advice, work int) {
	c.table.begin(b.Size())
	fourChance := 1 / float32(rules.FourOdds())
	if t, board, ok := trainedFor(rules, b); ok {
		s := search[packed.Board]{terrain: t, table: &c.table, fourChance: fourChance}
		p.enough = min(p.enough, t.enough)
		advice = s.run(board, p)
		return advice, s.work
	}
	s := search[game.Board]{terrain: handmade{rules, b.Size()}, table: &c.table, fourChance: fourChance}
	advice = s.run(b, p)
	return advice, s.work
}

// compare names the best of the open options, and sets the others' losses.
func compare(options [4]Option) Advice {
	a := Advice{Options: options}
	for _, d := range game.Directions() {
		if best := options[a.Best]; options[d].Open && (!best.Open || options[d].Value > best.Value) {
			a.Best = d
		}
	}
	best := options[a.Best].Value
	for d, o := range options {
		if o.Open && best-o.Value > nearTie*best {
			a.Options[d].Loss = 1 - o.Value/best
		}
	}
	return a
}

// runnerUp returns the second best move, or false if the best is forced.
func (a Advice) runnerUp() (second game.Direction, ok bool) {
	for _, d := range game.Directions() {
		if o := a.Options[d]; d != a.Best && o.Open && (!ok || o.Value > a.Options[second].Value) {
			second, ok = d, true
		}
	}
	return second, ok
}
