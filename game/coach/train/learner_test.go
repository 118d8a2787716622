package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/coach/internal/players"
	"live2048/game/internal/packed"
)

func TestSurvivalLearnerLastsLonger(t *testing.T) {
	for _, coherent := range []bool{false, true} {
		l := &learner{random: rand.New(rand.NewPCG(1, 2)), rate: 0.5, coherent: coherent}
		learn, err := forSurvival(options{Size: "3x3", Rough: 0.1, Endgames: 0.1}, l)
		if err := errors.Join(err, l.load(filepath.Join(t.TempDir(), "none"))); err != nil {
			t.Fatal(err)
		}
		player, opening := &survivalLearner{learner: l}, packed.Board(0x11)
		movesPlayed := func() (moves int) {
			for range 100 {
				moves += len(players.Walk(nil, player.asPlayer, l.grid, game.Standard, opening, math.MaxInt, l.random))
			}
			return moves
		}
		before := movesPlayed()
		learn(t.Context(), 300_000)
		if after := movesPlayed(); 2*after < 3*before {
			t.Errorf("coherent %v: the moves of 100 games went from %d to %d", coherent, before, after)
		}
	}
}

func TestChanceLearnerLearnsToMakeTheGoal(t *testing.T) {
	random, stage := rand.New(rand.NewPCG(1, 2)), stageNamed("3x3")
	l := &chanceLearner{
		learner: &learner{shape: stage.Shape, grid: stage.Shape.Grid(), random: random, rate: 0.1},
		starts:  &starts{stage: stage, grid: stage.Shape.Grid(), random: random},
	}
	l.starts.skilled = append(l.starts.skilled, l.asPlayer)
	if err := l.load(filepath.Join(t.TempDir(), "none")); err != nil {
		t.Fatal(err)
	}
	before := l.report()
	if _, after := l.learnChances(t.Context(), 500_000); !strings.Contains(before, "256 in 0%") || strings.Contains(after, "256 in 0%") {
		t.Errorf("before: %s; after: %s", before, after)
	}
}

func TestACalibrationFindsTheShareThatMakesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shares := map[glance.Case]float32{{Promise: -3}: 0.1, {Promise: 4}: 0.7, {Promise: 4, Band: 9}: 0.9, {Promise: 4, Rules: game.Original}: 0.3}
	var trials []trial
	for k, share := range shares {
		for i := range 2000 {
			trials = append(trials, trial{k, float32(i) < 2000*share})
		}
	}
	c := fit(trials, random)
	for k, share := range shares {
		if got := c.Chance(k); abs(got-share) > 0.02 {
			t.Errorf("%+v has the chance %v, want %v", k, got, share)
		}
	}
}

func TestASmoothFitFillsTheBandsBetweenItsTrials(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	truth := func(k glance.Case) float32 {
		if k.LaterGoal {
			return 0.3
		}
		return glance.Logistic(k.Promise/2 - float32(glance.GoalBand-k.Band)/32)
	}
	anyCase := func(oddBand int) glance.Case {
		band := uint8(64 + 2*random.IntN(32) + oddBand)
		return glance.Case{Rules: anyRules(random), LaterGoal: random.IntN(2) == 0, Band: band, Promise: 8*random.Float32() - 3}
	}
	var trials []trial
	for range 10_000 {
		k := anyCase(0)
		trials = append(trials, trial{k, random.Float32() < truth(k)})
	}
	c := fitSmoothly(trials, random)
	for range 100 {
		if k := anyCase(1); abs(c.Chance(k)-truth(k)) > 0.08 {
			t.Errorf("%+v has the chance %v, want %v", k, c.Chance(k), truth(k))
		}
	}
}
