package storetest

import (
	"crypto/sha256"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"live2048/game"
)

var drawn sync.Map // by test, how many seeds it has drawn

// Seeds returns the source of a test's seeds, which all its servers share. They are the same on every run, so that
// no test passes by luck. Each lets even the smallest games score, since a game without a score has no rank.
func Seeds(tb testing.TB) func() game.Seed {
	count, _ := drawn.LoadOrStore(tb, new(atomic.Int64))
	tb.Cleanup(func() { drawn.Delete(tb) })
	return func() game.Seed {
		for {
			if seed := sha256.Sum256(fmt.Append(nil, count.(*atomic.Int64).Add(1))); alwaysScores(seed) {
				return seed
			}
		}
	}
}

func alwaysScores(seed game.Seed) bool {
	for _, rules := range game.RuleSets() {
		for _, size := range []game.Size{{Rows: 2, Cols: 2}, Tiny} {
			if canEndWithoutScore(game.New(rules, size, seed), seed) {
				return false
			}
		}
	}
	return true
}

func canEndWithoutScore(g game.Game, seed game.Seed) bool {
	for _, d := range game.Directions() {
		if next, _, err := g.Play(d, seed); err == nil && next.Score == 0 && canEndWithoutScore(next, seed) {
			return true
		}
	}
	return g.Board.Stuck()
}
