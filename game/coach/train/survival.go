package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

// A survivalLearner improves weights that add up to the moves that a game has left.
// Those decide the score, and are learnt sooner than points, which come in lumps.
type survivalLearner struct {
	*learner
	starts *starts
	// The shares of moves that follow imitated people's boards, and endgames.
	rough, endgames float64

	path []packed.Board // after each slide of the stretch at hand
}

// forSurvival sets l up for a size.
func forSurvival(o options, l *learner) (learning, error) {
	shape, ok := ntuple.Shapes[o.Size]
	if !ok {
		return nil, errors.New("only 3x3 and 4x4 have a network for the moves to come")
	}
	l.shape, l.grid = shape, shape.Grid()
	// Starts are drawn evenly from the ways to the size's last three tiles.
	last := min(game.Tile(l.grid.Size.Cells()+1), packed.MaxTile)
	s := &starts{stage: &glance.Stage{FirstGoal: last - 2, LastGoal: last}, grid: l.grid, random: l.random}
	survival := &survivalLearner{learner: l, starts: s, rough: o.Rough, endgames: o.Endgames}
	s.skilled = append(s.skilled, survival.asPlayer)
	return survival.learnSurvival, nil
}

// choose returns the move that looks best, its board, and the moves to come with that one. With no move, all are zero.
func (l *survivalLearner) choose(b packed.Board) (best game.Direction, after packed.Board, moves float32) {
	afters, _ := l.grid.Slides(b)
	highest := float32(math.Inf(-1))
	for d, candidate := range afters {
		if candidate == b {
			continue
		}
		if value, _ := l.value(candidate); value > highest {
			best, after, highest = game.Direction(d), candidate, value
		}
	}
	return best, after, max(1+highest, 0)
}

// asPlayer plays as the network does now.
func (l *survivalLearner) asPlayer(_ *packed.Grid, b packed.Board, _ *rand.Rand) game.Direction {
	d, _, _ := l.choose(b)
	return d
}

// stretch plays on from a board after a slide, for so many moves or to the end, and leaves them in l.path.
// It learns from the last move back, so that news of the outcome travels a long way.
func (l *survivalLearner) stretch(rules game.Rules, after packed.Board, moves int) int {
	var target float32
	for l.path = l.path[:0]; len(l.path) < moves && after != 0; {
		l.path = append(l.path, after)
		_, after, target = l.choose(l.grid.Spawn(rules, after, l.random))
	}
	for _, b := range slices.Backward(l.path) {
		value, places := l.value(b)
		l.correct(places, target-value)
		target = 1 + lambda*target + (1-lambda)*max(value, 0)
	}
	return len(l.path)
}

// ownRound learns from one game to its end, and then from restarts at ever later points of it, since
// the positions before a loss are rare and decide the score. It returns the game's largest tile too.
func (l *survivalLearner) ownRound(rules game.Rules, from packed.Board) (top game.Tile, moves int) {
	const shortest, keepOneIn = 16, 50
	_, first, _ := l.choose(from)
	if moves = l.stretch(rules, first, math.MaxInt); moves == 0 {
		return 0, 0
	}
	top, _ = l.path[moves-1].Measure()
	for i := l.random.IntN(keepOneIn); i < moves; i += keepOneIn {
		l.starts.keep(l.grid.Spawn(rules, l.path[i], l.random))
	}
	for {
		length := slices.IndexFunc(l.path, func(b packed.Board) bool { return b.Has(l.starts.stage.LastGoal) })
		if length < 0 {
			length = len(l.path)
		}
		if length < shortest {
			return top, moves
		}
		moves += l.stretch(rules, l.path[length/2], math.MaxInt)
	}
}

// roughRound learns from the boards that an imitated person has left.
func (l *survivalLearner) roughRound(rules game.Rules) (moves int) {
	for _, b := range l.starts.roughen(rules) {
		if _, first, _ := l.choose(b); first != 0 {
			moves += l.stretch(rules, l.starts.anySlide(b), [...]int{shortStretch, shortStretch, longStretch}[l.random.IntN(3)])
		}
	}
	return moves
}

// endgameRound learns from the last moves before the last goal, which play without search hardly ever comes to.
func (l *survivalLearner) endgameRound(rules game.Rules) int {
	const longest = 150
	_, first, _ := l.choose(l.starts.endgame(rules))
	moves := l.stretch(rules, first, longest)
	if moves > 0 {
		l.starts.keep(l.grid.Spawn(rules, l.path[l.random.IntN(moves)], l.random))
	}
	return moves
}

// learnSurvival learns from so many moves or a few more, and tells how far the whole games among them came.
func (l *survivalLearner) learnSurvival(ctx context.Context, moves int) (done int, report string) {
	var games, rough, endgames float64
	var tops [packed.MaxTile + 1]float64
	for done < moves && ctx.Err() == nil {
		var top game.Tile
		var more int
		switch rules := anyRules(l.random); {
		case rough < l.rough*float64(done):
			more = l.roughRound(rules)
			rough += float64(max(more, 1)) // a round may find no open move
		case endgames < l.endgames*float64(done):
			more = l.endgameRound(rules)
			endgames += float64(max(more, 1))
		case l.random.IntN(4) == 0:
			top, more = l.ownRound(rules, l.starts.deal(rules))
			games, tops[top] = games+1, tops[top]+1
		default:
			_, more = l.ownRound(rules, l.starts.anyKept(rules))
		}
		done += more
	}
	parts := []string{fmt.Sprintf("%.0f games", games)}
	for tile, reached := packed.MaxTile, 0.0; reached < games*0.9; tile-- {
		if reached += tops[tile]; reached > 0 {
			parts = append(parts, fmt.Sprintf("%d in %.1f%%", tile.Value(), 100*reached/games))
		}
	}
	return done, strings.Join(parts, ", ")
}
