package coach

import (
	"live2048/game"
	"live2048/game/coach/internal/glance"
	"live2048/game/internal/packed"
)

// prospects is the terrain that values a board by its chance of the goal.
// A search over it ends at the goal, whereas one for points looks past it.
type prospects struct {
	*forecast
}

// certainty is the value of the goal. It is on the scale of points, because a pace is tuned to that scale.
const certainty = 100_000

// searchChances returns each open move's chance, with the best play after it.
func (c *Coach) searchChances(f *forecast, b packed.Board) (chances [4]float32) {
	c.chanceTable.begin([...]any{f.rules, f.goal})
	s := search[packed.Board]{terrain: prospects{f}, table: &c.chanceTable, fourChance: f.fourChance}
	for d, option := range s.run(b, pace{enough: networkWork}).Options {
		chances[d] = float32(option.Value / certainty)
	}
	return chances
}

func (p prospects) slides(b packed.Board) (after [4]packed.Board, gain [4]float32) {
	after, _ = p.Grid.Slides(b)
	return after, gain
}

func (p prospects) spawns(after packed.Board) uint64 {
	if after.Has(p.goal) {
		return 0
	}
	return p.Grid.Spawns(p.rules, after)
}

func (prospects) with(after packed.Board, bit int, tile game.Tile) packed.Board {
	return after.With(bit/4, tile)
}

func (p prospects) evaluate(after packed.Board) float32 {
	if after.Has(p.goal) {
		return certainty
	}
	_, sum := after.Measure()
	return certainty * p.guess(glance.Move{After: after, Value: p.Value(after)}, sum)
}

func (prospects) cost() int { return 1 }

func (prospects) key(after packed.Board) uint64 { return uint64(after) }
