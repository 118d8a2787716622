// Package copying tells whether a game's moves were taken from the coach's advice, or made faster than
// a hand can. game/docs/copying.md has the method. It serves package web alone, and may change with it.
package copying

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/record"
)

// No hand makes PaceMoves moves in less than PaceTime, which is 25 a second.
const (
	PaceMoves = 300
	PaceTime  = 12 * time.Second
)

// TooFast reports whether some PaceMoves moves in a row took less than PaceTime.
func TooFast(steps []record.Step) bool {
	var took time.Duration
	for i := 1; i < len(steps); i++ { // the time before the first move is not kept
		if took += steps[i].Took; i > PaceMoves {
			took -= steps[i-PaceMoves].Took
		}
		if i >= PaceMoves && took < PaceTime {
			return true
		}
	}
	return false
}

// BeginsTooFast reports whether a game's first 100 moves, or all if it has fewer, are at that pace. A fastest run may be over long before PaceMoves.
func BeginsTooFast(steps []record.Step) bool {
	const opening = 100
	var took time.Duration
	timed := steps[min(len(steps), 1):min(len(steps), 1+opening)]
	for _, step := range timed {
		took += step.Took
	}
	return took < time.Duration(len(timed))*PaceTime/PaceMoves
}

// Applies reports whether games on a size are compared with the coach. Experts know the smaller boards by heart.
func Applies(size game.Size) bool { return size.Cells() > 12 }

// Evidence is what a game has shown so far. Its zero value is ready for the first move.
type Evidence struct {
	Moves int // that have been gone through
	// Tallies has the coach's, and then one for each level's advice.
	Tallies [5]Tally
}

// A Tally counts the positions in which an adviser's best moves were close, and those of them in which its first choice was played.
// A strong person finds the clear moves too, but has no way to know that choice.
type Tally struct{ Close, Agreed float64 }

const (
	// closeGap is the chance, or share of the value, by which a close move is below the best at most.
	closeGap = 0.02
	// honestShare is more than anyone agrees by their style alone, and doubt is how many standard errors above that count as proof.
	honestShare, doubt = 0.6, 4
	// memory bounds a tally, so that a long honest start cannot hide what follows.
	memory = 600
	// mostJudged is about how many moves one check judges at most.
	mostJudged = 500
	// A check that goes on from move lateFrom or later judges one move in lateStride.
	lateFrom, lateStride = 600, 3
)

func (t *Tally) add(a *coach.Advice, played game.Direction) {
	best := a.Options[a.Best]
	isClose := func(d game.Direction) bool {
		o := a.Options[d]
		return d != a.Best && best.Chance-o.Chance < closeGap && (a.Goal != game.Empty || o.Loss < closeGap)
	}
	if !slices.ContainsFunc(a.Order(), isClose) {
		return
	}
	if t.Close >= memory {
		t.Close, t.Agreed = t.Close-1, t.Agreed*(t.Close-1)/t.Close
	}
	if t.Close++; played == a.Best {
		t.Agreed++
	}
}

// Copied reports whether the game agrees with some adviser far more than an honest one does.
func (e *Evidence) Copied() bool {
	return slices.ContainsFunc(e.Tallies[:], func(t Tally) bool {
		return t.Agreed > honestShare*t.Close+doubt*math.Sqrt(honestShare*(1-honestShare)*t.Close)
	})
}

// A Check adds a game's new moves to its evidence, one in each step, so that its caller can share a coach.
type Check struct {
	Evidence
	steps  []record.Step
	game   game.Game
	stride int
}

// NewCheck goes on from what earlier checks of the same game have found.
func NewCheck(r record.Record, earlier Evidence) *Check {
	c := &Check{Evidence: earlier, steps: r.Steps, game: game.From(r.Rules, r.Start), stride: 1}
	if earlier.Moves >= lateFrom {
		c.stride = lateStride
	}
	if c.stride = max(c.stride, (len(r.Steps)-earlier.Moves+mostJudged-1)/mostJudged); !Applies(r.Start.Size()) {
		c.Moves = len(r.Steps)
	}
	return c
}

// Next judges one move, and reports whether another call is needed. It stops as soon as the game is Copied.
func (c *Check) Next(adviser *coach.Coach) (more bool) {
	if c.Moves >= len(c.steps) || c.Copied() {
		return false
	}
	for c.game.Moves < c.Moves {
		next, err := c.game.Replay(c.steps[c.game.Moves].Move)
		if c.game = next; err != nil {
			return false
		}
	}
	rules, b, played := c.game.Rules, c.game.Board, c.steps[c.Moves].Direction
	advice, _ := adviser.Advise(rules, b) // a move was made, so the board is not stuck
	c.Tallies[0].add(&advice, played)
	for i, level := range rival.Levels() {
		if goal := level.UsualGoal(b); rival.HasChances(rules, b.Size(), goal) {
			advice, _ = level.Advise(rules, b, goal)
			c.Tallies[1+i].add(&advice, played)
		}
	}
	c.Moves = min(c.Moves+1+rand.IntN(2*c.stride-1), len(c.steps)) // at random, so that nobody knows which moves are judged
	return true
}
