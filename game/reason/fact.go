package reason

import (
	"live2048/game"
	"live2048/game/coach"
)

// A Kind is a way in which two moves differ.
type Kind string

// The kinds of fact. Each is told here of the worse move, and does not hold for the better one.
const (
	None     Kind = ""
	Goal     Kind = "goal"     // it does not make the goal, Tile
	Loses    Kind = "loses"    // the new tile ends the game so often
	Likelier Kind = "likelier" // it does so more often than after the better move
	Leaves   Kind = "leaves"   // it takes the largest tile out of its corner
	Untidy   Kind = "untidy"   // so does this move, which is close to the best all the same
	Enters   Kind = "enters"   // it does not bring that tile to a corner
	Forced   Kind = "forced"   // so often, every next move takes that tile out of its corner
	Merge    Kind = "merge"    // it neither merges nor lines up two of Tile, which the better move merges
	Pair     Kind = "pair"     // it does not line up two of Tile
	Trap     Kind = "trap"     // it leaves Tile among much larger ones
	Chain    Kind = "chain"    // it leaves Tile and Other, which are next in rank, apart
	Row      Kind = "row"      // it leaves a gap in the home row of Tile
	Room     Kind = "room"     // it leaves fewer free cells
	Later    Kind = "later"    // two more moves later, it leaves fewer on average
	Risk     Kind = "risk"     // it has a higher risk of losing within coach.RiskMoves
)

// A Fact sets a worse move apart from a better one.
type Fact struct {
	Kind          Kind
	Tile, Other   game.Tile
	Worse, Better Side
}

// A Side is what a fact says of one of its moves.
type Side struct {
	Move   game.Direction
	Figure float64      // a likelihood, or for Room and Later a count
	Cells  game.CellSet // to point at, on the board after the slide
}

// A fork is a position and two of its moves.
type fork struct {
	rules         game.Rules
	before        game.Board
	worse, better game.Slide
	goal          game.Tile
	gap           float64

	worseRisk, betterRisk float64
}

// Between returns the most telling fact that speaks for better and against worse. Both
// must be open. The gap is the chance of the goal between them, or with no goal the risk.
func Between(rules game.Rules, b game.Board, worse, better game.Direction, goal game.Tile, gap float64) Fact {
	f := &fork{rules: rules, before: b, worse: b.Slide(worse), better: b.Slide(better), goal: goal, gap: gap}
	f.worseRisk, f.betterRisk = coach.Risk(rules, f.worse.Board, coach.RiskMoves), coach.Risk(rules, f.better.Board, coach.RiskMoves)

	finders := []func() Fact{f.makesGoal, f.losesAtOnce, f.corner, f.forced, f.row, f.largePair, f.trap, f.chain, f.anyPair, f.room, f.risk, f.laterRoom}
	// If the board is about to jam, its order matters little.
	if jams := f.worseRisk-f.betterRisk >= max(gap/2, coach.Margin); jams && f.worseRisk > 0.5 {
		finders = []func() Fact{f.makesGoal, f.losesAtOnce, f.risk}
	} else if jams {
		finders = []func() Fact{f.makesGoal, f.losesAtOnce, f.anyPair, f.room, f.risk}
	}
	for _, find := range finders {
		if fact := find(); fact.Kind != None {
			fact.Worse.Move, fact.Better.Move = worse, better
			return fact
		}
	}
	return Fact{}
}

// Favours reports whether there is a fact, and d is its better move.
func (f *Fact) Favours(d game.Direction) bool { return f.Kind != None && f.Better.Move == d }

// Cells returns those to point at after one of the fact's two moves.
func (f *Fact) Cells(d game.Direction) game.CellSet {
	if f.Favours(d) {
		return f.Better.Cells
	}
	return f.Worse.Cells
}
