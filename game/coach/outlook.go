package coach

import (
	"math"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/exact"
)

const (
	// sameChance is the largest loss of chance that counts as none.
	sameChance = 0.001
	// The search for points chooses among the moves whose forecasts are too close to the highest
	// to be trusted over it. It sees much further than Quick, so the coach's strength rests
	// on that. Forecasts are rougher where Quick follows the network for the moves to come.
	leeway, lateLeeway = 0.02, 0.07
)

// An outlook is each move's chance of a goal, before one of them is chosen.
type outlook struct {
	goal    game.Tile
	options [4]Option
	leeway  float64 // how far below the highest chance the search for points may choose
	effort  pace    // of that search
	isExact bool
}

// outlookOf takes one of a board's Goals.
func outlookOf(rules game.Rules, b game.Board, goal game.Tile) outlook {
	p, ok := positionOf(b)
	if !ok {
		return solve(rules, b, goal)
	}
	o := outlook{goal: goal, options: p.chances(rules), leeway: leeway, effort: pace{enough: scantWork}} // the first goal is easy
	if p.Scorer != "" {
		o.leeway, o.effort = lateLeeway, pace{enough: ampleWork}
	}
	if _, hasSpecialist := specialists[b.Size()]; o.highest() == 1 || !hasSpecialist {
		o.leeway = 0
	}
	return o
}

func solve(rules game.Rules, b game.Board, goal game.Tile) outlook {
	o := outlook{goal: goal, isExact: true}
	for _, d := range game.Directions() {
		if s := b.Slide(d); s.Moved {
			o.options[d] = Option{Open: true, Chance: exact.Chance(rules, s.Board, goal)}
			if s.Board.Top() < goal { // 1 is for the move that makes it
				o.options[d].Chance = min(o.options[d].Chance, float64(math.Nextafter32(1, 0)))
			}
		}
	}
	return o
}

func (o *outlook) highest() float64 {
	return max(o.options[0].Chance, o.options[1].Chance, o.options[2].Chance, o.options[3].Chance)
}

// candidates returns the moves that the chances leave to the search for points, the highest first.
func (o *outlook) candidates() []game.Direction {
	return slices.DeleteFunc(ranked(&o.options), func(d game.Direction) bool {
		return o.options[d].Chance < o.highest()-o.leeway
	})
}

// loss returns the share of the best move's chance that another gives up, or 0 if the coach cannot tell that it is worse.
func (o *outlook) loss(best, d game.Direction) float64 {
	const leastToLose = 0.05 // of a smaller chance, the shares would be noise
	chance := o.options[best].Chance
	same := sameChance
	if o.isExact {
		same *= chance // even a tiny chance is known well
	}
	if gap := chance - o.options[d].Chance; gap > same {
		return gap / max(chance, leastToLose)
	}
	return 0
}

// advice compares the moves with the chosen one, which is worth so many points.
func (o *outlook) advice(best game.Direction, points float64) Advice {
	a := Advice{Best: best, Options: o.options, Goal: o.goal}
	for _, d := range a.Order() {
		loss := o.loss(best, d)
		a.Options[d].Loss, a.Options[d].Value = loss, points*(1-loss)
	}
	return a
}
