package coaching

import (
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/web/internal/play"
)

// A Cause is what ended a game, as far as the coach knows. Its value names its message.
type Cause string

// The causes.
const (
	Won         Cause = "won"
	Unfinished  Cause = "left"    // it can still be played on
	Stopped     Cause = "stopped" // it was closed with moves left
	Unexplained Cause = "stuck"   // it was lost, and the coach cannot tell why
	SmallSlips  Cause = "slips"
	BadLuck     Cause = "luck"
	Blunder     Cause = "move"          // the fatal move gave up at least half of the chance
	Risk        Cause = "risk"          // it gave up less
	RiskAndLuck Cause = "risk_and_luck" // it gave up less, and a bad tile followed
)

// A Verdict is a review's answer to why a game ended as it did.
type Verdict struct {
	Cause Cause
	// AfterGoal is set if the loss that Cause explains came after the first goal was made.
	AfterGoal bool
}

// HasAccuracy reports whether the game had choices that mattered, and that the coach has chances for.
func (r *Report) HasAccuracy() bool { return len(r.Goals) > 0 && r.Decisive }

// Verdict judges the report's game, given its result, its last board and whether it is closed.
func (r *Report) Verdict(result play.Result, end game.Board, closed bool) Verdict {
	switch cause := r.causeOfLoss(); {
	case result == play.Won:
		return Verdict{Cause: Won}
	case !closed:
		return Verdict{Cause: Unfinished}
	case result == play.Lost && cause != Unexplained:
		return Verdict{Cause: cause, AfterGoal: len(r.Goals) > 0 && end.Top() >= r.Goals[0]}
	case end.Stuck():
		return Verdict{Cause: Unexplained}
	default:
		return Verdict{Cause: Stopped}
	}
}

func (r *Report) causeOfLoss() Cause {
	fatal := slices.IndexFunc(r.Mistakes, func(m Mistake) bool { return m.Move == r.FatalMove })
	switch {
	case r.Ending == coach.Slipped:
		return SmallSlips
	case r.Ending == coach.Unlucky:
		return BadLuck
	case fatal < 0:
		return Unexplained
	case r.Mistakes[fatal].ThrewAway():
		return Blunder
	case slices.ContainsFunc(r.Graph, func(p Point) bool { return p.ByLuck && p.Moves >= float64(r.FatalMove) }):
		return RiskAndLuck
	default:
		return Risk
	}
}
