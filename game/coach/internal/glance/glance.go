// Package glance is how the coach plays without a search, on the boards for
// which it tells chances: by which network, and for which goal.
package glance

import (
	"cmp"
	"math"
	"math/bits"

	"live2048/game"
	"live2048/game/coach/internal/ntuple"
	"live2048/game/internal/packed"
)

// A Stage is the one or two goals of a size that are played and judged alike.
type Stage struct {
	Name                string
	Size                game.Size
	Shape               ntuple.Shape
	FirstGoal, LastGoal game.Tile
	// Judge names the network that gives the log-odds of the goal, if there is one.
	Judge string
	// Scorer, if not empty, names a network for the moves to come, which chooses the moves in
	// the judge's place. It plays far better in a long game.
	Scorer string
	// Leeway is how far below the highest chance a search for points may choose. Over a network
	// that search sees further than the chances do, so the coach's strength rests on it, above all in a long game.
	Leeway float64
}

var four = game.Size{Rows: 4, Cols: 4}

// Stages lists them, for each size in the order of their goals.
var Stages = []Stage{
	{Name: "3x3", Size: game.Size{Rows: 3, Cols: 3}, Shape: ntuple.Three, FirstGoal: 8, LastGoal: 9, Judge: "3x3-chance", Leeway: 0.02},
	{Name: "3x4", Size: game.Size{Rows: 3, Cols: 4}, Shape: ntuple.ThreeByFour, FirstGoal: 9, LastGoal: 10, Judge: "3x4-chance"},
	{Name: "4x4", Size: four, Shape: ntuple.Four, FirstGoal: 11, LastGoal: 11, Judge: "4x4-chance", Leeway: 0.02},
	{Name: "4x4-4096", Size: four, Shape: ntuple.Four, FirstGoal: 12, LastGoal: 12, Judge: "4x4-4096-chance", Scorer: "4x4", Leeway: 0.02},
	{Name: "4x4-late", Size: four, Shape: ntuple.Four, FirstGoal: 13, LastGoal: 14, Scorer: "4x4", Leeway: 0.07},
	{Name: "4x4-32768", Size: four, Shape: ntuple.Four, FirstGoal: 15, LastGoal: 15, Scorer: "4x4", Leeway: 0.07},
}

// Goal returns the tile to make from a board whose largest is top. It may be past the stage.
func (s *Stage) Goal(top game.Tile) game.Tile { return max(s.FirstGoal, top+1) }

// FollowsAdvice reports whether the stage's chances are of following the coach's advice, and not of its Player.
// Those are the stages without a judge, in which the Player falls far behind the advice.
func (s *Stage) FollowsAdvice() bool { return s.Judge == "" }

// A Player makes the move whose board a network values most. It serves one goroutine.
type Player struct {
	*Stage
	Grid           *packed.Grid
	chooser, judge *ntuple.Network
	scratch        ntuple.Places
}

// NewPlayer returns the player of a stage, given a way to get networks by name.
func NewPlayer(stage *Stage, network func(name string) *ntuple.Network) *Player {
	p := &Player{Stage: stage, Grid: stage.Shape.Grid(), chooser: network(cmp.Or(stage.Scorer, stage.Judge))}
	if stage.Judge != "" {
		p.judge = network(stage.Judge)
	}
	return p
}

// A Move is a slide, before its new tile.
type Move struct {
	Direction game.Direction
	After     packed.Board
	Value     float32 // the choosing network's, of After
	MakesGoal bool
}

// Choose returns the player's move, or false if none is open.
func (p *Player) Choose(b packed.Board, goal game.Tile) (best Move, open bool) {
	afters, gains := p.Grid.Slides(b)
	highest := float32(math.Inf(-1))
	for d, after := range afters {
		if after == b {
			continue
		}
		if gains[d] >= 1<<goal && after.Has(goal) {
			return Move{Direction: game.Direction(d), After: after, MakesGoal: true}, true
		}
		value := p.Value(after)
		merit := value
		if merit > highest && p.isLost(after) {
			merit = -math.MaxFloat32 // a network can overlook that
		}
		if merit > highest {
			best, highest = Move{Direction: game.Direction(d), After: after, Value: value}, merit
		}
	}
	return best, best.After != 0
}

// isLost reports whether a board after a slide is stuck whatever tile comes.
func (p *Player) isLost(after packed.Board) bool {
	empties := p.Grid.Empties(after)
	if bits.OnesCount64(empties) > 1 {
		return false
	}
	for tile := game.Tile(1); tile <= 2; tile++ {
		b := after.With(bits.TrailingZeros64(empties)/4, tile)
		if afters, _ := p.Grid.Slides(b); afters != [4]packed.Board{b, b, b, b} {
			return false
		}
	}
	return true
}

// Value returns the choosing network's value of a board after a slide.
func (p *Player) Value(after packed.Board) float32 { return p.chooser.Value(after, &p.scratch) }

// Promise puts a board's Value on the scale that a calibration reads: about -8 for hopeless, and 8 for safe.
func (p *Player) Promise(after packed.Board, value float32) float32 {
	switch p.judge {
	case p.chooser:
		return value
	case nil:
		return value/500 - 4
	default:
		return p.judge.Value(after, &p.scratch)
	}
}
