package coach

import (
	"math"

	"live2048/game"
)

// The bounds of a search. Work is counted in evaluations by a network and never
// by the clock, so that advice is the same on every machine.
const (
	maxDepth = 12
	// calmWork is what any choice deserves.
	calmWork = 500
	// workPerDoubt is what a wholly doubtful choice would deserve.
	workPerDoubt = 1_400_000
	// No level is begun after ampleWork, or after networkWork over a network.
	ampleWork   = 16_000
	networkWork = 1000
	// A level that passes maxWork is dropped.
	maxWork = 60_000
)

// A pace decides how deep one search goes. Most positions are calm or clear,
// and what they save goes to the few that decide the game.
type pace struct {
	enough    int // the work after which no level is begun
	lastShift float64
	lastWork  int
}

// worthDeepening takes the advice of the last two levels and the work so far.
// Another level is worth more the more the last ones have shifted the two best
// values, unless the gap between those is much wider than the shifts.
func (p *pace) worthDeepening(before, now Advice, work int) bool {
	second := now.runnerUp()
	var shift float64
	for _, d := range []game.Direction{now.Best, second} {
		shift += math.Abs(now.Options[d].Value - before.Options[d].Value)
	}
	unrest := 1 + shift + p.lastShift/2
	best := now.Options[now.Best].Value
	gap := (best - now.Options[second].Value) / unrest
	doubt := unrest / (1 + best) / (1 + gap*gap)

	wouldBeDropped := p.lastWork > 0 && work*work/p.lastWork > maxWork
	p.lastShift, p.lastWork = shift, work
	return !wouldBeDropped && work < p.enough && float64(work) < calmWork+workPerDoubt*doubt
}
