package main

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"live2048/game/coach/internal/ntuple"
)

func TestLearnerImproves(t *testing.T) {
	for _, coherent := range []bool{false, true} {
		l := &learner{shape: ntuple.Three, grid: ntuple.Three.Grid(), random: rand.New(rand.NewPCG(1, 2)), rate: 0.5, coherent: coherent}
		if err := l.load(filepath.Join(t.TempDir(), "none"), 0); err != nil {
			t.Fatal(err)
		}
		meanScore := func() (mean float32) {
			const games = 100
			for range games {
				mean += l.play(l.spawn(l.spawn(0))) / games
			}
			return mean
		}
		before := meanScore()
		for range 1000 {
			l.round()
		}
		if after := meanScore(); after < 1.5*before {
			t.Errorf("coherent %v: the mean score went from %.0f to %.0f", coherent, before, after)
		}
	}
}
