package rival

import (
	_ "embed" // for the weights
	"math/bits"
	"math/rand/v2"
	"sync"

	"live2048/game"
	"live2048/game/coach/internal/corner"
	"live2048/game/coach/internal/outlook"
	"live2048/game/internal/packed"
)

//go:embed levels.weights
var weights []byte

var network = sync.OnceValue(func() *outlook.Network {
	net, err := outlook.Decode(weights)
	if err != nil {
		panic("rival: built with a broken levels.weights: " + err.Error())
	}
	return net
})

// A line of play is followed through a new tile if each place for that tile is at
// least this likely, and for at most so many tiles. Crowded boards are thus seen furthest.
const leastLikelihood, mostTiles = 0.035, 3

// A forecast works out one level's chance of one goal. It follows the level's own
// moves through the next new tiles, and asks the network where those lines end.
type forecast struct {
	grid  *packed.Grid
	rank  int
	rules game.Rules
	goal  game.Tile
}

func (l Level) forecast(rules game.Rules, size game.Size, goal game.Tile) forecast {
	if !HasChances(rules, size, goal) {
		panic("rival: " + ErrNoChances.Error())
	}
	return forecast{packed.Four(), l.rank(), rules, goal}
}

// A line is a way in which play may go on.
type line struct {
	likelihood float64
	tiles      int // the new tiles on it
}

// now is the line that has not yet begun.
var now = line{likelihood: 1}

// before returns the chance on a board to move on, which is without the goal.
func (f *forecast) before(b packed.Board, l line) (chance float64) {
	afters, _ := f.grid.Slides(b)
	for d, share := range corner.Players[f.rank].Shares(f.rules, b) {
		if share > 0 {
			chance += share * f.after(afters[d], line{l.likelihood * share, l.tiles})
		}
	}
	return chance
}

// after returns the chance after a move, before its new tile.
func (f *forecast) after(after packed.Board, l line) (chance float64) {
	empties := f.grid.Empties(after)
	places := float64(bits.OnesCount64(empties))
	each, four := l.likelihood/places, 1/float64(f.rules.FourOdds())
	if after.Has(f.goal) || each < leastLikelihood || l.tiles == mostTiles {
		return f.guess(after)
	}
	for ; empties != 0; empties &= empties - 1 {
		slot := bits.TrailingZeros64(empties) / 4
		chance += (1 - four) * f.before(after.With(slot, 1), line{each * (1 - four), l.tiles + 1})
		chance += four * f.before(after.With(slot, 2), line{each * four, l.tiles + 1})
	}
	return chance / places
}

// guess is the chance after a move by the network alone.
func (f *forecast) guess(after packed.Board) float64 {
	if after.Has(f.goal) {
		return 1
	}
	return float64(network().Chances(outlook.Case{After: after, Player: f.rank, Rules: f.rules})[f.goal-outlook.FirstGoal])
}

func (f *forecast) playOut(b packed.Board, maxMoves int, random *rand.Rand) float64 {
	for range maxMoves {
		afters, _ := f.grid.Slides(b)
		after := afters[corner.Players[f.rank].ChoosePacked(f.rules, b, random)]
		switch {
		case after == b:
			return 0
		case after.Has(f.goal):
			return 1
		}
		b = f.grid.Spawn(f.rules, after, random)
	}
	return min(f.before(b, now), almostCertain)
}
