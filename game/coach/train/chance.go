package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// A chanceLearner improves weights that add up to the log-odds of making the
// goal. It plays short stretches from its starts, always taking the move that looks best.
type chanceLearner struct {
	*learner
	starts *starts
	scorer *glance.Player // if not nil, it chooses the moves, and the weights only judge

	trail []packed.Board // the boards after each slide of the stretch at hand
	// The squared misses since the last report, and their number.
	squares, misses float64
}

const (
	// A stretch from a rough start ends when the board is tidy again. One in ten is long, and carries play onwards.
	shortStretch, longStretch = 16, 120
	// leastSpread bounds how much more than even chances a sure one is corrected by.
	leastSpread = 0.04
)

// forChances sets l up for a stage's chances.
func forChances(o options, l *learner) (learning, error) {
	s, scorer, err := newStarts(o, stageNamed(o.Size), l.random)
	l.shape, l.grid = s.stage.Shape, s.grid
	chances := &chanceLearner{learner: l, starts: s}
	if s.isLate() {
		chances.scorer = scorer
	}
	s.skilled = append(s.skilled, chances.asPlayer)
	return chances.learnChances, err
}

// choose returns the move that makes the goal, or else the best one with its value. With no move, after is 0.
func (l *chanceLearner) choose(b packed.Board, goal game.Tile) (d game.Direction, after packed.Board, value float32) {
	afters, gains := l.grid.Slides(b)
	if l.scorer != nil {
		move, open := l.scorer.Choose(b, goal)
		afters = [4]packed.Board{b, b, b, b}
		if open {
			afters[move.Direction] = move.After
		}
	}
	value = float32(math.Inf(-1))
	for i, candidate := range afters {
		if candidate == b {
			continue
		}
		if gains[i] >= 1<<goal && candidate.Has(goal) {
			return game.Direction(i), candidate, float32(math.Inf(1))
		}
		if v, _ := l.value(candidate); v > value {
			d, after, value = game.Direction(i), candidate, v
		}
	}
	return d, after, value
}

// asPlayer plays as the network does now.
func (l *chanceLearner) asPlayer(_ *packed.Grid, b packed.Board, _ *rand.Rand) game.Direction {
	d, _, _ := l.choose(b, packed.MaxTile)
	return d
}

// stretch plays on from a board after a slide, and learns from that. It returns the number of moves.
func (l *chanceLearner) stretch(rules game.Rules, after packed.Board, goal game.Tile, moves int) int {
	var value float32
	for l.trail = l.trail[:0]; len(l.trail) < moves && after != 0 && !after.Has(goal); {
		l.trail = append(l.trail, after)
		_, after, value = l.choose(l.grid.Spawn(rules, after, l.random), goal)
	}
	if after != 0 && moves == longStretch {
		l.starts.keep(l.grid.Spawn(rules, after, l.random))
	}
	target := glance.Logistic(value)
	for _, b := range slices.Backward(l.trail) {
		logOdds, places := l.value(b)
		chance := glance.Logistic(logOdds)
		miss := target - chance
		l.correct(places, miss/max(chance*(1-chance), leastSpread))
		l.squares, l.misses = l.squares+float64(miss*miss), l.misses+1
		target = lambda*target + (1-lambda)*chance
	}
	return len(l.trail)
}

// round learns from one roughened game, and returns the number of moves.
func (l *chanceLearner) round() (moves int) {
	rules := anyRules(l.random)
	boards := l.starts.roughen(rules)
	for i, b := range append(boards, l.starts.anyKept(rules)) {
		top, _ := b.Measure()
		goal, length := l.starts.stage.Goal(top), shortStretch
		if _, best, _ := l.choose(b, goal); best == 0 {
			continue
		}
		if i == len(boards) && l.random.IntN(3) > 0 {
			length = longStretch
		}
		moves += l.stretch(rules, l.starts.anySlide(b), goal, length)
	}
	return moves
}

// learnChances learns from so many moves or a few more.
func (l *chanceLearner) learnChances(ctx context.Context, moves int) (done int, report string) {
	for done < moves && ctx.Err() == nil {
		done += l.round()
	}
	return done, l.report()
}

// report plays some whole games by the standard rules, and tells how often they make each goal.
func (l *chanceLearner) report() string {
	const games = 100
	stage := l.starts.stage
	var made [2]int
	for range games {
		b := l.starts.deal(game.Standard)
		for goal := stage.FirstGoal; goal <= stage.LastGoal; {
			_, after, _ := l.choose(b, goal)
			if after == 0 {
				break
			}
			if b = l.grid.Spawn(game.Standard, after, l.random); after.Has(goal) {
				made[goal-stage.FirstGoal]++
				goal++
			}
		}
	}
	text := fmt.Appendf(nil, "mean miss %.4f", math.Sqrt(l.squares/l.misses))
	for goal := stage.FirstGoal; goal <= stage.LastGoal; goal++ {
		text = fmt.Appendf(text, ", %d in %d%%", goal.Value(), made[goal-stage.FirstGoal])
	}
	l.squares, l.misses = 0, 0
	return string(text)
}
