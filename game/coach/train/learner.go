package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"live2048/game"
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
	path   []step
}

// errorSums are a weight's errors so far, added up with and without their signs.
type errorSums struct{ Signed, Absolute float32 }

// A step is a board after a slide, and the points that the slide gained.
type step struct {
	after packed.Board
	gain  float32
}

// value leaves the places of b's weights in l.places, and returns them too.
func (l *learner) value(b packed.Board) (float32, []uint32) {
	places := l.places[:l.shape.Lookups(b, &l.places)]
	var s0, s1, s2, s3 float32 // four sums do not wait for each other
	for p, w := places, l.weights; len(p) >= 4; p = p[4:] {
		s0, s1, s2, s3 = s0+w[p[0]], s1+w[p[1]], s2+w[p[2]], s3+w[p[3]]
	}
	return s0 + s1 + s2 + s3, places
}

func (l *learner) spawn(b packed.Board) packed.Board {
	return l.grid.Spawn(game.Original, b, l.random)
}

// play goes on from a board to the end, always taking the move that looks best.
// It leaves the moves in l.path, and returns their points.
func (l *learner) play(b packed.Board) (score float32) {
	l.path = l.path[:0]
	for {
		best, bestValue := step{}, float32(math.Inf(-1))
		afters, gains := l.grid.Slides(b)
		for d, after := range afters {
			if after == b {
				continue
			}
			if value, _ := l.value(after); value+float32(gains[d]) > bestValue {
				best, bestValue = step{after, float32(gains[d])}, value+float32(gains[d])
			}
		}
		if best.after == 0 {
			return score
		}
		l.path, score, b = append(l.path, best), score+best.gain, l.spawn(best.after)
	}
}

// learn corrects the values along l.path, from its end back, so that one game
// carries news of its outcome a long way.
func (l *learner) learn() {
	var target float32
	for _, s := range slices.Backward(l.path) {
		value, places := l.value(s.after)
		l.correct(places, target-value)
		target = s.gain + lambda*target + (1-lambda)*value
	}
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

// round learns from one whole game, and then from restarts at ever later
// points of it, since late positions are rare and decide the score. It returns
// the whole game's score and last board, and the number of all moves played.
func (l *learner) round() (score float32, last packed.Board, moves int) {
	const shortest = 16
	score = l.play(l.spawn(l.spawn(0)))
	last = l.path[len(l.path)-1].after
	for {
		l.learn()
		moves += len(l.path)
		if len(l.path) < shortest {
			return score, last, moves
		}
		l.play(l.spawn(l.path[len(l.path)/2].after))
	}
}

// learnPoints learns from so many moves or a few more, and tells how the whole games among them went.
func (l *learner) learnPoints(ctx context.Context, moves int) (done int, report string) {
	var games, points float64
	var tops [16]float64
	for ; done < moves && ctx.Err() == nil; games++ {
		score, last, more := l.round()
		done, points = done+more, points+float64(score)
		tops[l.grid.Unpack(last).Top()]++
	}
	parts := []string{fmt.Sprintf("mean score %.0f over %.0f games", points/games, games)}
	var reached float64
	for tile := len(tops) - 1; reached < games/2; tile-- {
		if reached += tops[tile]; reached > 0 {
			parts = append(parts, fmt.Sprintf("%d in %.1f%%", game.Tile(tile).Value(), 100*reached/games))
		}
	}
	return done, strings.Join(parts, ", ")
}
