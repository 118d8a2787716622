package main

import (
	"math"
	"math/rand/v2"

	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

// lambda is how much of a move's target comes from how the game really went
// on, rather than from the network's view of the next position.
const lambda = 0.5

// A learner improves weights by playing against chance, one move deep.
type learner struct {
	shape  ntuple.Shape
	grid   *packed.Grid
	random *rand.Rand
	// rate is the share of an error that one update corrects, at most.
	rate     float32
	coherent bool // slow each weight down as its errors begin to cancel out

	weights []float32
	errors  []errorSums

	places ntuple.Places
}

// errorSums are a weight's errors so far, added up with and without their signs.
type errorSums struct{ Signed, Absolute float32 }

// value leaves the places of b's weights in l.places, and returns them too.
func (l *learner) value(b packed.Board) (float32, []uint32) {
	places := l.places[:l.shape.Lookups(b, &l.places)]
	var s0, s1, s2, s3 float32 // four sums do not wait for each other
	for p, w := places, l.weights; len(p) >= 4; p = p[4:] {
		s0, s1, s2, s3 = s0+w[p[0]], s1+w[p[1]], s2+w[p[2]], s3+w[p[3]]
	}
	return s0 + s1 + s2 + s3, places
}

func (l *learner) correct(places []uint32, miss float32) {
	change := l.rate * miss / float32(len(places))
	if !l.coherent {
		for _, place := range places {
			l.weights[place] += change
		}
		return
	}
	size := abs(miss)
	for _, place := range places {
		sums := &l.errors[place]
		const fresh = 1e-3 // makes the first ratio 1
		l.weights[place] += change * (abs(sums.Signed) + fresh) / (sums.Absolute + fresh)
		sums.Signed += miss
		sums.Absolute += size
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
