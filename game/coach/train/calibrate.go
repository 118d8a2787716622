package main

import (
	"context"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// A trial is a case that a playout has passed, and how that ended.
type trial struct {
	glance.Case
	made bool
}

// calibrate has a player play to the end from many starts, and fits its chances to the outcomes.
func calibrate(ctx context.Context, p *glance.Player, s *starts, moves int) *glance.Calibration {
	var trials []trial
	for played := 0; played < moves && ctx.Err() == nil; {
		rules := anyRules(s.random)
		for _, b := range append(s.roughen(rules), s.anyKept(rules)) {
			if _, open := p.Choose(b, packed.MaxTile); open {
				var n int
				trials, n = playOut(trials, p, s, rules, s.anySlide(b))
				played += n
			}
		}
	}
	return fit(trials, s.random)
}

// playOut appends the trials of one playout: its first boards, which are like those that
// the coach is asked about, and a few of the others. It also returns the number of moves.
func playOut(trials []trial, p *glance.Player, s *starts, rules game.Rules, after packed.Board) ([]trial, int) {
	const firstBoards, oneIn = 5, 100
	top, _ := after.Measure()
	goal, first := p.Goal(top), len(trials)
	if goal > p.LastGoal {
		return trials, 0
	}
	move, open, moves := glance.Move{After: after, Value: p.Value(after)}, true, 0
	for ; open && !move.MakesGoal; moves++ {
		b := p.Grid.Spawn(rules, move.After, s.random)
		sampled := s.random.IntN(oneIn) == 0
		if sampled || moves < firstBoards {
			_, sum := move.After.Measure()
			trials = append(trials, trial{Case: p.CaseOf(rules, goal, sum, p.Promise(move.After, move.Value))})
		}
		if sampled {
			s.keep(b)
		}
		move, open = p.Choose(b, goal)
	}
	if open {
		s.keep(p.Grid.Spawn(rules, move.After, s.random))
	}
	for i := first; i < len(trials); i++ {
		trials[i].made = open
	}
	return trials, moves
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
