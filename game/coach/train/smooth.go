package main

import (
	"math"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach/internal/glance"
)

// A smoothFit is a logistic regression on a few traits of a case, for one goal.
// Playouts of the advice are too few to fit each term of a calibration by itself.
type smoothFit [8]float32

// traitsOf returns what the log-odds are taken to be linear in. Each is about 0 to 1.
func traitsOf(k glance.Case) smoothFit {
	bandsLeft := float64(glance.GoalBand) - float64(k.Band)
	way, logWay := float32(max(bandsLeft, 0)/64), float32(math.Log2(1+max(bandsLeft, 0))/6)
	var enough, harder float32
	if bandsLeft <= 0 { // the tiles add up to the goal, and only need to merge
		enough = 1
	}
	if k.Rules == game.Standard {
		harder = logWay
	}
	promise, logPromise := k.Promise/4, float32(math.Log(float64(max(k.Promise+4, 0)+0.5)))
	return smoothFit{1, way, logWay, enough, harder, promise, promise * logWay, logPromise}
}

func (f *smoothFit) logOdds(k glance.Case) (sum float32) {
	for i, trait := range traitsOf(k) {
		sum += f[i] * trait
	}
	return sum
}

func fitSmoothly(trials []trial, random *rand.Rand) *glance.Calibration {
	fits := map[bool]*smoothFit{false: {}, true: {}} // by Case.LaterGoal
	for rate := float32(0.05); rate > 0.0001; rate *= 0.97 {
		random.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
		for _, t := range trials {
			f := fits[t.LaterGoal]
			miss := -glance.Logistic(f.logOdds(t.Case))
			if t.made {
				miss++
			}
			for i, trait := range traitsOf(t.Case) {
				f[i] += rate * miss * trait
			}
		}
	}
	return glance.CalibrationOf(func(k glance.Case) float32 { return fits[k.LaterGoal].logOdds(k) })
}
