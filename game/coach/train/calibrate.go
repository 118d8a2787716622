package main

import (
	"context"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// A trial is a case that a playout has passed, and how that ended.
type trial struct {
	glance.Case
	made bool
}

// A calibrator plays a stage's boards to the end, as the player does whose chances the stage tells.
type calibrator struct {
	*glance.Player
	starts *starts
	coach  *coach.Coach
	trials []trial
}

// calibrate plays so many moves or a few more, and fits the chances to the outcomes.
func calibrate(ctx context.Context, p *glance.Player, s *starts, moves int) *glance.Calibration {
	c := &calibrator{Player: p, starts: s, coach: coach.New()}
	for played := 0; played < moves && ctx.Err() == nil; {
		rules := anyRules(s.random)
		for _, b := range append(s.roughen(rules), s.anyKept(rules)) {
			if _, open := p.Choose(b, packed.MaxTile); open && c.affords(b) {
				played += c.playOut(rules, s.anySlide(b))
			}
		}
	}
	if p.FollowsAdvice() {
		return fitSmoothly(c.trials, s.random)
	}
	return fit(c.trials, s.random)
}

// affords draws whether to play a board out. Advice is slow, so the further its goal, the fewer are.
func (c *calibrator) affords(b packed.Board) bool {
	const near, least = 500.0, 0.03
	top, sum := b.Measure()
	share := near / (near + float64(max(1<<c.Goal(top)-sum, 0)))
	return !c.FollowsAdvice() || c.starts.random.Float64() < max(share*share, least)
}

func (c *calibrator) choose(rules game.Rules, b packed.Board, goal game.Tile) (move glance.Move, open bool) {
	if !c.FollowsAdvice() {
		return c.Choose(b, goal)
	}
	advice, err := c.coach.Advise(rules, c.Grid.Unpack(b))
	afters, _ := c.Grid.Slides(b)
	after := afters[advice.Best]
	return glance.Move{After: after, Value: c.Value(after), MakesGoal: after.Has(goal)}, err == nil
}

// playOut keeps the trials of one playout: its first boards, which are like those that
// the coach is asked about, and a few of the others. It returns the number of moves.
func (c *calibrator) playOut(rules game.Rules, after packed.Board) (moves int) {
	const firstBoards, oneIn = 5, 100
	top, _ := after.Measure()
	goal, first, random := c.Goal(top), len(c.trials), c.starts.random
	if goal > c.LastGoal {
		return 0
	}
	move, open := glance.Move{After: after, Value: c.Value(after)}, true
	for ; open && !move.MakesGoal; moves++ {
		b := c.Grid.Spawn(rules, move.After, random)
		sampled := random.IntN(oneIn) == 0
		if sampled || moves < firstBoards {
			_, sum := move.After.Measure()
			c.trials = append(c.trials, trial{Case: c.CaseOf(rules, goal, sum, c.Promise(move.After, move.Value))})
		}
		if sampled {
			c.starts.keep(b)
		}
		move, open = c.choose(rules, b, goal)
	}
	if open {
		c.starts.keep(c.Grid.Spawn(rules, move.After, random))
	}
	for i := first; i < len(c.trials); i++ {
		c.trials[i].made = open
	}
	return moves
}

func fit(trials []trial, random *rand.Rand) *glance.Calibration {
	c := &glance.Calibration{}
	for _, rate := range []float32{0.02, 0.02, 0.01, 0.005, 0.003, 0.002, 0.001, 0.0005} {
		random.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
		for _, t := range trials {
			c.Learn(t.Case, t.made, rate)
		}
	}
	return c
}
