package rival

import (
	"math"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/outlook"
	"live2048/game/internal/packed"
	"live2048/game/record"
)

// usualWastes holds the usual waste of each level's own games.
var usualWastes = [...]float64{0.48, 0.37, 0.285, 0.24}

const (
	// The logarithm of a waste varies by styleSpread among players who are as
	// good, and by moveSpread over the root of the number of choices.
	styleSpread, moveSpread = 0.12, 2
	// rarer is how much less likely, as a logarithm, each level further from Medium is taken to be.
	rarer = 0.25
	// leastLikely is added to the chance of a result, as the network cannot tell smaller ones apart.
	leastLikely = 0.0001
	// leastStake is the gap in prospects below which a choice tells nothing but the network's error.
	leastStake = 0.1
	// mostJudged bounds the work: a longer game is judged by evenly spaced moves.
	mostJudged = 1000
)

// Nearest returns the level that is likeliest to choose as well as the game's player did, and
// to get as far. A game that tells nothing, by its rules, its size or its few moves, gets Medium.
func Nearest(r record.Record) Level {
	if !HasChances(r.Rules, r.Start.Size(), outlook.LastGoal) || r.Start.Top() >= outlook.LastGoal {
		return Medium
	}
	boards := boardsOf(r)
	waste, choices := wasteOf(r, boards)
	variance := styleSpread*styleSpread + moveSpread*moveSpread/float64(choices)
	last := packed.Four().Unpack(boards[len(boards)-1])
	nearest, highest := Medium, math.Inf(-1)
	for rank, l := range Levels() {
		gap := math.Log(max(waste, usualWastes[Expert.rank()]) / usualWastes[rank])
		// Student's t with five degrees, as some people get far by choices that no level would make.
		unlikeness := 3 * math.Log1p(gap*gap/variance/5)
		rarity := rarer * math.Abs(float64(rank-Medium.rank()))
		if fit := math.Log(l.chanceToEnd(r, last)+leastLikely) - unlikeness - rarity; fit > highest {
			nearest, highest = l, fit
		}
	}
	return nearest
}

// boardsOf returns the start and the board after each move, up to the first that holds the last goal.
func boardsOf(r record.Record) []packed.Board {
	b := packed.Pack(r.Start)
	boards := []packed.Board{b}
	for i := 0; i < len(r.Steps) && !b.Has(outlook.LastGoal); i++ {
		afters, _ := packed.Four().Slides(b)
		b = afters[r.Steps[i].Direction].With(r.Steps[i].Cell, r.Steps[i].Tile)
		boards = append(boards, b)
	}
	return boards
}

// wasteOf returns what the moves gave up, as a share of what random ones would have, and how many choices mattered.
// Losses count by their square roots, so that one blunder does not outweigh a whole game.
func wasteOf(r record.Record, boards []packed.Board) (waste float64, choices int) {
	var played, random float64
	for i := 0; i < len(boards)-1; i += 1 + len(boards)/mostJudged {
		var prospects [4]float64
		var open []game.Direction
		judge, worst := Hard, math.Inf(1)
		if top, _ := boards[i].Measure(); top <= outlook.FirstGoal {
			judge = Medium // a better player recovers from any early move
		}
		afters, _ := packed.Four().Slides(boards[i])
		for _, d := range game.Directions() {
			if afters[d] != boards[i] {
				prospects[d], open = judge.prospect(r.Rules, afters[d]), append(open, d)
				worst = min(worst, prospects[d])
			}
		}
		best := slices.Max(prospects[:])
		if best-worst < leastStake {
			continue
		}
		for _, d := range open {
			random += math.Sqrt(best-prospects[d]) / float64(len(open))
		}
		played, choices = played+math.Sqrt(best-prospects[r.Steps[i].Direction]), choices+1
	}
	return played / max(random, math.SmallestNonzeroFloat32), choices
}

// prospect returns how many of the goals the level can expect to have in the end.
func (l Level) prospect(rules game.Rules, after packed.Board) (goals float64) {
	chances := outlook.Made(after)
	if !after.Has(outlook.LastGoal) {
		chances = network().Chances(outlook.Case{After: after, Player: l.rank(), Rules: rules})
	}
	for _, chance := range chances {
		goals += float64(chance)
	}
	return goals
}

// chanceToEnd returns how often the level, from the game's start, ends with the largest
// tile of the last board. If play can go on there, ending with a larger one counts too.
func (l Level) chanceToEnd(r record.Record, last game.Board) float64 {
	chance, top := 1.0, last.Top()
	if top >= outlook.FirstGoal {
		chance = l.Chance(r.Rules, r.Start, top)
	}
	if last.Stuck() && top < outlook.LastGoal {
		chance -= l.Chance(r.Rules, r.Start, max(top+1, outlook.FirstGoal))
	}
	return max(chance, 0)
}
